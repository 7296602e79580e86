MATCH (labelled:LabelledText {store: 'kilolink'})
RETURN labelled.json AS json
ORDER BY labelled.key
