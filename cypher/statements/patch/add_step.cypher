CREATE (:KilolinkPatch {place: $place, kind: $kind, rows: $rows})
