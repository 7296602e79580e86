from kilolink.engine.models import collection_features, table_features, table_model, text_features, text_models
from kilolink.engine.models.trees import Trees


def test_the_list_has_exactly_the_features_of_the_shipped_models():
    for name, model in text_models.shipped().items():
        assert Trees(model.text).features == sorted(text_features.TEXT[name])
    first, second, _ = table_model.TableModel.parse(table_model.shipped_model())
    assert first.features == sorted(table_features.TABLE_FIRST_PASS)
    assert second.features == sorted(table_features.TABLE_SECOND_PASS)


def test_stage_1_has_the_papers_32_features_and_30_more():
    assert [len(group) for group in collection_features.COLLECTION_GROUPS.values()] == [13, 1, 3, 3, 5, 5, 1, 22, 8]
    assert len(collection_features.COLLECTION) == 32 + 30
