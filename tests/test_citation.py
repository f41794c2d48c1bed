import yaml

import paragone
from tests.doc_examples import ROOT


def test_citation_file_has_the_required_keys_and_the_current_version():
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_text(encoding="utf-8"))
    assert {"cff-version", "message", "title", "authors"} <= citation.keys()
    assert citation["version"] == paragone.__version__
