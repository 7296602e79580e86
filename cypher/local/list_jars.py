"""Write `jars.tsv` for another release of Neo4j: `python -m kilolink.cypher.local.list_jars 5.26.30`.

This needs Maven, since jgo's resolver picks other versions of some jars than Neo4j's makers do.
"""

import hashlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from .jars import JAR_LIST

_POM = """<project><modelVersion>4.0.0</modelVersion><groupId>x</groupId><artifactId>x</artifactId><version>1</version>
<dependencies><dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{}</version></dependency>
</dependencies></project>"""
_DEPENDENCY = re.compile(r"^\s+([^:\s]+):([^:]+):jar:(?:([^:]+):)?([^:]+):(?:compile|runtime):(.+?\.jar)", re.MULTILINE)


def list_jars(version: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(_POM.format(version))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename=true", "-DoutputFile=list.txt"]
        subprocess.run(["mvn", "--batch-mode", "--quiet", "dependency:list", *options], cwd=folder, check=True)
        listing = Path(folder, "list.txt").read_text()
    lines = ["group\tartifact\tversion\tclassifier\tsize\tsha256\n"]
    for group, artifact, classifier, release, path in sorted(_DEPENDENCY.findall(listing)):
        data = Path(path).read_bytes()
        lines.append(f"{group}\t{artifact}\t{release}\t{classifier}\t{len(data)}\t{hashlib.sha256(data).hexdigest()}\n")
    return "".join(lines)


if __name__ == "__main__":
    JAR_LIST.write_text(list_jars(sys.argv[1]))
