UNWIND range(0, size($id) - 1) AS i
CREATE (n:KilolinkStaged {
  kb: $kb, load: $load, id: $id[i], title: $title[i], uri: $uri[i], hasPage: $has_page[i],
  description: $description[i], names: $names[i], nameCounts: $name_counts[i], nameKinds: $name_kinds[i],
  factProperties: $fact_properties[i], factValues: $fact_values[i], externalLinks: $external[i],
  text: $text[i], linkStarts: $link_starts[i], linkEnds: $link_ends[i], linkTargets: $link_targets[i]
})
RETURN collect(id(n)) AS node
