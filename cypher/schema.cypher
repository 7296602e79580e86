// Nodes are staged under a label without indexes, and enter these when a load is published.
// An entity's (kb, id) has no uniqueness constraint, as two versions of it stand side by side during a switch.
CREATE CONSTRAINT kilolink_store IF NOT EXISTS FOR (n:Kilolink) REQUIRE n.store IS UNIQUE;
CREATE CONSTRAINT kilolink_lock IF NOT EXISTS FOR (n:KilolinkLock) REQUIRE n.store IS UNIQUE;
CREATE CONSTRAINT kilolink_kb IF NOT EXISTS FOR (n:KB) REQUIRE (n.name, n.store) IS UNIQUE;
CREATE INDEX kilolink_kb_name IF NOT EXISTS FOR (n:KB) ON (n.name);
CREATE INDEX kilolink_entity IF NOT EXISTS FOR (n:Entity) ON (n.kb, n.id);
CREATE INDEX kilolink_title IF NOT EXISTS FOR (n:Entity) ON (n.title);
CREATE INDEX kilolink_uri IF NOT EXISTS FOR (n:Entity) ON (n.uri);
CREATE FULLTEXT INDEX kilolink_names IF NOT EXISTS FOR (n:Entity) ON EACH [n.title, n.names]
  OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-folding'}};
CREATE INDEX kilolink_redirect IF NOT EXISTS FOR (n:Redirect) ON (n.kb, n.id);
CREATE INDEX kilolink_type IF NOT EXISTS FOR (n:Type) ON (n.kb, n.id);
CREATE INDEX kilolink_property IF NOT EXISTS FOR (n:Property) ON (n.kb, n.id);
CREATE INDEX kilolink_saved_table IF NOT EXISTS FOR (n:SavedTable) ON (n.key);
CREATE INDEX kilolink_saved_document IF NOT EXISTS FOR (n:SavedDocument) ON (n.key);
CREATE INDEX kilolink_correction IF NOT EXISTS FOR (n:CellCorrection) ON (n.kb, n.key);
CALL db.awaitIndexes(3600);
MERGE (store:Kilolink {store: 'kilolink'}) SET store.format = coalesce(store.format, $format);
