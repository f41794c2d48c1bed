"""Benchmark a first ingest against FiftyOne Brain's near-duplicate search with the same model."""

import json
import os
import socket
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.harness import BenchmarkConfig
from benchmarks.ingest import Pairs, compare_with_baseline


def run_fiftyone(python: Path, directory: Path) -> tuple[float, Pairs]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    script = Path(__file__).with_name("fiftyone_baseline.py")
    with tempfile.TemporaryDirectory() as data_directory:
        mongo = [
            "mongod",
            "--dbpath",
            data_directory,
            "--bind_ip",
            "127.0.0.1",
            "--port",
            str(port),
        ]
        environment = {
            "FIFTYONE_DATABASE_URI": f"mongodb://127.0.0.1:{port}",
            "FIFTYONE_DO_NOT_TRACK": "1",
            "HF_HUB_DISABLE_TELEMETRY": "1",
        }
        with subprocess.Popen([*mongo, "--nounixsocket"], stdout=subprocess.DEVNULL) as database:
            try:
                command = [python, "-I", script, directory]
                output = subprocess.check_output(command, env=os.environ | environment)
            finally:
                database.terminate()
    result = json.loads(output.splitlines()[-1])
    return result["seconds"], set(map(frozenset, result["pairs"]))


def run_benchmark(config: BenchmarkConfig) -> str:
    if not config.fiftyone_python:
        return "Unmeasured: no `--fiftyone` was given."
    return compare_with_baseline(
        config, "FiftyOne Brain", partial(run_fiftyone, config.fiftyone_python), round_count=3
    )
