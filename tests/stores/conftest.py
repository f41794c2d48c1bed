import socket

import pytest


@pytest.fixture
def closed_port():
    """A bound loopback port that is not listening, so connections to it are refused."""
    with socket.socket() as bound_socket:
        bound_socket.bind(("127.0.0.1", 0))
        yield bound_socket.getsockname()[1]
