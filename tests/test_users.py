import pytest

from paragone import users
from paragone.errors import InputError, NotFoundError
from paragone.home import Home


@pytest.fixture
def home(tmp_path):
    return Home.create(tmp_path / "home")


def test_token_is_stored_hashed_and_stops_working_when_its_user_is_removed(home):
    token = users.add_user(home, " Zoe\u0308  Mu\u0308ller ")
    other_token = users.add_user(home, "ben")
    users_file = home.path / "users.json"
    assert token not in users_file.read_text() and users_file.stat().st_mode & 0o077 == 0

    def authenticate(*tokens):
        return [users.authenticate_token(home, token, "owner-token") for token in tokens]

    digest = users.list_users(home)[0].token_sha256
    assert authenticate(token, "owner-token", digest, "") == ["Zoë Müller", "owner", None, None]
    users.remove_user(home, "ZOË MÜLLER")
    assert authenticate(token, other_token) == [None, "ben"]
    assert users.add_user(home, "Zoë Müller") != token
    assert authenticate(token) == [None]
    assert [user.name for user in users.list_users(home)] == ["ben", "Zoë Müller"]


def test_removed_users_token_is_refused_as_the_owner_token(home):
    token = users.add_user(home, "Ana")
    assert users.authenticate_token(home, token, owner_token=token) == "Ana"
    users.remove_user(home, "Ana")
    assert users.authenticate_token(home, token, owner_token=token) is None


@pytest.mark.parametrize("name", ["", "  ", "Owner", "ANA", "a\x1b[31m", "a" * 101])
def test_unusable_or_duplicate_name_is_refused(home, name):
    users.add_user(home, "Ana")
    with pytest.raises(InputError):
        users.add_user(home, name)
    assert [user.name for user in users.list_users(home)] == ["Ana"]


def test_removing_unknown_user_is_an_error(home):
    with pytest.raises(NotFoundError, match="paragone user list"):
        users.remove_user(home, "Ana")
