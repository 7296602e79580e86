MATCH (kb:KB {store: 'kilolink'})
RETURN collect(kb {.*, linkedSites: null}) AS kbs
