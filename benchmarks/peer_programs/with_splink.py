"""with_splink.py LIST TABLE OUTPUT: link rows to a list by all shared columns, trained as in its tutorial.

The table's first column is compared with the list's `name`.
"""

import sys

import pandas as pd
import splink.comparison_library as comparisons
from splink import DuckDBAPI, Linker, SettingsCreator, block_on

listed, table = (pd.read_csv(path, dtype=str) for path in sys.argv[1:3])
table = table.rename(columns={table.columns[0]: "name"})
shared = [name for name in table.columns if name in listed and listed[name].notna().any()]


def cleaned(rows: pd.DataFrame) -> pd.DataFrame:
    """Splink expects lower case without punctuation. Its docs advise arrays of tokens for names of many words."""
    words = rows[shared].apply(lambda column: column.str.lower().str.replace(r"[\W_]+", " ", regex=True).str.strip())
    return words.assign(unique_id=range(len(rows)), words=words["name"].str.split())


database = DuckDBAPI()
overlap = "len(list_intersect(words_l, words_r)) / greatest(len(words_l), len(words_r))"
settings = SettingsCreator(
    link_type="link_only",
    comparisons=[
        comparisons.CustomComparison(
            output_column_name="name",
            comparison_levels=[
                {"sql_condition": "name_l IS NULL OR name_r IS NULL", "is_null_level": True},
                {"sql_condition": "name_l = name_r"},
                *({"sql_condition": f"{overlap} >= {share}"} for share in (0.8, 0.6, 0.4, 0.2)),
                {"sql_condition": "ELSE"},
            ],
        ),
        *(comparisons.JaroWinklerAtThresholds(name, [0.9, 0.8]) for name in shared[1:]),
    ],
    blocking_rules_to_generate_predictions=[block_on(f"words[{place}]") for place in (1, 2, -1)],
)
sides = {"a_list": listed, "b_table": table}
linker = Linker([database.register(cleaned(rows), dataset_display_name=name) for name, rows in sides.items()], settings)
linker.training.estimate_probability_two_random_records_match(
    [block_on("words[1]", "words[2]", "words[3]")], recall=0.7
)
linker.training.estimate_u_using_random_sampling(max_pairs=1e6)
for rule in (block_on("name"), block_on("words[1]", "words[2]"), block_on(shared[1])):
    try:
        linker.training.estimate_parameters_using_expectation_maximisation(rule)
    except Exception as error:  # Splink refuses a rule that gives no pair.
        print(error, file=sys.stderr)
pairs = linker.inference.predict(threshold_match_probability=0.5).as_pandas_dataframe()
best = pairs.sort_values("match_weight").groupby("unique_id_r").last()
ids = listed["id"].to_numpy()[best["unique_id_l"]]
pd.DataFrame({"row": best.index, "id": ids}).to_json(sys.argv[3], orient="records", lines=True)
