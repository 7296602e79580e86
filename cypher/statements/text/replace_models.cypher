CALL () {
  MATCH (earlier:TextModel|TextTriggers {store: 'kilolink'})
  DETACH DELETE earlier
}
FOREACH (i IN range(0, size($names) - 1) | CREATE (:TextModel {store: 'kilolink', name: $names[i], text: $texts[i]}))
FOREACH (i IN range(0, size($kbs) - 1) | CREATE (:TextTriggers {store: 'kilolink', kb: $kbs[i], ids: $ids[i]}))
