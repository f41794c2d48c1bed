"""Regenerate jars.txt, the jar list of the local Neo4j. Requires Maven 3.10 on PATH.

python scripts/lock_jars.py
"""

import hashlib
import re
import subprocess
import tempfile
from pathlib import Path
from zipfile import ZipFile

# These versions must be a pair from the compatibility table in GDS's manual.
NEO4J_VERSION = "2026.01.4"
GDS_VERSION = "2.26.0"
GDS_ARTIFACTS = [
    "proc",
    "proc-sysinfo",
    "opengds-extension",
    "open-model-catalog",
]
ROOT_DEPENDENCIES = [
    ("org.neo4j", "neo4j", NEO4J_VERSION),
    ("org.neo4j.client", "neo4j-browser", "5.24.0"),
    *(("org.neo4j.gds", part, GDS_VERSION) for part in GDS_ARTIFACTS),
]
JAR_LIST_FILE = (
    Path(__file__).resolve().parents[1] / "paragone" / "stores" / "local_neo4j" / "jars.txt"
)

POM_TEMPLATE = """<project><modelVersion>4.0.0</modelVersion><groupId>paragone</groupId>
<artifactId>neo4j</artifactId><version>1</version><dependencies>{}</dependencies></project>"""
DEPENDENCY_TEMPLATE = """<dependency>
<groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"""
RESOLVED_JAR_PATTERN = re.compile(r"^ +(\S+):(?:compile|runtime):(.+?\.jar)", re.MULTILINE)


def resolve_jars() -> dict[str, Path]:
    """Resolve the dependencies with Maven and return each jar's local path by coordinates."""
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "pom.xml").write_text(
            POM_TEMPLATE.format("".join(DEPENDENCY_TEMPLATE.format(*r) for r in ROOT_DEPENDENCIES))
        )
        options = ["-DoutputAbsoluteArtifactFilename", "-DoutputFile=resolved.txt"]
        subprocess.run(["mvn", "-B", "-q", "dependency:list", *options], cwd=directory, check=True)
        resolved = RESOLVED_JAR_PATTERN.findall(Path(directory, "resolved.txt").read_text())
    return {coordinates: Path(path) for coordinates, path in resolved}


def choose_jar_directory(coordinates: str, jar: Path) -> str:
    """Return "plugins" if `jar` declares procedures, else "lib".

    Neo4j scans every class in plugins/ at startup, so other jars are kept out of it.
    """
    if not coordinates.startswith("org.neo4j.gds:"):
        return "lib"
    with ZipFile(jar) as archive:
        classes = b"".join(archive.read(name) for name in archive.namelist())
    procedure_annotation = re.search(
        rb"Lorg/neo4j/procedure/(Procedure|UserFunction|UserAggregation)", classes
    )
    return "plugins" if procedure_annotation else "lib"


if __name__ == "__main__":
    JAR_LIST_FILE.write_text(
        "".join(
            f"{hashlib.sha256(jar.read_bytes()).hexdigest()} {choose_jar_directory(name, jar)} "
            f"{name}\n"
            for name, jar in sorted(resolve_jars().items())
        )
    )
