import shutil

from paragone.home import Home
from paragone.server_state import get_server_url, register_server


def test_copy_of_served_home_does_not_use_the_server_of_the_original(tmp_path):
    home = Home.create(tmp_path / "original")
    with register_server(home, "http://127.0.0.1:8000"):
        shutil.copytree(home.path, tmp_path / "copy")
        (tmp_path / "link").symlink_to(home.path)
        assert get_server_url(Home.open(tmp_path / "copy")) is None
        assert get_server_url(Home.open(tmp_path / "link")) == "http://127.0.0.1:8000"
