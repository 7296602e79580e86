UNWIND $attached AS name
MATCH (kb:KB {name: name, store: 'kilolink'})
SET kb.attached = randomUUID(), kb.revision = CASE WHEN name IN $content THEN randomUUID() ELSE kb.revision END
