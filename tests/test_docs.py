"""Run the documentation's examples and check its reference tables against the code."""

import re
import shutil
from itertools import pairwise

import pytest
import typer

from paragone.queries import paths, similarity
from paragone.reviews import validation
from paragone.settings import Settings
from paragone_cli.main import app
from paragone_graphql import limits
from paragone_ingest.demo.synthetic_collection import LINEAGES
from tests.doc_examples import PAGES, extract_code_blocks, extract_commands, read_page, run_command
from tests.fixtures import build_environment, run_server


@pytest.mark.usefixtures("undo_reviews")
@pytest.mark.parametrize(
    "query",
    [
        pytest.param(query, id=page.name)
        for page in PAGES
        for query in extract_code_blocks(page, "graphql")
    ],
)
def test_each_graphql_example_runs(demo_server, query):
    assert demo_server.query_data(query, as_owner=True)


@pytest.mark.usefixtures("undo_reviews")
def test_python_examples_run(demo_server, monkeypatch):
    monkeypatch.setenv("PARAGONE_HOME", str(demo_server.home))
    namespace = {}
    exec("\n".join(extract_code_blocks("python.md", "python")), namespace)
    with namespace["collection"]:
        assert len(namespace["matches"]) == 5


def test_notebook_runs_to_a_figure_and_a_dossier(demo_server, monkeypatch, tmp_path):
    monkeypatch.setenv("PARAGONE_HOME", str(demo_server.home))
    monkeypatch.chdir(tmp_path)
    namespace = {}
    exec("\n".join(extract_code_blocks("notebook.md", "python")), namespace)
    assert (namespace["report"].added, namespace["report"].unchanged) == (0, 96)
    assert namespace["career"]._repr_svg_() and namespace["lineage"]._repr_html_()
    assert len(namespace["lineage"].steps) > 1
    assert (tmp_path / "lineage.pdf").read_bytes().startswith(b"%PDF")
    assert namespace["teacher"].name in (tmp_path / "dossier.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_shell_examples_run(settings, demo_directory, tmp_path):
    """Skips the `demo`, `test` and `serve` commands and reproduce.md, which have separate tests."""
    shutil.copytree(demo_directory, tmp_path / "paintings")
    shutil.copytree(next(demo_directory.glob("*/")), tmp_path / "scans")
    pairs = (f"{pupil},{master}" for lineage in LINEAGES for master, pupil in pairwise(lineage))
    (tmp_path / "pairs.csv").write_text("\n".join(["influenced,influencer", *pairs]), "utf-8")
    examples = [
        example
        for page in PAGES
        if page.name != "reproduce.md"
        for example in extract_commands(page)
    ]
    with run_server("serve", settings.home, build_environment(settings)) as server:
        for command in examples:
            if "evaluate votes" in command:
                sheet = (tmp_path / "judging" / "answers.csv").read_text("utf-8-sig")
                for ratings_file in command.split()[3:]:
                    (tmp_path / ratings_file).write_text(sheet.replace(',"",', ",yes,"), "utf-8")
            if command.split()[1] not in ("demo", "test", "serve"):
                command = command.replace("http://127.0.0.1:8000", server.url)
                run_command(command, tmp_path, build_environment(settings))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", read_page(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_link_anchors_match_headings(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", read_page(page)):
        text = read_page(page.parent / target if target else page).lower()
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in read_page(PAGES[0])] == []


def test_every_setting_and_command_is_documented():
    settings = [f"`PARAGONE_{name.upper()}`" for name in Settings.model_fields]
    commands = [f"`paragone {name}`" for name in typer.main.get_command(app).commands]
    assert [name for name in settings + commands if name not in read_page("operations.md")] == []


def test_documented_limits_match_constants():
    limit_values = [value for name, value in vars(limits).items() if name.isupper()]
    limit_values += [
        similarity.MAX_RESULTS,
        paths.MAX_STEPS,
        similarity.MAX_FEEDBACK_IDS,
        validation.MAX_TEXT_LENGTH,
    ]
    table = re.findall(r"\| ([\d,]+) \|$", read_page("graphql.md"), re.MULTILINE)
    assert table == [f"{limit:,}" for limit in limit_values]
