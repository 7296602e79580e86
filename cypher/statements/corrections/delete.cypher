MATCH (correction:CellCorrection {kb: $kb, key: $key})
DETACH DELETE correction
RETURN count(*) AS deleted
