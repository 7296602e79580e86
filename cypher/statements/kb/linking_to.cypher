// The other KBs that link to any of these sites.
MATCH (kb:KB {store: 'kilolink'}) WHERE NOT kb.name IN $kbs
WITH kb, [site IN kb.linkedSites WHERE site IN $sites] AS sites WHERE size(sites) > 0
RETURN kb.name AS name, sites
