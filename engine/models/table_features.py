"""The features of the table ranker (engine/tables/joint), which has a row for each cell and candidate entity."""

from .features import FALLING, FREE, RISING, Feature, leads

_OF_CELL = {
    "score": Feature(RISING, "How well the cell's text matches the name."),
    "way": Feature(FREE, "The reading of the text by which it matched."),
    "text_cover": Feature(RISING, "The share of the text that the name has."),
    "name_cover": Feature(RISING, "The share of the name that the text has."),
    "ratio": Feature(RISING, "The similarity of their characters."),
    "stray_numbers": Feature(FALLING, "The numbers that they do not share."),
    "verbatim": Feature(RISING, "The text is the name as it is written."),
    "source": Feature(FALLING, "The name is a title, a redirect, an alias or something weaker."),
    "qualifier": Feature(FREE, "The name has a qualifier."),
    "text_words": Feature(FREE, "The text's words."),
    "text_rarity": Feature(FREE, "How rare they are."),
    "namesakes": Feature(FREE, "The text's exact matches."),
    "best_score": Feature(FREE, "The text's best score."),
    "fame": Feature(FREE, "The entity's popularity rank."),
    "popularity_share": Feature(RISING, "Its share of the popularity of the exact matches."),
    "anchor_share": Feature(RISING, "Its share of the links with this text."),
    "row_named": Feature(RISING, "Related entities that the row's other cells name."),
    "row_believed": Feature(RISING, "Related entities that those cells are believed to be."),
    "row_literals": Feature(RISING, "Its literal facts that the row has."),
    "row_in_title": Feature(RISING, "Other cells that are in its title."),
    "row_in_description": Feature(RISING, "Other cells that are in its description."),
    "row_headed": Feature(RISING, "Matches by a property that the other column's heading names."),
    "row_usual": Feature(RISING, "Matches by a relation that other rows have too."),
    "row_specific": Feature(RISING, "The same, favouring rare partners."),
    "row_expected": Feature(FREE, "How many matches the column's rows usually have."),
    "row_fulfilled": Feature(RISING, "Its usual matches, as a share of those."),
    "row_conflicts": Feature(FALLING, "The columns' relations that it has with another value."),
    "row_reliable": Feature(RISING, "How reliable the best relation is that it agrees with."),
    "row_has_relations": Feature(FREE, "The columns' relations that it has with any value."),
    "row_other_year": Feature(FALLING, "Its title has a year other than the row's."),
    "row_other_title": Feature(FALLING, "Its qualifier is not in the row, where the column's usually are."),
    "elsewhere_in_row": Feature(FREE, "The belief in it in the row's other cells."),
    "rank": Feature(RISING, "Its share of the cell's PageRank in the table's graph."),
    "type_cover": Feature(RISING, "The share of the column's common types that it has."),
    "type_best": Feature(RISING, "The share of the column that has its commonest type."),
    "type_typical": Feature(RISING, "How usual its types are in the column."),
    "type_common": Feature(FREE, "How much the column's types have in common."),
    "typed_like_column": Feature(RISING, "The share of the column that is typed or untyped as it is."),
    "type_in_heading": Feature(RISING, "The heading names one of its types."),
    "role_cover": Feature(RISING, "The share of the column's common incoming properties that it has."),
    "role_typical": Feature(RISING, "How usual its uses of properties are in the column."),
    "property_typical": Feature(RISING, "How usual its own properties are in the column."),
    "role_in_heading": Feature(RISING, "The heading names a property that points at it."),
    "extra_typical": Feature(
        RISING, "How usual its extra words, those of its title that the cell lacks, are in the column."
    ),
    "extra_best": Feature(RISING, "The same, for the best word."),
    "extra_cover": Feature(RISING, "The share of the column's common extra words that it has."),
    "extra_like_column": Feature(RISING, "The share of the column that has or lacks extra words as it does."),
    "extra_in_table": Feature(RISING, "How usual its best extra word is in the table."),
    "extra_in_heading": Feature(RISING, "The heading has one of its extra words."),
    "extra_weight": Feature(FREE, "How rare its extra words are."),
    "neighbour_cover": Feature(
        RISING, "The share of the column's common neighbours and description words that it has."
    ),
    "neighbour_best": Feature(RISING, "How usual the best of those is in the column."),
    "neighbour_common": Feature(FREE, "How much the column has in common of those."),
    "taken": Feature(FALLING, "The belief in it for other texts of the column."),
    "in_other_rows": Feature(RISING, "The belief in it for the same text in other rows."),
    "column_belief": Feature(RISING, "The share of the column that is believed to be in the KB."),
    "score_for_column": Feature(RISING, "Its score, less the column's mean."),
    "fame_for_column": Feature(FREE, "Its popularity rank, less the column's mean."),
}
_OF_SECOND_PASS = {
    "belief": Feature(RISING, "Its probability after the first pass."),
    "rival_belief": Feature(FALLING, "That of its best rival."),
}
TABLE_FIRST_PASS = _OF_CELL | leads(RISING, "score fame row_specific type_cover role_cover neighbour_cover extra_best")
TABLE_SECOND_PASS = TABLE_FIRST_PASS | _OF_SECOND_PASS
