CALL () {
  MATCH (correction:CellCorrection {kb: $kb}) WHERE correction.key IS NOT NULL
  DETACH DELETE correction
}
CALL () {
  MATCH (triggers:TextTriggers {store: 'kilolink', kb: $kb})
  DETACH DELETE triggers
}
MATCH (kb:KB {name: $kb, store: 'kilolink'})
DETACH DELETE kb
