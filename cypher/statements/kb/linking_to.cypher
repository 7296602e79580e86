MATCH (kb:KB {store: 'kilolink'})
WHERE kb.name <> $kb
RETURN kb.name AS name, coalesce(kb.linkedSites, []) AS sites
