UNWIND range(0, size($node) - 1) AS i
MATCH (n) WHERE id(n) = $node[i]
SET n.text = $text[i], n.linkStarts = $starts[i], n.linkEnds = $ends[i], n.linkTargets = $targets[i]
