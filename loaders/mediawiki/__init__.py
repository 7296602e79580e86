"""MediaWiki XML exports and their wikitext."""
