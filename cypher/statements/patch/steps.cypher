MATCH (step:KilolinkPatch)
WITH step ORDER BY step.place
RETURN collect(id(step)) AS steps
