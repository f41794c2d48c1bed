"""Benchmark Paragone against its baselines and write the tables in docs/performance.md.

    python -m benchmarks DATA [PART ...] [--work DIRECTORY] [--fiftyone PYTHON]

Each part runs in a separate process and fails if its results differ from the baseline's.
"""

import argparse
import platform
import re
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import psutil

from benchmarks.harness import BenchmarkConfig, run_part

REPORT_PATH = Path(__file__).parents[1] / "docs" / "performance.md"
PARTS = re.findall(r"<!-- (\w+) -->", REPORT_PATH.read_text(encoding="utf-8"))


def describe_machine() -> str:
    name, flags = platform.processor(), []
    if (file := Path("/proc/cpuinfo")).exists():
        cpu_info = dict(re.findall(r"^(.+?)\t*: (.*)", file.read_text(), re.MULTILINE))
        name = f"{cpu_info.get('model name', name)} (family {cpu_info.get('cpu family')})"
        flags = cpu_info.get("flags", "").split()
    instruction_set = next(
        (flag for flag in ("avx512_bf16", "avx2") if flag in flags), platform.machine()
    )
    return f"{name}, {psutil.cpu_count()} cores, {instruction_set}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="directory of best-artworks, wikiart and full-size")
    parser.add_argument("parts", nargs="*", help=f"default: all of {', '.join(PARTS)}")
    parser.add_argument("--work", type=Path, help="directory that caches collections between runs")
    parser.add_argument("--fiftyone", type=Path, help="interpreter with FiftyOne and open_clip")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temp_directory:
        work_directory = (options.work or Path(temp_directory)).resolve()
        config = BenchmarkConfig(options.data.resolve(), work_directory, options.fiftyone)
        for part in options.parts or PARTS:
            with ProcessPoolExecutor(1, max_tasks_per_child=1) as executor:
                markdown = (
                    f"{executor.submit(run_part, part, config).result()}\n\n*{describe_machine()}*"
                )
            print(markdown, end="\n\n", flush=True)
            before, start, rest = REPORT_PATH.read_text(encoding="utf-8").partition(
                f"<!-- {part} -->"
            )
            after = rest[rest.index(f"<!-- /{part} -->") :]
            REPORT_PATH.write_text(f"{before}{start}\n{markdown}\n{after}", encoding="utf-8")


if __name__ == "__main__":
    main()
