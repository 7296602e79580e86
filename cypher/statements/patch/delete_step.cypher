MATCH (step:KilolinkPatch) WHERE id(step) = $step
DETACH DELETE step
