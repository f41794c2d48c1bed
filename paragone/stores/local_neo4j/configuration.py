"""Startup configuration of the local Neo4j: settings, ports and initial password."""

import hashlib
import os
import re
import secrets
import shutil
import socket
from contextlib import ExitStack
from pathlib import Path

from paragone.home import write_atomically
from paragone.stores.local_neo4j.runtime_directory import HOST, USER, Ports, RuntimeDirectory

CONFIG_TEMPLATE = """\
# Paragone writes this file at every start.
server.bolt.listen_address={host}:{ports.bolt}
server.bolt.advertised_address={host}:{ports.bolt}
server.http.listen_address={host}:{ports.http}
server.http.advertised_address={host}:{ports.http}
server.directories.plugins={plugins}
dbms.security.procedures.unrestricted=gds.*

dbms.usage_report.enabled=false
dbms.fleet_manager.enabled=false
client.allow_telemetry=false
server.bolt.telemetry.enabled=false
dbms.security.allow_csv_import_from_file_urls=false
server.http_enabled_modules=BROWSER
# Otherwise Browser renders every edge between a result's nodes: 25 suggestions per artist.
browser.post_connect_cmd=config autoComplete: false
# Neo4j's default policy allows Browser to load third-party analytics, fonts and news.
dbms.security.http_static_content_security_policy_header=default-src 'self' data: blob:; \
script-src 'self'; style-src 'self' 'unsafe-inline'; \
connect-src 'self' ws://{host}:* ws://localhost:* http://{host}:* http://localhost:*; \
base-uri 'none'; object-src 'none'; frame-ancestors 'none'

server.memory.pagecache.size=512m
db.tx_log.preallocate=false
db.tx_log.rotation.size=32m
db.tx_log.rotation.retention_policy=keep_none
# Recovery from a crash replays everything since the last checkpoint.
db.checkpoint.interval.time=1m
# A client that connects during shutdown must wait for it; the default adds 5 s.
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
internal.dbms.dump_diagnostics=false
"""


def write_configuration(runtime_directory: RuntimeDirectory, installation: Path) -> Ports:
    """Write neo4j.conf and return its ports, reusing the previous ports if they are free."""
    ports = Ports(*_find_free_ports(runtime_directory.read_configured_ports() or Ports(0, 0)))
    plugins = _escape_java_property((installation / "plugins").as_posix())
    write_atomically(
        runtime_directory.config_file,
        CONFIG_TEMPLATE.format(host=HOST, ports=ports, plugins=plugins).encode(),
    )
    if not runtime_directory.password_file.exists():
        _set_password(runtime_directory)
    runtime_directory.password_file.chmod(0o600)  # A copied home may have lost its permissions.
    return ports


def _find_free_ports(preferred_ports: Ports) -> list[int]:
    with ExitStack() as sockets:
        return [
            sockets.enter_context(_bind_socket(port)).getsockname()[1] for port in preferred_ports
        ]


def _bind_socket(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError:
        return socket.create_server((HOST, 0))


def _escape_java_property(text: str) -> str:
    """Escape `text` as ASCII for a Java properties file, so that it is valid in any encoding."""
    return re.sub(
        r"[^\w/. -]",
        lambda match: "\\u" + match[0].encode("utf-16-be").hex(" ", 2).replace(" ", "\\u"),
        text,
        flags=re.ASCII,
    )


def _set_password(runtime_directory: RuntimeDirectory) -> None:
    """Emulate `neo4j-admin dbms set-initial-password`, keeping the password out of argv."""
    data_directory = runtime_directory.path / "data"
    # Neo4j reads auth.ini only when it creates the system database, which has no Paragone data.
    for system_database in data_directory.glob("*/system"):
        shutil.rmtree(system_database)
    password, salt, rounds = secrets.token_hex(16).encode(), os.urandom(32), 1024
    digest = salt + password
    for _ in range(rounds):
        digest = hashlib.sha256(digest).digest()
    account = f"{USER}:SHA-256,{digest.hex()},{salt.hex()},{rounds}:\n"
    write_atomically(data_directory / "dbms" / "auth.ini", account.encode(), 0o600)
    write_atomically(runtime_directory.password_file, password, 0o600)
