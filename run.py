"""Run Paragone from this checkout, on a machine that has only Python.

    python3 run.py demo             or any other arguments of the `paragone` command
    python3 run.py test             with any arguments of pytest
    python3 run.py install torch    or any other extras

The first run installs the project into .venv, and an extra is added when a command needs it.
It is reinstalled when pyproject.toml, the schema or the explorer changes. .venv uses the Python
version in .python-version, which uv finds or downloads, whichever interpreter runs this script.
"""

from __future__ import annotations

import hashlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS_DIRECTORY = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS_DIRECTORY / "python")
PYTHON_VERSION = (ROOT / ".python-version").read_text().strip()
EXTRAS = "dev", "notebook", "ray", "torch"


def compute_project_fingerprint() -> str:
    """Hash the files whose changes an editable install does not pick up automatically."""
    files = [ROOT / "pyproject.toml", ROOT / ".python-version", ROOT / "schema.graphql"]
    files += [*ROOT.glob("explorer/*"), *ROOT.glob("explorer/src/**/*")]
    generated_directory = ROOT / "explorer" / "src" / "generated"
    sources = (
        file for file in sorted(files) if file.is_file() and file.parent != generated_directory
    )
    return hashlib.sha256(bytes(ROOT) + b"".join(map(Path.read_bytes, sources))).hexdigest()


def install_project(*extras: str) -> bool:
    """Install the project with `extras` and those installed before. Return whether it changed."""
    marker_file = VENV / "installed.json"
    installed = json.loads(marker_file.read_text()) if marker_file.exists() else {"extras": []}
    all_extras = sorted({*installed["extras"], *extras})
    required = {"fingerprint": compute_project_fingerprint(), "extras": all_extras}
    if installed == required:
        return False
    requirement = f".[{','.join(all_extras)}]" if all_extras else "."
    print(f"Installing Paragone ({requirement}) into {VENV}", file=sys.stderr)
    with tempfile.TemporaryDirectory() as bootstrap_venv:
        venv.create(bootstrap_venv, with_pip=True, symlinks=os.name != "nt")
        python = Path(bootstrap_venv, SCRIPTS_DIRECTORY.name, "python")
        run_module(python, "pip", "install", "--quiet", "--disable-pip-version-check", "uv")
        if not has_required_python():
            run_module(
                python,
                "uv",
                "venv",
                "--clear",
                "--seed",
                "--no-project",
                "-p",
                PYTHON_VERSION,
                VENV,
            )
        install_arguments = "--editable", requirement, "--reinstall-package", "paragone"
        run_module(python, "uv", "pip", "install", "--python", VENV, *install_arguments)
    marker_file.write_text(json.dumps(required))
    return True


def has_required_python() -> bool:
    config_file = VENV / "pyvenv.cfg"
    return config_file.exists() and f"= {PYTHON_VERSION}" in config_file.read_text("utf-8")


def run_module(python: Path, *arguments: str | Path) -> None:
    # Redirect to stderr: stdout is reserved for the command, whose JSON output may be piped.
    if subprocess.call([python, "-m", *arguments], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed. Fix the error above and run the command again.")


def exec_command(command: list[str]) -> None:
    """Replace this process with `command`, so that it receives signals directly."""
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def run_paragone(arguments: list[str]) -> None:
    """Run the command in .venv. If it needs an extra, install that and run it again."""
    command = [PYTHON, __file__, *arguments]
    if Path(sys.prefix).resolve() != VENV.resolve():
        exec_command(command)

    import paragone_cli.main

    def install_and_restart(extra: str) -> None:
        if install_project(extra):
            exec_command(command)

    paragone_cli.main.main(on_missing_extra=install_and_restart)


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["test"]:
        install_project("dev")
        os.chdir(ROOT)
        exec_command([PYTHON, "-m", "pytest", *(arguments[1:] or ["--numprocesses=2"])])
    elif arguments[:1] == ["install"]:
        if unknown_extras := sorted(set(arguments[1:]) - set(EXTRAS)):
            sys.exit(f"Unknown extra {unknown_extras[0]!r}. Choose from {', '.join(EXTRAS)}.")
        install_project(*arguments[1:])
    else:
        install_project()
        run_paragone(arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
