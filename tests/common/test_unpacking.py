import bz2
import gzip
import lzma
import os

import py7zr
import pytest
import smart_open

from kilolink.common.errors import InputError
from kilolink.common.inputs import open_input
from kilolink.common.progress import Progress
from kilolink.common.unpacking import unpacked
from kilolink.loaders.dumps import Dump, fetch, files_in

DATA = b"".join(b"<http://a/%d> <http://a/p> <http://a/o> .\n" % at for at in range(5_000))


def read(path):
    with open_input(str(path)) as file:
        return file.read()


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, bytes])
@pytest.mark.parametrize("name", ["a.ttl.bzip2", "a.ttl.gz", "a.ttl"])
def test_the_content_tells_the_compression(tmp_path, pack, name):
    (path := tmp_path / name).write_bytes(pack(DATA))
    [dump] = fetch(str(path), tmp_path, Progress())
    assert (read(path), dump.suffix, b"".join(piece for piece, _ in dump.pieces(b"\n"))) == (DATA, ".ttl", DATA)


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress])
def test_a_pipe_is_unpacked(pack):
    output, input = os.pipe()
    with open(input, "wb") as file:
        file.write(pack(DATA[:5000]))
    with open(output, "rb") as file:
        assert unpacked(file, "a pipe").read() == DATA[:5000]


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz", ".zst"])
@pytest.mark.parametrize("damage", [lambda data: data[:-30], lambda data: data[:12] + b"\xff" * 40 + data[52:]])
def test_damage_is_named(tmp_path, suffix, damage):
    with smart_open.open(path := tmp_path / f"a.csv{suffix}", "wb") as file:
        file.write(DATA)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=f"a.csv{suffix} is cut short or damaged"):
        read(path)


@pytest.mark.parametrize("filler", [b"\n", b"\r\n", b"\0"])
def test_a_long_stretch_of_nothing_is_refused(tmp_path, filler):
    (path := tmp_path / "a.gz").write_bytes(gzip.compress(DATA + filler * 12_000_000, 1))
    with pytest.raises(InputError, match="only blank lines"):
        read(path)
    path.write_bytes(gzip.compress(ordinary := DATA + filler * 1_048_576 + DATA, 1))
    assert read(path) == ordinary


def archive_of(path, files):
    with py7zr.SevenZipFile(path, "w", filters=[{"id": py7zr.FILTER_LZMA2, "preset": 0}]) as archive:
        for name, data in files.items():
            archive.writestr(data, name)
    return str(path)


def test_a_7z_archive_is_known_by_its_content_and_zeros_stop_its_unpacking(tmp_path):
    files = {"b/a.nt": DATA, "a/a.nt": b"first", "SHA256SUMS": b"0"}
    assert [dump.head()[:5] for dump in fetch(archive_of(tmp_path / "a", files), tmp_path, Progress())] == [
        b"first",
        DATA[:5],
    ]
    with pytest.raises(InputError, match="zeros"):
        fetch(archive_of(tmp_path / "b.7z", {"a.nt": bytes(20 << 20)}), tmp_path, Progress())


def test_checksums_and_marks_are_no_dumps(tmp_path):
    dumps = ["_people.csv", "checksums.nt", "part-00000"]
    others = ["SHA256SUMS", "_SUCCESS", "enwiki-20260101-md5sums.txt", "a.nt.gz.sha256", "README.md", "dumpstatus.json"]
    for name in dumps + others:
        (tmp_path / name).touch()
    assert [file.name for file in files_in(tmp_path)] == dumps


def test_several_threads_unpack_and_check_bzip2_as_one_does(tmp_path):
    (path := tmp_path / "a.ttl.bz2").write_bytes(packed := bz2.compress(DATA, 1) * 2)
    dump = Dump("a.ttl.bz2", path, threads=3)
    assert b"".join(piece for piece, _ in dump.pieces(b"\n")) == DATA * 2
    path.write_bytes(packed[:-3])
    with pytest.raises(InputError, match="cut short or damaged"):
        list(dump.pieces(b"\n"))
