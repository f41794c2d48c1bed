"""Environment faults other than killed processes: disks, directories and the network."""

import os
import re
import shlex
import shutil
import subprocess
from ipaddress import ip_address

import psutil
import pytest

from paragone import Collection, Verdict
from paragone.home import Home
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone.stores.connection import connect
from paragone.vision.encoding import encode_text
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions
from paragone_ingest.verification import verify_home
from tests.fixtures import COMMAND, run_paragone, run_server

FULL_QUERY = """{ searchByText(text: "the sea", first: 1) { nodes { image(width: 100) { url }
    similar(region: {x: 0, y: 0, width: 0.5, height: 0.5}) { totalCount } } } }"""


def read_modification_times(directory):
    return {path: path.stat().st_mtime_ns for path in (directory, *directory.rglob("*"))}


def test_source_is_unmodified_and_moved_home_works_without_it(
    settings, paintings_directory, tmp_path
):
    before = read_modification_times(paintings_directory)
    run_ingest(IngestOptions(sources=[str(paintings_directory)]), settings)
    assert read_modification_times(paintings_directory) == before

    shutil.rmtree(paintings_directory)
    moved = settings.model_copy(update={"home": settings.home.rename(tmp_path / "moved")})
    report = verify_home(moved, ignore_progress)
    assert (report.problems, len(report.missing_images)) == ([], 24)
    with Collection(Home.open(moved.home), moved) as collection:
        painting = collection.paintings()[0]
        result = collection.similar(painting.image(2000).read_bytes(), first=1)
    assert result[0].painting.id == painting.id


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
@pytest.mark.usefixtures("demo_server")
def test_no_external_connections_when_models_and_jars_are_cached(paintings_directory, tmp_path):
    encode_text(["cache the text encoder"], "subject", Settings())
    home, trace = tmp_path / "home", tmp_path / "trace"
    strace_options = "--seccomp-bpf", "--trace=connect,sendto,sendmsg,sendmmsg", "--string-limit=0"
    ingest_command = shlex.join(
        [*COMMAND, "ingest", str(paintings_directory), "--limit", "2", "--home", str(home)]
    )
    shell_command = "sh", "-c", f'{ingest_command} && exec "$@"', "sh", *COMMAND
    traced_command = [
        "strace",
        "--follow-forks",
        *strace_options,
        "--output",
        trace,
        *shell_command,
    ]
    # A loopback proxy would hide the destination of each connection.
    env = {name: "" for name in os.environ if name.lower().endswith("_proxy")}
    env["PARAGONE_NEO4J_LINGER"] = "60"
    with run_server("serve", home, env, traced_command) as server:
        try:
            [result] = server.query_data(FULL_QUERY)["searchByText"]["nodes"]
            assert server.client.get(result["image"]["url"]).is_success
        finally:
            # strace ignores signals and runs until every traced process exits.
            for process in psutil.Process(server.process.pid).children():
                process.terminate()
            shutil.rmtree(home / "neo4j" / "run")

    destinations = re.findall(r'port=htons\((\d+)\)[^"}]*"([^"]+)"', trace.read_text())
    external_destinations = {
        (port, host)
        for port, host in destinations
        if port == "53" or not ip_address(host.removeprefix("::ffff:")).is_loopback
    }
    assert destinations and not external_destinations


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=600m", "tmpfs", disk]).returncode:
        pytest.skip("requires permission to mount a tmpfs")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.mark.slow
def test_full_disk_is_reported_without_data_loss(small_disk, paintings_directory, tmp_path):
    settings = Settings(home=small_disk / "home", neo4j_linger=0)
    filler_file = small_disk / "filler"
    artist_directory = min(paintings_directory.iterdir())
    moved_directory = artist_directory.rename(tmp_path / "moved")
    with connect(Home.create(settings.home), settings):
        run_ingest(IngestOptions(sources=[str(paintings_directory)]), settings)
        with Collection(Home.open(settings.home), settings) as collection:
            review = collection.review(Verdict.REJECT, collection.open_suggestions()[0].pair)
        moved_directory.rename(artist_directory)
        for free_bytes in (0, 100_000, 1_500_000, 3_000_000, 30_000_000):
            with filler_file.open("wb") as file:
                os.posix_fallocate(
                    file.fileno(), 0, shutil.disk_usage(small_disk).free - free_bytes
                )
            result = run_paragone("ingest", paintings_directory, "--home", settings.home)
            filler_file.unlink()
            assert result.returncode or free_bytes, "The ingest must fail with 0 free bytes."
            if result.returncode:
                assert re.search("disk|space", result.stderr), result.stderr
                assert "Traceback" not in result.stderr, result.stderr
        run_ingest(IngestOptions(sources=[str(paintings_directory)]), settings)
        assert verify_home(settings, ignore_progress).problems == []
        with Collection(Home.open(settings.home), settings) as collection:
            assert (collection.get_overview().paintings, collection.reviews()) == (24, [review])
