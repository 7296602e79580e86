UNWIND $kbs AS name
MATCH (kb:KB {name: name, store: 'kilolink'})
RETURN properties(kb) AS kb
