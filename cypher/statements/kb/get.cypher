MATCH (kb:KB {name: $kb, store: 'kilolink'})
RETURN properties(kb) AS kb
