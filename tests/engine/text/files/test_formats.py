import csv
import datetime
import io
import json
import zipfile
import zlib
from email.message import EmailMessage

import docx
import polars as pl
import pytest
from docx.oxml import parse_xml
from offline import snapshot_of

from kilolink.common.errors import InputError
from kilolink.engine.text.files import pdf, word
from kilolink.engine.text.files.reading import from_json, read_documents, to_json
from kilolink.engine.text.files.writing import Writer
from kilolink.engine.text.index.text_indexes import TextIndexes
from kilolink.engine.text.linker import TextLinker


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(name, data=None, **options):
        if data is not None:
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return [one.document for one in read_documents([name], **options)]

    return read


def pdf_of(content, trailer=b""):
    packed = zlib.compress(content, 1)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        b"<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream" % (len(packed), packed),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    return b"%%PDF-1.4\n%btrailer\n<</Root 1 0 R%b>>\n%%%%EOF" % (body, trailer)


def test_a_pdf_has_its_wrapped_lines_and_broken_words_joined(read):
    lines = [
        b"Report",
        b"The router was replaced last week by Priya",
        b"Raman, who then took the train to Ham-",
        b"burg.",
    ]
    [document] = read("scan", pdf_of(b"BT /F 12 Tf 14 TL 50 700 Td %b ET" % b" ".join(b"(%b) '" % x for x in lines)))
    assert (
        document.text == "Report\nThe router was replaced last week by Priya Raman, who then took the train to Hamburg."
    )


def test_pdf_files_that_cannot_be_read(read):
    locked = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%b)/U(%b)>>/ID[(a)(a)]" % (b"o" * 32, b"u" * 32)
    for data, cause in {pdf_of(b""): "a scan", pdf_of(b"", locked): "encrypted", b"%PDF-1.4\n1 0": "damaged"}.items():
        with pytest.raises(InputError, match=cause):
            read("a.pdf", data)


@pytest.mark.skipif("sys.platform != 'linux'")
def test_a_pdf_cannot_take_all_memory(read, monkeypatch):
    monkeypatch.setattr(pdf, "MAX_MEMORY", 60 << 20)
    with pytest.raises(InputError, match="unpacks to over 60 MB"):
        read("a.pdf", pdf_of(b" " * (70 << 20)))


def test_word_with_a_table_a_header_and_tracked_changes(read):
    file = docx.Document()
    paragraph = file.add_paragraph("Ask Pri")
    paragraph.add_run("ya ").bold = True
    for change in ("<del {}><r><delText>Roth</delText></r></del>", "<ins {}><r><t>Raman</t></r></ins>"):
        paragraph._p.append(parse_xml(change.format(f'xmlns="{word._W[1:-1]}"')))
    file.add_table(1, 2).cell(0, 1).text = "Hamburg"
    file.sections[0].header.paragraphs[0].text = "Brightwater"
    file.save("a.docx")
    assert read("a.docx")[0].text == "Ask Priya Raman\n\nHamburg\n\nBrightwater"


def test_word_files_that_cannot_be_read(read, monkeypatch):
    monkeypatch.setattr(word, "MAX_MARKUP_BYTES", 1 << 20)
    with zipfile.ZipFile(vast := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * (2 << 20))
    for data, cause in {
        vast.getvalue(): "over 1 MB",
        b"PK\3\4 cut": "damaged",
        b"\xd0\xcf\x11\xe0": "encrypted",
    }.items():
        with pytest.raises(InputError, match=cause):
            read("a.docx", data)


def test_markdown_without_code_and_addresses(read):
    source = (
        "---\ntag: Oslo\n---\n# R&D\n\n**Priya**\nRaman `Atlas` [Rome](http://x.example/Bonn), www.x.example/Ulm.\n"
    )
    [document] = read("a.md", source + "\n    Pulse\n\n```\nimport Pulse\n```\n")
    assert (document.text, document.extracted) == ("R&D\n\nPriya Raman … Rome, ….", True)


