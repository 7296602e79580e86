// The sites that the other KBs link to.
MATCH (kb:KB {store: 'kilolink'}) WHERE NOT kb.name IN $kbs
UNWIND kb.linkedSites AS site
RETURN collect(DISTINCT site) AS sites
