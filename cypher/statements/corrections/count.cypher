MATCH (correction:CellCorrection {kb: $kb}) WHERE correction.key IS NOT NULL
RETURN count(correction) AS corrections, count(CASE WHEN NOT correction.noEntity THEN 1 END) AS linked
