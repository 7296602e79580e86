// The KBs that the start nodes of these relationships belong to.
UNWIND $relationship AS relationship
MATCH (source:Entity)-[r]->() WHERE id(r) = relationship
RETURN collect(DISTINCT source.kb) AS kbs
