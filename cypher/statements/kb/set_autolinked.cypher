UNWIND keys($stamps) AS name
MATCH (kb:KB {name: name, store: 'kilolink'})
SET kb.autolinked = $stamps[name], kb.pending = false
