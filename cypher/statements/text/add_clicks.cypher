UNWIND range(0, size($kbs) - 1) AS i
MERGE (clicks:TextClicks {store: 'kilolink', kb: $kbs[i]})
WITH clicks, coalesce(clicks.ids, []) + $ids[i] AS ids
SET clicks.ids = COLLECT { UNWIND ids AS id RETURN DISTINCT id }
