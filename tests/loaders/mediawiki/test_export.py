import pytest

from kilolink import InputError
from support import read_wiki, wiki_xml

OLD = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.3/" version="0.3" xml:lang="de">
<siteinfo><sitename>Mond</sitename><base>http://mond.internal/wiki/Hauptseite</base><case>case-sensitive</case>
<namespaces><namespace key="1">Diskussion</namespace><namespace key="14">Kategorie</namespace></namespaces></siteinfo>
<page><title>luna</title>
<revision><id>9</id><timestamp>2009-01-01T00:00:00Z</timestamp><text>Neu [[erde]]. [[Kategorie:Katze]]</text></revision>
<revision><id>2</id><timestamp>2006-01-01T00:00:00Z</timestamp><text>Alt.</text></revision></page>
<page><title>Diskussion:luna</title><revision><text>Gerede</text></revision></page>
<page><title>Mond</title><revision><text>#WEITERLEITUNG [[luna]]</text></revision></page>
</mediawiki>"""


def test_an_old_export_with_history_in_another_language(tmp_path):
    tables = read_wiki(tmp_path, OLD)
    assert [(row[0], row[4]) for row in tables["entities"]] == [("luna", "Neu erde.")]
    assert [row[1] for row in tables["links"]] == ["erde"]
    assert tables["redirects"] == [("Mond", "luna")]
    assert tables["types"] == [("luna", "Category:Katze")]


def test_a_history_longer_than_a_piece(tmp_path):
    old = f"<revision><timestamp>2001</timestamp><text>{'old ' * 50_000}</text></revision>"
    xml = OLD.replace("<revision><id>2", old * 50 + "<revision><id>2")
    assert read_wiki(tmp_path, xml)["entities"][0][4] == "Neu erde."


@pytest.mark.parametrize(
    "change, message",
    [
        (lambda xml: xml[:-40], "wiki.xml is cut short"),
        (lambda xml: xml.replace("Second", "<b>"), "wiki.xml, line 11: malformed XML"),
        (lambda xml: '<!DOCTYPE mediawiki [<!ENTITY x "boom">]>' + xml, "entities are not expanded"),
        (lambda xml: xml.replace("Second", "&x;"), "line 11: malformed XML"),
        (lambda xml: xml.replace("<text>First</text>", '<text id="1" bytes="5"/>'), "stub dump"),
    ],
)
def test_damage_is_named_with_its_place(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        read_wiki(tmp_path, change(wiki_xml({"A": "First", "B": "Second"})))
