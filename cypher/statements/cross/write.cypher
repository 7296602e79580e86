UNWIND range(0, size($source) - 1) AS i
MATCH (source) WHERE id(source) = $source[i]
MATCH (target) WHERE id(target) = $target[i]
CREATE (source)-[:$($type) {origin: $origin, kind: $kind, count: $count[i], confidence: $confidence[i]}]->(target)
