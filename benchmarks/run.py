"""All benchmarks, or the named parts. Most use the store of `load-all`. `text-peers` also needs `load-wikipedia`.

KILOLINK_DATA=FOLDER python benchmarks/run.py [PART...]
"""

import sys
from functools import partial

import accuracy
import features
import linking
import list_accuracy
import list_peers
import loading
import other_accuracy
import page
import peers
import scale
import serving
from measure import DATA

PARTS = {
    "load-collection": loading.largest_collection,
    "load-wikipedia": loading.wikipedia,
    "load-all": loading.everything,
    "linking": linking.main,
    "serving": serving.main,
    "list-jobs": features.main,
    "page": page.main,
    "text-peers": peers.text,
    "reconciliation": peers.reconciliation,
    "list-accuracy": list_accuracy.tables,
    "vocabulary-accuracy": list_accuracy.text,
    "vocabulary-speed": list_peers.text,
    **{f"join-{size}": partial(list_peers.tables, size) for size in (100_000, 500_000)},
    "table-accuracy": accuracy.tables,
    "text-accuracy": accuracy.text,
    "page-accuracy": accuracy.pages,
    "other-accuracy": other_accuracy.main,
    **{f"load-copies-{copies}": partial(scale.load_copies, copies) for copies in (1, 10, 30)},
    **{f"link-copies-{copies}": partial(scale.link_to_copies, copies) for copies in (1, 30)},
    **{f"long-list-{rows}": partial(scale.link_to_long_list, rows) for rows in (500_000, 5_000_000)},
    **{f"reload-copies-{copies}": partial(scale.reload_copies, copies) for copies in (1, 10)},
    "many-collections": scale.many_collections,
}


def main(names: list[str]) -> None:
    if not (DATA / "wikia").is_dir() or set(names) - set(PARTS):
        sys.exit(f"{__doc__}\nThe parts are {', '.join(PARTS)}.")
    for name in names:
        print(f"\n== {name}", flush=True)
        PARTS[name]()


if __name__ == "__main__":
    main(sys.argv[1:] or list(PARTS))
