// The collections that cover an entity.
// A collection can be about it as a whole, have a page for it, or mention it on other pages.
// :param {kb: 'wikipedia', id: 'London'}
MATCH (:Entity {kb: $kb, id: $id})-[:SAME_AS*0..2]-(same:Entity)
WITH DISTINCT same
CALL (same) {
  RETURN same AS page, 'SAME_AS' AS how
  UNION
  MATCH (same)<-[link:ABOUT|MENTIONS]-(page:Entity)
  RETURN page, type(link) AS how
  UNION
  MATCH (:KB {name: same.kb, role: 'collection'})
  CALL (same) { MATCH (same)<-[:LINKS_TO]-(page:Entity) RETURN page }
  RETURN page, 'MENTIONS' AS how
}
WITH page.kb AS collection, max(how = 'ABOUT') AS isItsSubject,
  collect(DISTINCT CASE WHEN how = 'SAME_AS' AND page.hasPage THEN page.title END) AS ownPages,
  count(DISTINCT CASE WHEN how = 'MENTIONS' THEN page END) AS mentioningPages
WHERE EXISTS { (:KB {name: collection, role: 'collection'}) }
RETURN collection, isItsSubject, ownPages, mentioningPages
ORDER BY isItsSubject DESC, size(ownPages) > 0 DESC, mentioningPages DESC, collection
