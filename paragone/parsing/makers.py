"""Parse a catalog's maker string into `Maker` values."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from paragone.model.records import Attribution, Maker
from paragone.parsing import maker_keywords as words
from paragone.parsing.authorities import parse_entity_uri
from paragone.parsing.dates import parse_life_dates
from paragone.parsing.maker_lists import is_name_suffix, split_maker_groups
from paragone.parsing.maker_phrases import (
    ALIAS,
    BEFORE_LIFE_DATES,
    BRACKETS,
    COMMA,
    IDENTIFIER,
    is_compound_role,
    is_generation,
    is_lowercase_note,
    is_person,
    is_qualifier,
    is_remark,
    parse_nationality,
    split_label,
    split_qualifier,
    split_trailing_qualifier,
    split_unknown_prefix,
    split_uppercase_surname,
)
from paragone.parsing.names import PARTICLES, fold_text
from paragone.parsing.roles import apply_roles, parse_role

__all__ = ["parse_attributed_makers", "parse_maker", "parse_makers", "parse_nationality"]

_MAX_LINE_LENGTH = 2000
_UNCERTAINTY_MARKER = re.compile(r"^\?|[^\d\s]\s*\?$|\(\s?\?\s?\)")
_FOUNDED = re.compile(r"\b(?:est\.|established|founded)|^[Ff]irma?$")
_URL = re.compile(r"<?(?<![(\[])(https?://[^\s|;<>]*[^\s|;<>,)])>?")
# Wikidata's query service writes an unknown value as a blank node, in one of these forms.
_BLANK_NODE = re.compile(r"\(?(?:\S*/\.well-known/genid/\w+|_:\w+|t\d{4,})\)?")
_PHOTO_CREDIT = re.compile(
    r"(?:©|\(c\) |\b(?:photo(?:graph(?:er|y)?)?|foto(?:graf)?)(?: credit)?\s?[:©]"
    r"|^(?:photo|foto|image courtesy|courtesy|copyright)\b)[^|;\n)]*",
    re.IGNORECASE,
)
_FULLWIDTH_PUNCTUATION = str.maketrans("（）：？", "():?")
_FIELD_LIST = re.compile(r"[^|;§\n]+")
_LEADING_GENERATION = re.compile(r"(id\.|ifj\.|idősebb|ifjabb) ", re.IGNORECASE)
_UPPERCASE_ALIAS = re.compile(r"(?:(?<=[a-zé])|(?<= I)|(?<=II)), [^a-z,;|()]+ \((?:dite?|née)\)")
"""Matches the second name in "GELLEE Claude, LE LORRAIN (dit)"."""
_EMPTY_ROLE = re.compile(r"(?<![\d\s]),? +- *(?=;|$)")
_CAPITALIZED_ROLE = re.compile(
    r"(?=[^,]*[A-Z]{2}[^,]*,)(?P<name>.+?),? +- (?P<role>[A-Z][a-z -]+?)(?: \([^()]*\))?"
)
"""Matches "WEIGHT, Greg - Photographer"."""
_UPPERCASE_SURNAME = r" ?(?:Ma?c|[a-z]{2,3} )?[A-ZÀ-Þ][A-ZÀ-Þ' -]{2,}"
_INNER_QUALIFIER = re.compile(
    rf"(?:^|(?<=;))({_UPPERCASE_SURNAME}), ([A-Za-z][a-z. ]+) (?=[A-Z](?![^;]*[A-Z]{{3}}))"
)
_TRAILING_POST_NOMINALS = re.compile(
    r"(?<=[a-z])(?: (?:O\.?M|C\.?H|[PA]?\.?R\.?A|[CDKMO]\.?B\.?E|Esq|Bt)\.?)+$"
)


@lru_cache(maxsize=1 << 17)
def parse_makers(text: str) -> tuple[Maker, ...]:
    """Parse all makers in `text`, in order and without duplicates.

    Sitters, donors, photo credits and Wikidata's unknown values are omitted.
    """
    makers: list[Maker | None] = []
    for group in split_maker_groups(_normalize_text(text)):
        group_qualifier = split_qualifier(group.members[0])[0] + "?" * group.is_uncertain
        for member in group.members:
            # Brackets can contain a separate credit, as in "Unknown (follower of Titian)".
            nested_credits = [remark for remark in BRACKETS.findall(member) if _is_credit(remark)]
            nested_credits += _find_italian_credits(member)
            for maker in filter(None, map(parse_maker, [member, *nested_credits])):
                inherited = group_qualifier if maker.attribution is Attribution.BY else ""
                makers.append(apply_roles(maker, group.label, inherited))
    return tuple(dict.fromkeys(filter(None, makers)))


def parse_attributed_makers(text: str, attribution_text: str) -> tuple[Maker, ...]:
    """Parse the makers in `text`, whose qualifiers or roles are in a separate cell.

    `attribution_text` has one qualifier for all makers, one for each, or a complete credit such as
    "Workshop of Rubens".
    """
    makers = parse_makers(text)
    qualifiers = re.split(r"[|;]", _PHOTO_CREDIT.sub("", attribution_text))
    if len(qualifiers) != len(makers):
        qualifiers = ["|".join(qualifiers)] * len(makers)
    qualified = (
        apply_roles(maker, _extract_qualifier(qualifier, maker))
        for maker, qualifier in zip(makers, qualifiers, strict=True)
    )
    return tuple(filter(None, qualified))


def _extract_qualifier(text: str, maker: Maker) -> str:
    """Return the qualifier of the credit in `text` that repeats `maker`, or else all of `text`."""
    name_words = set(fold_text(maker.name).split()) - PARTICLES
    for credit in parse_makers(text):
        if not name_words.isdisjoint(fold_text(credit.name).split()):
            return credit.unrecognised_role or credit.attribution
    return text


@lru_cache(maxsize=1 << 17)
def parse_maker(text: str) -> Maker | None:
    """Parse a single maker, with the surname first or last. Return None if `text` has none."""
    label, text = split_label(_normalize_text(text).replace("，", ",").strip())
    if _BLANK_NODE.fullmatch(text) or not fold_text(text):
        return None
    if IDENTIFIER.fullmatch(text.strip("()")):
        return Maker(name=text.strip("()"), is_person=False)
    first_line, *lines = text.split("\n")
    text = first_line + "".join(f", {line}" if is_remark(line) else f" {line}" for line in lines)
    unbracketed = " ".join(BRACKETS.sub(" ", text).replace("_", " ").split())
    if not fold_text(unbracketed) and (bracketed := re.fullmatch(r"\[([^\[\]]+)\]", text)):
        return parse_maker(bracketed[1])  # A cataloger's brackets around a supplied name.
    qualifier, unqualified = split_qualifier(unbracketed.replace(" ,", ","))
    roles = [label, qualifier, "?" * bool(_UNCERTAINTY_MARKER.search(text))]
    names, clauses = _split_names_and_remarks(unqualified)
    remarks = BRACKETS.findall(text) + clauses
    trailing_qualifier, names[-1] = split_trailing_qualifier(names[-1])
    prefix, names[0] = split_unknown_prefix(names[0])
    if generation := _LEADING_GENERATION.match(names[0]):
        names = [names[0][generation.end() :], *names[1:], generation[1]]
    if all(map(is_generation, names[1:])):
        names[:1] = split_uppercase_surname(names[0])
    name = _join_name_parts(names + list(filter(is_generation, remarks)))
    if not fold_text(name):
        return Maker(name=text, is_person=False)
    if not is_person(f"{prefix} {name}".strip()) or any(map(_FOUNDED.search, remarks)):
        return apply_roles(Maker(name=unqualified.strip(" ?"), is_person=False), *roles)
    fields: dict[str, Any] = {}
    for remark in remarks:
        fields |= _parse_remark(remark)
    roles += [prefix, trailing_qualifier, *_select_roles(remarks, has_capitals=not text.islower())]
    return apply_roles(Maker(name=name, **fields), *roles)


def _normalize_text(text: str) -> str:
    """Remove photo credits and aliases, and put URLs and dash-separated fields in brackets."""
    text = unicodedata.normalize("NFC", text[:_MAX_LINE_LENGTH]).translate(_FULLWIDTH_PUNCTUATION)
    text = _URL.sub(r"(\1)", _UPPERCASE_ALIAS.sub("", _PHOTO_CREDIT.sub("", text)))
    text = _INNER_QUALIFIER.sub(_move_inner_qualifier, _EMPTY_ROLE.sub("", text))
    return _FIELD_LIST.sub(_bracket_dashed_fields, text)


def _move_inner_qualifier(match: re.Match[str]) -> str:
    """Rewrite "COX, attrib. to David" as "attrib. to COX, David"."""
    surname, qualifier = match.groups()
    is_moved = is_qualifier(qualifier) and (qualifier.islower() or " " in qualifier)
    return f" {qualifier} {surname.strip()}, " if is_moved else match[0]


def _bracket_dashed_fields(match: re.Match[str]) -> str:
    """Rewrite "Pilon - Germain - sculpteur - 1528" as "Pilon, Germain (sculpteur) (1528)"."""
    if (credit := _CAPITALIZED_ROLE.fullmatch(match[0])) and not parse_nationality(credit["role"]):
        return f"{credit['name']} ({credit['role'].lower()})"
    fields = re.split(r" [-–] ", match[0])
    for index, field in enumerate(fields[1:3], 1):
        is_role = is_lowercase_note(field) or fold_text(field.split("/")[0]) in words.ARTIST_NOUNS
        if is_role and not re.search(r"[()]", "".join(fields[: index + 1])):
            remainder = re.sub(r"[()\[\]]", "", " - ".join(fields[index + 1 :]))
            return f"{', '.join(fields[:index])} ({field}) ({remainder})"
    return match[0]


def _is_credit(remark: str) -> bool:
    """Return whether `remark` credits another maker. "formerly" alone gives a previous name."""
    qualifier, name = split_qualifier(remark)
    return fold_text(qualifier) not in ("", "formerly") and not (
        is_remark(remark) or is_remark(name) or name.islower()
    )


def _find_italian_credits(text: str) -> list[str]:
    """Return "after Raffaello" for "Giulio Romano (da Raffaello)".

    After a single name or before a place, "da" is a particle: "Leonardo (da Vinci)".
    """
    match = re.match(r"([^()]+)\(da ([A-Z][^()]*)\)", text)
    if not match or fold_text(match[2]) in words.PLACES:
        return []
    is_complete_name = len(match[1].split()) > 1 or not is_person(match[1])
    return [f"after {match[2]}"] if is_complete_name else []


def _select_roles(remarks: list[str], *, has_capitals: bool) -> list[str]:
    """Return the `remarks` that are roles or qualifiers, including unrecognised lowercase ones."""
    recognised: list[str] = []
    unrecognised: list[str] = []
    for remark in remarks:
        if is_generation(remark) or _is_credit(remark):
            continue
        if is_qualifier(remark):
            recognised.append(remark)
        elif (has_capitals and is_lowercase_note(remark)) or is_compound_role(remark):
            (recognised if parse_role(remark).is_recognised else unrecognised).append(remark)
        else:
            # A longer remark, such as "Kopie, 1650", can have a role among its clauses.
            recognised += filter(_is_role_clause, COMMA.split(remark))
    return ["|".join(recognised), *unrecognised]


def _is_role_clause(clause: str) -> bool:
    """Return whether `clause` is a known role. Digits or further capitals mark a date or a name."""
    is_phrase = not re.search(r"\d|\s[A-Z]", clause.strip())
    return is_qualifier(clause) or (is_phrase and parse_role(clause).is_recognised)


def _split_names_and_remarks(text: str) -> tuple[list[str], list[str]]:
    """Split `text` into name parts and remarks. Every segment after a remark is also a remark."""
    first, *others = (segment.strip(" ?") for segment in COMMA.split(text))
    first, *remarks = BEFORE_LIFE_DATES.split(first, maxsplit=1)
    names = [first]
    for segment in others:
        if is_name_suffix(",".join(names), segment):
            continue
        is_note = is_remark(segment) or (is_lowercase_note(segment) and not text.islower())
        if remarks or (is_note and not is_generation(segment)):
            remarks.append(segment)
        else:
            name, *remarks = BEFORE_LIFE_DATES.split(segment, maxsplit=1)
            names.append(name)
    return names, remarks


def _join_name_parts(names: list[str]) -> str:
    surname, *rest = (
        _TRAILING_POST_NOMINALS.sub("", ALIAS.sub("", name).strip(" ,-–"))
        if index or " " in name
        else name
        for index, name in enumerate(names)
    )
    suffixes = list(filter(is_generation, rest))
    suffixes += (name for name in rest if name.startswith("of "))
    given_names = " ".join(name for name in rest if name not in suffixes).split()
    # Move a suffix out of the given names: "Cranach, Lucas d. Ä.", "Velde, Willem II van de".
    end = len(given_names)
    while end > 1 and given_names[end - 1].lower() in PARTICLES - {"i"}:
        end -= 1
    for start in range(1, end):
        if is_generation(suffix := " ".join(given_names[start:end])):
            given_names[start:end], suffixes = [], [suffix, *suffixes]
            break
    name = " ".join(" ".join([*given_names, surname, *dict.fromkeys(suffixes)]).split())
    return re.sub(r"(?<=\b[dl]['’]) ", "", name)


def _parse_remark(remark: str) -> dict[str, Any]:
    """Parse an authority id, nationality or dates in `remark` into `Maker` fields."""
    if uri := parse_entity_uri(remark):
        return {"uris": (uri,)}
    if _is_credit(remark) or IDENTIFIER.fullmatch(remark):
        return {}
    fields = {"nationality": parse_nationality(remark), **parse_life_dates(remark)._asdict()}
    return {field_name: value for field_name, value in fields.items() if value is not None}
