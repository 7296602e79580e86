CALL () {
  MATCH (earlier:LabelledText {store: 'kilolink'}) WHERE earlier.key IN $keys
  DETACH DELETE earlier
}
UNWIND range(0, size($keys) - 1) AS i
CREATE (:LabelledText {store: 'kilolink', key: $keys[i], json: $json[i]})
