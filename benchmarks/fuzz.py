"""Feed damaged inputs to the parsers that Kilolink has of its own. Any error but InputError is a finding.

python benchmarks/fuzz.py [CPU SECONDS FOR EACH] [SEED] [NAME OF A SAMPLE]...
"""

import io
import random
import sys
import tempfile
import time
import traceback
from collections.abc import Collection
from pathlib import Path
from zipfile import ZipFile

from fuzz_samples import samples

from kilolink import InputError

_SLOW_SECONDS = 2
_REPACKED_SHARE = 0.9
_TOKENS = [
    token.encode()
    for token in r"""[[ ]] {{ }} {{{ }}} | = : '' ''' &lt;ref&gt; &lt;!-- &lt;nowiki&gt; &lt;/nowiki&gt; {| |} |- == * #
    &amp;#0; &amp;#xD800; File: w:c: wikipedia: http:// [ ] { } " ' , ; < > </ <td <tr> <table> colspan=9 rowspan=0 null
    [] {} 1e999 -1 99999999999999999999 \ \u \ud800 % %FF é 😀 ² ٣ İ
    {{#if: {{#switch: {{convert| {{w| @ ^^ _: .""".split()
] + [b"\n", b"\r", b"\t", b" ", b"\0", b"\xff"]


def _damaged(data: bytes, choose: random.Random) -> bytes:
    """Damage to a zip file's own bytes fails its checksums, so most often one member is damaged and packed again."""
    if data.startswith(b"PK") and choose.random() < _REPACKED_SHARE:
        with ZipFile(io.BytesIO(data)) as source, ZipFile(file := io.BytesIO(), "w") as archive:
            chosen = choose.choice(source.namelist())
            for name in source.namelist():
                archive.writestr(name, _damaged(source.read(name), choose) if name == chosen else source.read(name))
        return file.getvalue()
    for _ in range(choose.choice([1, 1, 2, 4, 12])):
        at = choose.randrange(len(data) + 1)
        inserted = b"".join(choose.choices(_TOKENS, k=choose.randint(0, 3))) * choose.choice([1] * 30 + [5000])
        data = data[:at] + inserted + data[at + choose.choice([0, 0, 1, 5]) :]
    return data


def main(seconds: float = 30, seed: int = 0, *, names: Collection[str] = ()) -> None:
    choose, folder, findings = random.Random(seed), Path(tempfile.mkdtemp(prefix="kilolink-fuzz-")), {}
    for name, (parse, data) in samples().items():
        if names and name not in names:
            continue
        (path := folder / name).write_bytes(data)
        parse(path)  # A sample that is refused undamaged would test nothing.
        end, runs = time.process_time() + seconds, 0
        while (start := time.process_time()) < end:
            path.write_bytes(_damaged(data, choose))
            runs += 1
            try:
                parse(path)
                finding = ""
            except InputError:
                finding = ""
            except (KeyboardInterrupt, SystemExit):
                raise
            except BaseException as error:  # a panic in Rust is no Exception
                finding = f"{type(error).__name__} in {traceback.extract_tb(error.__traceback__)[-1]}"
            finding = finding or ("slow" if time.process_time() - start > _SLOW_SECONDS else "")
            if finding and (name, finding) not in findings:
                findings[name, finding] = kept = path.rename(folder / f"{len(findings)}-{name}")
                print(f"{kept}: {finding}")
        print(f"{name}: {runs:,} inputs", flush=True)
    sys.exit(bool(findings))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]), names=sys.argv[3:])
