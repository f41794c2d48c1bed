import re

import pytest

import paragone
from tests.doc_examples import PAGES
from tests.fixtures import run_paragone


def test_version_matches_newest_changelog_section():
    changelog = (PAGES[0].parent / "CHANGELOG.md").read_text("utf-8")
    assert re.findall(r"^## (.+)", changelog, re.MULTILINE)[0] == paragone.__version__
    assert run_paragone("--version").stdout == f"paragone {paragone.__version__}\n"


@pytest.mark.parametrize("arguments", ["export", "--verbose export", "export --verbose"])
def test_verbose_logs_to_standard_error_in_any_position(demo_server, arguments, tmp_path):
    output_file = tmp_path / "paintings.csv"
    result = run_paragone(*arguments.split(), "csv", output_file, "--home", demo_server.home)
    assert result.returncode == 0
    assert ("DEBUG paragone.stores" in result.stderr) == ("--verbose" in arguments)
    assert "DEBUG" not in result.stdout
