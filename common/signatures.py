"""The bytes that binary files begin with."""

PARQUET, PDF = b"PAR1", b"%PDF-"
ZIP = b"PK\3\4"  # xlsx, ods and docx are zip archives.
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # xls and doc are compound files.
WORKBOOKS = (ZIP, OLD_OFFICE)
