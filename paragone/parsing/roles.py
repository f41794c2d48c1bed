"""Interpret a maker's role or qualifier, such as "Kopia efter", "peintre" or "Depicted"."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from paragone.model.records import Attribution, Maker
from paragone.parsing import maker_keywords as words
from paragone.parsing.maker_keywords import build_alternation, get_folded_terms
from paragone.parsing.names import fold_text

# The first match wins, so "attributed to the workshop of" is `Attribution.WORKSHOP`.
QUALIFIER_CATEGORIES = {
    "formerly": Attribution.FORMERLY,
    "after": Attribution.AFTER,
    "prepositions": Attribution.AFTER,
    "workshop": Attribution.WORKSHOP,
    "circle": Attribution.CIRCLE,
    "follower": Attribution.FOLLOWER,
    "manner": Attribution.MANNER,
    "associated": Attribution.ASSOCIATED,
    "attributed": Attribution.ATTRIBUTED,
}
_CATEGORY_BY_TERM = {
    term: category
    for category in ("connectors", "fillers", "artist", "by", "not_maker", *QUALIFIER_CATEGORIES)
    for term in get_folded_terms(category)
}
_TERM_OR_WORD = re.compile(rf"{build_alternation(_CATEGORY_BY_TERM)}(?!\S)|\S+")
_ALTERNATIVE_SEPARATOR = re.compile(r"[|;,/]")
_CONCEPT_URI_PREFIX = re.compile(r"https?://\S*[/#](?=\w)|\baat:")
_ATTRIBUTIONS_BY_STRENGTH = list(Attribution)


class Role(NamedTuple):
    attribution: Attribution = Attribution.BY
    is_maker: bool = True
    """False for a sitter, donor, publisher or similar."""
    is_recognised: bool = True


_UNRECOGNISED = Role(Attribution.ASSOCIATED, is_recognised=False)


def apply_roles(maker: Maker, *texts: str) -> Maker | None:
    """Return `maker` with the weakest attribution among its own and those that `texts` state.

    Each of `texts` is a role or a qualifier. One that is not recognised is kept in
    `Maker.unrecognised_role`, and the work is then not the maker's own. Returns None for a sitter,
    donor or similar, unless a qualifier such as "after" relates the work to that person.
    """
    roles = {text: parse_role(text) for text in texts if text}
    attribution = max(
        [maker.attribution, *(role.attribution for role in roles.values())],
        key=_ATTRIBUTIONS_BY_STRENGTH.index,
    )
    is_derivative = not (attribution.is_own_work or attribution is Attribution.ASSOCIATED)
    if not (is_derivative or all(role.is_maker for role in roles.values())):
        return None
    unrecognised = (text.strip() for text, role in roles.items() if not role.is_recognised)
    unrecognised_role = next(unrecognised, maker.unrecognised_role) if maker.is_person else None
    return replace(maker, attribution=attribution, unrecognised_role=unrecognised_role)


@lru_cache(maxsize=1 << 12)
def parse_role(text: str) -> Role:
    """Interpret `text`. It may list several roles or translations, of which one must be known."""
    parts = _ALTERNATIVE_SEPARATOR.split(_CONCEPT_URI_PREFIX.sub("", text))
    roles = [_parse_single_role(folded) for part in parts if (folded := fold_text(part))]
    role = max(
        roles,
        key=lambda role: (
            role.is_recognised,
            role.is_maker,
            _ATTRIBUTIONS_BY_STRENGTH.index(role.attribution),
        ),
        default=Role(),
    )
    return Role(Attribution.ATTRIBUTED) if "?" in text and role == Role() else role


def _parse_single_role(folded: str) -> Role:
    if folded == "or":
        return Role(Attribution.ATTRIBUTED)
    if folded.startswith("and ") and words.ASSISTANTS.fullmatch(folded[4:]):
        return Role()
    terms = _TERM_OR_WORD.findall(folded)
    categories = {_CATEGORY_BY_TERM.get(term) for term in terms}
    attribution = next(
        (value for category, value in QUALIFIER_CATEGORIES.items() if category in categories),
        Attribution.BY,
    )
    if not attribution.is_own_work:
        return Role(attribution)
    if "not_maker" in categories:
        return Role(is_maker=False)
    if attribution is Attribution.ATTRIBUTED or None not in categories or _is_part_credit(terms):
        return Role(attribution)
    return _UNRECOGNISED


def _is_part_credit(terms: list[str]) -> bool:
    """Return whether `terms` credit a part of the work, as "Figures by" and "Sky painted by" do."""
    return terms[-1] == "by" and (terms[-2] in _CATEGORY_BY_TERM or not terms[-2].endswith("ed"))
