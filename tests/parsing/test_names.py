import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone.parsing.names import build_name_key, capitalize_name, fold_text, slugify_name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Albrecht Dürer", "ALBRECHT_DURER"),
        ("Peder Severin Krøyer", "peder-severin-kroyer"),
        ("Georgia O’Keeffe", "Georgia OKeeffe"),
        ("Sir Joshua Reynolds", "Joshua Reynolds"),
        ("Lucas Cranach d. Ä.", "Lucas Cranach the Elder"),
        ("Андрей Рублёв", "андрей рублев"),
    ],
)
def test_name_variants_have_equal_keys(one, other):
    assert build_name_key(one) == build_name_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Holbein the Elder", "Holbein the Younger"), ("रवि", "रव"), ("かとう", "がとう")],
)
def test_different_names_have_different_keys(one, other):
    assert build_name_key(one) != build_name_key(other)


def test_slugs_are_readable_in_any_script():
    names = ["Édouard Manet", "Илья Репин", "葛飾 北斎", "김홍도"]
    assert list(map(slugify_name, names)) == ["edouard-manet", "илья-репин", "葛飾-北斎", "김홍도"]


def test_only_single_case_names_are_capitalized():
    names = ["vincent van gogh", "DAVID TENIERS II", "LeRoy Neiman"]
    assert list(map(capitalize_name, names)) == [
        "Vincent van Gogh",
        "David Teniers II",
        "LeRoy Neiman",
    ]


@given(st.text())
def test_nfc_and_nfd_text_fold_equally(text):
    assert fold_text(unicodedata.normalize("NFD", text)) == fold_text(
        unicodedata.normalize("NFC", text)
    )