def test_mail_is_decoded_and_a_mailbox_goes_on_after_a_bad_message(read):
    message = EmailMessage()
    message["From"], message["Subject"] = "Jörg <j@firm.example>", "Grüße"
    message.set_content("Aus Köln.", cte="base64", charset="latin-1")
    message.add_alternative("<p>Aus <b>Köln</b>.</p>", subtype="html")
    message.add_attachment("Bonn", filename="a.txt")
    [document] = read("saved", message.as_bytes())
    assert (document.text, document.fields["from"]) == ("Grüße\n\nAus Köln.", "Jörg <j@firm.example>")

    bodies = [b"Content-Type: multipart/encrypted\n\n?", b"Content-Type: text/html; charset=none\n\n<p>K&ouml;ln"]
    errors = []
    found = read("a.mbox", b"".join(b"From a\n%b\n\n" % body for body in bodies), on_error=errors.append)
    assert [(one.id, one.text) for one in found] == [("a.mbox#2", "Köln")]
    assert "a.mbox#1 is encrypted" in str(errors[0])


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.parquet"])
def test_a_text_column(read, name):
    frame = pl.DataFrame({"ID": ["T1", None], "Body": ["To\nRome", None], "day": [datetime.date(2020, 1, 2)] * 2})
    {"a.csv": frame.write_csv, "a.xlsx": frame.write_excel, "a.parquet": frame.write_parquet}[name](name)
    found = [(one.id, one.text, one.fields) for one in read(name, text_column="body")]
    assert found == [("T1", "To\nRome", {"day": "2020-01-02"}), (f"{name}#3", "", {"day": "2020-01-02"})]
    with pytest.raises(InputError, match="--text-column. Its headings are 'ID', 'Body', 'day'"):
        read(name)


def test_json_numbers_are_read_as_pandas_writes_them(read):
    mentions = [{"start": 0.0, "end": 2.0, "id": 0}, {"start": 3, "end": 7.0, "id": 7.0}]
    labelled = from_json({"text": "To Rome", "mentions": mentions}, 1)
    assert json.dumps(labelled.document.spans) == "[[0, 2], [3, 7]]"
    assert labelled.targets == ("0", "7")
    for end in (6.5, "7", None, True, float("nan"), float("inf")):
        with pytest.raises(InputError, match="line 1: .* needs whole numbers"):
            read("a.jsonl", json.dumps({"text": "To Rome", "mentions": [{"start": 0, "end": end}]}))


def test_a_row_of_white_space_is_no_document(read):
    documents = read("a.csv", 'body,n\nRome,1\n,\n" ","\t"\n  \nOslo,2\n', text_column="body")
    assert [one.text for one in documents] == ["Rome", "Oslo"]


@pytest.mark.parametrize("mentions", [{}, {"mentions": []}])
def test_stored_labels_tell_unmarked_mentions_from_none(mentions):
    labelled = from_json({"text": "To Rome", "collection": "staff", **mentions}, 1)
    assert from_json(to_json(labelled), 1) == labelled


def test_fields_pass_through_and_csv_has_no_formula(read, tmp_path):
    linker = TextLinker(TextIndexes(snapshot_of(tmp_path / "kbs", staff=[{"name": "Priya Raman"}])))
    records = [
        {"body": "Well. =1+Priya Raman left. Yes.", "title": "@a", "collections": 2},
        {"body": "Priya Raman", "n": [1]},
    ]
    first, second = linker.link_batch(read("a.jsonl", "\n".join(map(json.dumps, records)), text_column="body"))
    assert (first.to_json()["title"], first.to_json()["input_collections"]) == ("@a", 2)
    writer = Writer("csv", first.fields)
    one, two = csv.DictReader(io.StringIO((writer.head() + writer.encoded(first) + writer.encoded(second)).decode()))
    assert (one["title"], one["input_title"], one["sentence"]) == ("Priya Raman", "'@a", "'=1+Priya Raman left.")
    assert two["other_fields"] == '{"n": [1]}'
