MATCH (store:Kilolink {store: 'kilolink'})
SET store += $state
