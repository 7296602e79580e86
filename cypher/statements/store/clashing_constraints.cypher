// A user's uniqueness constraints that two versions of one node would break.
SHOW CONSTRAINTS YIELD name, entityType, labelsOrTypes, properties, type
WHERE entityType = 'NODE' AND labelsOrTypes[0] IN $labels AND all(key IN properties WHERE key IN $properties)
  AND (type CONTAINS 'UNIQUENESS' OR type CONTAINS 'KEY')
RETURN name, labelsOrTypes[0] AS label
