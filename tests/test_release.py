"""Install the last commit as a user would, and run it.

PARAGONE_TEST_PYTHONS is a space-separated list of interpreters; the default is `sys.executable`.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fixtures import run_paragone, run_server

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
PYTHONS = os.environ.get("PARAGONE_TEST_PYTHONS", "").split() or [sys.executable]
ISOLATED_ENV = {"PYTHONPATH": "", "PARAGONE_NEO4J_LINGER": "0"}


def run_uv(*arguments):
    subprocess.run(
        [sys.executable, "-m", "uv", *arguments], check=True, env=os.environ | ISOLATED_ENV
    )


def measure_size(directory):
    return sum(path.lstat().st_size for path in directory.rglob("*"))


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    clone = tmp_path_factory.mktemp("clone")
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    return clone


@pytest.fixture(scope="module", params=["wheel", "git"])
def requirement(request, clone):
    if request.param == "git":
        return f"paragone @ git+{clone.as_uri()}"
    run_uv("build", "--out-dir", clone / "dist", clone)
    return next(clone.glob("dist/*.whl"))


@pytest.mark.parametrize("python", PYTHONS)
def test_installed_package_runs_demo_and_real_ingest(
    python, requirement, shared_data, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    run_uv("venv", "--python", python, "venv")
    run_uv("pip", "install", "--python", "venv", requirement)
    program = [next(tmp_path.glob("venv/*/paragone*"))]
    with run_server("demo", tmp_path / "demo", ISOLATED_ENV, program) as demo:
        assert "/assets/" in demo.client.get("/").text
        ingest_arguments = "ingest", shared_data / "full-size", "--json", "--home", demo.home
        report = json.loads(
            run_paragone(*ingest_arguments, env=ISOLATED_ENV, program=program).stdout
        )
        result = demo.query_data('{ searchByText(text: "a river") { totalCount } }')
    assert (report["added"], report["skipped"]) == (28, [])
    assert result["searchByText"]["totalCount"] == 96 + 28
    assert measure_size(tmp_path / "venv") < 10**9


def test_run_script_installs_torch_only_when_a_lens_needs_it(clone, shared_data, tmp_path):
    program = [sys.executable, clone / "run.py"]
    arguments = "ingest", shared_data / "full-size", "--json", "--home", tmp_path / "home"
    run_paragone(*arguments, env=ISOLATED_ENV, program=program)
    assert not any(clone.glob(".venv/**/site-packages/torch"))
    completed = run_paragone(*arguments, "--lens", "classemes", env=ISOLATED_ENV, program=program)
    assert "Installing Paragone (.[torch])" in completed.stderr
    assert json.loads(completed.stdout)["edition"] == 2
