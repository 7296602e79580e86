// The nodes that differ from their rows, whether the dump or a user has changed them. 0 stands for a missing value.
UNWIND range(0, size($node) - 1) AS i
MATCH (n) WHERE id(n) = $node[i]
WITH i, properties(n) AS n // One pass over the stored properties is quicker than a search for each.
WITH i, n.keptBy IS NULL AND n.title = $title[i] AND n.uri = $uri[i] AND n.hasPage = $has_page[i]
  AND coalesce(n.description, 0) = coalesce($description[i], 0)
  AND coalesce(n.names, 0) = coalesce($names[i], 0)
  AND coalesce(n.nameCounts, 0) = coalesce($name_counts[i], 0)
  AND coalesce(n.nameKinds, 0) = coalesce($name_kinds[i], 0)
  AND coalesce(n.factProperties, 0) = coalesce($fact_properties[i], 0)
  AND coalesce(n.factValues, 0) = coalesce($fact_values[i], 0)
  AND coalesce(n.externalLinks, 0) = coalesce($external[i], 0)
  AND coalesce(n.text, 0) = coalesce($text[i], 0)
  AND coalesce(n.linkStarts, 0) = coalesce($link_starts[i], 0)
  AND coalesce(n.linkEnds, 0) = coalesce($link_ends[i], 0)
  AND coalesce(n.linkTargets, 0) = coalesce($link_targets[i], 0) AS same
WHERE NOT coalesce(same, false)
RETURN collect($node[i]) AS node
