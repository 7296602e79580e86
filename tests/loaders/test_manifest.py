import pytest

from kilolink.common.errors import InputError
from kilolink.loaders.manifest import Entry, entries_of
from support import write_wiki


def folder_with(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def test_a_folder_with_an_index(tmp_path):
    index = "slug\tsitename\tbase_url\tpages\noz\tOz Wiki\thttps://oz.example.org/\t3\ngone\tGone\t\t1\n"
    folder_with(tmp_path, {"INDEX.tsv": index, "oz.xml.bz2": "", "staff.v2.csv": "", "README.md": "", ".hidden": ""})
    assert entries_of(tmp_path) == [
        Entry("oz", [str(tmp_path / "oz.xml.bz2")], "https://oz.example.org/", "Oz Wiki"),
        Entry("staff.v2", [str(tmp_path / "staff.v2.csv")]),
    ]


def test_a_manifest(tmp_path):
    manifest = (
        "Our wikis\n\nName;Source;Base URL;Rank\noz;dumps/1.xml;https://oz.example.org;1.200\n"
        "oz;dumps/2.xml;;\n;;;\n#old;old.xml;;\n;https://example.org/holmes.xml.7z;;1.0\narthur;;;\n"
    )
    folder_with(tmp_path, {"wikis.csv": manifest, "arthur.xml": ""})
    assert entries_of(tmp_path / "wikis.csv") == [
        Entry(
            "oz", [str(tmp_path / "dumps/1.xml"), str(tmp_path / "dumps/2.xml")], "https://oz.example.org", rank=1200
        ),
        Entry("holmes", ["https://example.org/holmes.xml.7z"], rank=1),
        Entry("arthur", [str(tmp_path / "arthur.xml")]),
    ]


@pytest.mark.parametrize(
    "name, text, message",
    [
        ("a.csv", "Country,Capital\nFrance,Paris\n", "is not a manifest"),
        ("a.xml.bz2", "name", "is not a manifest"),
        ("a.csv", "name,source\n", "lists no collections"),
        ("a.csv", "name,rank\noz,best\n", "row 2: the rank 'best'"),
        ("a.csv", "name,rank\n,1\n", "row 2: a collection needs a name or a source"),
    ],
)
def test_refusals(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        entries_of(folder_with(tmp_path, {name: text}) / name)


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no dumps"):
        entries_of(tmp_path)


def test_a_missing_dump_fails_alone(store, tmp_path):
    write_wiki(tmp_path / "1.xml", {"Toto": "A dog."})
    folder_with(tmp_path, {"wikis.tsv": "name\tsource\trank\ngone\t0.xml\t\noz\t1.xml\t7\n"})
    report = store.load_each(tmp_path / "wikis.tsv", autolink=False)
    assert ([(kb.name, kb.rank) for kb in report.loaded], list(report.failed)) == ([("oz", 7)], ["gone"])


def test_a_source_whose_name_begins_with_a_tilde(tmp_path):
    folder_with(tmp_path, {"wikis.csv": "name,source\noz,~old.xml\n"})
    assert entries_of(tmp_path / "wikis.csv") == [Entry("oz", [str(tmp_path / "~old.xml")])]


def test_a_broken_address_is_named(tmp_path):
    (tmp_path / "wikis.csv").write_text("name,source\n,http://a.or[g/wiki\n")
    with pytest.raises(InputError, match="is not a valid address"):
        entries_of(tmp_path / "wikis.csv", None, None)
