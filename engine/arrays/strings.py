"""Columns of strings, as their UTF-8 bytes and offsets."""

from collections.abc import Iterable

import numpy as np

from .columns import AnyArray, Ints, Keys, Positions
from .ragged import offsets_of
from .storage import Arrays

Number = int | AnyArray  # the latter as numpy's stubs call an element of an array


class Strings:
    """A column of strings, decoded when asked for.

    >>> Strings(pack_strings("titles", ["Oz", "Zürich"]), "titles").take(np.array([1]))
    ['Zürich']
    """

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._offsets = arrays[f"{name}.offsets"]
        self._bytes = arrays[name].data

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, row: Number) -> str:
        return str(self._bytes[self._offsets[row] : self._offsets[row + 1]], "utf-8")

    def take(self, rows: Positions) -> list[str]:
        data, bounds = self._bytes, zip(self._offsets[rows].tolist(), self._offsets[rows + 1].tolist(), strict=True)
        return [str(data[start:end], "utf-8") for start, end in bounds]

    def sizes(self) -> Ints:
        """In bytes."""
        return np.diff(self._offsets)

    def sizes_of(self, rows: Positions) -> Ints:
        return self._offsets[rows + 1] - self._offsets[rows]

    def hashes(self, start: int, end: int) -> Keys:
        """Of these rows, without decoding them. They may differ between releases of Polars, so they are not stored."""
        import polars as pl
        import pyarrow as pa

        offsets = self._offsets[start : end + 1].astype(np.int64)
        buffers = [None, pa.py_buffer(offsets - offsets[0]), pa.py_buffer(self._bytes[offsets[0] : offsets[-1]])]
        return pl.Series(pa.Array.from_buffers(pa.large_binary(), len(offsets) - 1, buffers)).hash().to_numpy()

    def all(self) -> list[str]:
        return self.take(np.arange(len(self)))


def pack_strings(name: str, strings: Iterable[str]) -> dict[str, AnyArray]:
    """The arrays that `Strings(arrays, name)` reads."""
    encoded = [string.encode() for string in strings]
    lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
    return {name: np.frombuffer(b"".join(encoded), np.uint8), f"{name}.offsets": offsets_of(lengths)}
