"""with_string_grouper.py LIST TABLE OUTPUT: the most similar name for each row, as string_grouper's docs show."""

import os
import sys

import pandas as pd
from string_grouper import match_strings

listed, table = (pd.read_csv(path, dtype=str, keep_default_na=False) for path in sys.argv[1:3])
# Its default similarity of 0.8 would leave most rows without an answer.
# `match_most_similar` is not used, since it gives a listed name to only one row.
options = {"min_similarity": 0.5, "max_n_matches": 1, "number_of_processes": os.cpu_count()}
found = (
    match_strings(table.iloc[:, 0], listed["name"], **options).sort_values("similarity").groupby("left_index").last()
)
ids = listed["id"].to_numpy()[found["right_index"]]
pd.DataFrame({"row": found.index, "id": ids}).to_json(sys.argv[3], orient="records", lines=True)
