import pytest

from kilolink.common.decoding import decode
from kilolink.common.errors import InputError

PLACES = [
    ("cp1250", "Łódź Kraków Gdańsk Wrocław Poznań Białystok Częstochowa Toruń Rzeszów Świnoujście Elbląg Płock"),
    ("iso8859-2", "Łódź Kraków Gdańsk Wrocław Poznań Białystok Częstochowa Toruń Rzeszów Świnoujście Elbląg Płock"),
    ("cp1250", "Plzeň Třebíč Děčín Přerov Kroměříž Havířov Litoměřice Břeclav Příbram Žďár Šumperk Prostějov"),
    ("cp1254", "İstanbul İzmir Eskişehir Diyarbakır Şanlıurfa Muğla Elazığ Çanakkale Balıkesir Tekirdağ Aydın Uşak"),
    ("cp1257", "Klaipėda Šiauliai Panevėžys Marijampolė Mažeikiai Kėdainiai Telšiai Tauragė Ukmergė Plungė Biržai"),
    ("cp1257", "Rīga Liepāja Jūrmala Rēzekne Jēkabpils Cēsis Kuldīga Ķekava Līvāni Krāslava Alūksne Preiļi"),
    ("cp1255", "ירושלים חיפה אשדוד נתניה חולון רחובות אשקלון הרצליה חדרה נצרת רעננה טבריה"),
    ("cp1256", "القاهرة الرياض بغداد دمشق بيروت الإسكندرية الخرطوم الرباط تونس الدوحة مسقط طرابلس"),
    ("cp1251", "Москва Новосибирск Екатеринбург Казань Челябинск Самара Омск Уфа Красноярск Воронеж Пермь"),
    ("cp1252", "Genève Zürich Besançon Orléans Nîmes Málaga Córdoba Göteborg Malmö Düsseldorf Liège Tromsø"),
]


@pytest.mark.parametrize(("encoding", "places"), PLACES)
def test_a_file_that_is_not_unicode_is_read_rightly_and_its_encoding_is_told(encoding, places):
    text = "city,people\r\n" + "".join(f"{place},{at * 7919}\r\n" for at, place in enumerate(places.split()))
    notes = []
    assert decode(text.encode(encoding), name="a.csv", note=notes.append) == text
    [note] = notes
    assert note.startswith(f"a.csv is not Unicode, and was read as {encoding}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["", "plain", "Łódź 東京"])
def test_unicode_needs_no_note(encoding, text):
    assert decode(text.encode(encoding), note=pytest.fail) == text


def test_a_given_encoding_is_obeyed():
    assert decode("Genčve".encode("cp1250"), "Windows-1250", note=pytest.fail) == "Genčve"
    assert decode("Łódź".encode("utf-8-sig"), "utf-8") == "Łódź"


@pytest.mark.parametrize("encoding", ["klingon", "zip", "punycode", "a\0b"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(InputError, match="there is no encoding"):
        decode(b"", encoding)


def test_a_wrong_encoding_is_refused():
    with pytest.raises(InputError, match=r"a\.csv is not in the encoding utf-8: byte 5 is 0xa3"):
        decode("city\nŁódź".encode("cp1250"), "utf-8", name="a.csv")


def test_a_long_file_is_judged_by_its_first_letters_beyond_ascii(monkeypatch):
    monkeypatch.setattr("kilolink.common.decoding._BLOCK_BYTES", 64)
    monkeypatch.setattr("kilolink.common.decoding._SAMPLE_BYTES", 301)
    text = "plain words\n" * 100 + "東京は日本の首都であり、大阪とともに大きな都市です。\n" * 100
    assert decode(text.encode("cp932")) == decode(text.encode()) == text
    with pytest.raises(InputError, match="byte 1,200 is 0x93"):
        decode(text.encode("cp932"), "utf-8")
