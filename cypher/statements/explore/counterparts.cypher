MATCH (:Entity {kb: $kb, id: $id})-[:SAME_AS*0..3]-(same:Entity)
WITH DISTINCT same WHERE same.kb IN $kbs
RETURN same.kb AS kb, same.id AS id
