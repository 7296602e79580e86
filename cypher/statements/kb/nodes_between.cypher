// What `kb/nodes` gives, for a range of internal ids.
UNWIND range($first, $last) AS node
MATCH (n) WHERE id(n) = node
UNWIND labels(n) AS label
WITH n, label WHERE label IN ['Entity', 'Redirect', 'Type', 'Property'] AND n.kb = $kb AND n.id IS NOT NULL
  AND CASE WHEN n.load IS NOT NULL THEN true WHEN n.keptBy IS NOT NULL THEN $kept ELSE $users END
RETURN label, collect(id(n)) AS nodes
