UNWIND range(0, size($id) - 1) AS i
CREATE (n:KilolinkStaged {label: $label, kb: $kb, load: $load, id: $id[i], title: $title[i], uri: $uri[i]})
RETURN collect(id(n)) AS node
