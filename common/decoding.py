"""Bytes to text."""

# What programs commonly save. With more on offer, short Western files read as others: `Genève` is `Genčve` in cp1250.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1253", "cp932", "gb18030", "big5", "cp949"),
)


def decode(data: bytes) -> str:
    """The text of a file in any common encoding, without its byte order mark. Line endings stay as they are."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", "replace")
