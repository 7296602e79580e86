MATCH (step:KilolinkPatch) WHERE id(step) = $step
RETURN step.kind AS kind, step.rows AS rows
