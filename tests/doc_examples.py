"""Extract and run the examples in the documentation."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read_page(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def extract_code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read_page(page), re.DOTALL | re.MULTILINE)


def extract_commands(page):
    """Return the `paragone` and `curl` commands in `page`, except those marked `# needs`."""
    lines = (
        "".join(extract_code_blocks(page, "sh"))
        .replace("\\\n", "")
        .replace("python3 run.py", "paragone")
    )
    return re.findall(r"^(?!.*# needs)(?:paragone|curl) .*", lines, re.MULTILINE)


def run_command(command, directory, env):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    shell = ["bash", "-o", "pipefail", "-c", command.replace("curl", "curl --fail --noproxy '*'")]
    env = os.environ | env | {"PATH": path}
    result = subprocess.run(shell, cwd=directory, env=env, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, f"{command}\n{result.stderr}"
