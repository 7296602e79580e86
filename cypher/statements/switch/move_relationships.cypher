UNWIND range(0, size($relationship) - 1) AS i
MATCH ()-[old]->() WHERE id(old) = $relationship[i]
MATCH (source) WHERE id(source) = $source[i]
MATCH (target) WHERE id(target) = $target[i]
WITH old, source, target, type(old) AS type, properties(old) AS properties
DELETE old
CREATE (source)-[new:$(type)]->(target)
SET new = properties
