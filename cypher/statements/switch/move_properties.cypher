// The old node gives them up first, or a user's uniqueness constraint would refuse the copy.
UNWIND range(0, size($node) - 1) AS i
MATCH (old) WHERE id(old) = $node[i]
MATCH (new) WHERE id(new) = $successor[i]
WITH old, new, [label IN labels(old) WHERE NOT label IN labels(new)] AS added,
  [key IN keys(old) WHERE NOT key IN $properties | [key, old[key]]] AS pairs
FOREACH (label IN added | REMOVE old:$(label))
FOREACH (pair IN pairs | REMOVE old[pair[0]] SET new[pair[0]] = pair[1])
FOREACH (label IN added | SET new:$(label))
