MATCH (kb:KB {name: $kb, store: 'kilolink'})
DETACH DELETE kb
