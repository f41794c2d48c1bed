"""Classify a segment of a maker string as a qualifier, remark, nationality or personal name."""

import re
from itertools import takewhile

from paragone.parsing import maker_keywords as words
from paragone.parsing.maker_keywords import build_alternation, get_folded_terms
from paragone.parsing.maker_vocabulary import LANGUAGES
from paragone.parsing.names import GENERATIONS, PARTICLES, fold_text
from paragone.parsing.roles import QUALIFIER_CATEGORIES, parse_role

OUTSIDE_BRACKETS = r"(?![^()\[\]]*[)\]])"
BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]?")
COMMA = re.compile(rf",{OUTSIDE_BRACKETS}")
_ALIAS_MARKER = (
    r"(?:called|known as|also known as|alias|aka|dite?|dett[oa]|genannt|gen\.|genaamd|llamad[oa]"
    r"|kallad|zwany|n[ée]e|born|geb\.|f\.|gift|pseudonyme?)"
)
ALIAS = re.compile(rf"(?:^|\s){_ALIAS_MARKER}(?:\s(?!\d).*|$)")
BEFORE_LIFE_DATES = re.compile(
    r"(?<! of)(?<! de)(?<! von)(?<! van)(?<! del)(?<! till)"
    r"\s(?=(?:(?:c|ca|b|d|fl)\.\s?|active |born |died )?\d{4}\b)",
    re.IGNORECASE,
)
LABEL = r"[^\W\d_][^\d:,;|()\[\]]{0,40}(?:\(s\))?:(?!//|(?:s|son|dotter)\b)"
"""Matches "Artist:", but not a URL or a Swedish abbreviation such as "G:son"."""
IDENTIFIER = re.compile(r"(?:https?://|www\.|urn:)\S+|(?:wd:)?Q\d+|\S+@\S+\.\w+")
"""Matches a URI, a Wikidata id or an email address."""

_QUALIFIERS = get_folded_terms(*QUALIFIER_CATEGORIES)
_UNAMBIGUOUS_QUALIFIERS = _QUALIFIERS - get_folded_terms("ambiguous")
_FUNCTION_WORDS = rf"(?:{build_alternation(words.FUNCTION_WORDS)} ){{0,3}}"
_ONLY_QUALIFIER = re.compile(
    rf"(?:{_FUNCTION_WORDS}(?>{build_alternation(_QUALIFIERS)} ))++{_FUNCTION_WORDS}"
)
# A connector must be in the qualifier's language: "Umkreis van Dyck" keeps its particle.
_QUALIFIER_WITH_CONNECTOR = "|".join(
    build_alternation(
        get_folded_terms(*QUALIFIER_CATEGORIES.keys() - {"prepositions"}, language=language)
    )
    + f" {build_alternation(get_folded_terms('connectors', language=language))} "
    for language in LANGUAGES
)
_LEADING_QUALIFIER = re.compile(
    rf"(?:(?:\w+ )?{build_alternation(get_folded_terms('prepositions'))} (?:an? )?\w+ by "
    rf"|{_FUNCTION_WORDS}(?:{_QUALIFIER_WITH_CONNECTOR}"
    rf"|{build_alternation(_UNAMBIGUOUS_QUALIFIERS)} )"
    rf"|{build_alternation(get_folded_terms('by', 'not_maker'))} (?:by|par|door|av|por) "
    r"|(?:\w+ed )?(?:by|with) )+"
)
_TRAILING_QUALIFIER = re.compile(
    rf" (?:hans |hennes )?{build_alternation(_UNAMBIGUOUS_QUALIFIERS)}$"
)
_WORD = re.compile(r"[^\W_]+")
_BEFORE_DATES = re.compile(r"\d|\b(?:born|active|died|c|ca|b|d|fl)\b(?=.*\d)")
_NOTNAME = re.compile(
    r"(?:(?:the|le|der|il|el) )?(?:master|meister|meester|maitre|maestro|mestre|mastaren?) (?=\w)"
)
_COMPOUND_ROLE = re.compile(
    r"\w{4,}(?:idee|kopie|replik|arbeit|werkstatt|umkreis|schule|nachfolge|entwurf|[bhlrt]ung)"
)
_UNKNOWN = re.compile(r"(?:unknown|unbekannt|onbekend|inconnu|anon[iy]m|ignoto|desconocido)")
_ORIGIN_AND_ROLE_WORDS = words.ORIGINS | words.PLACES | words.REGIONS | words.ARTIST_NOUNS


def split_label(text: str) -> tuple[str, str]:
    """Split "Depicted: Lucy Hay" into ("Depicted", "Lucy Hay"). Without a label, it is ""."""
    match = re.match(rf"\s*({LABEL})\s*(?=\S)", text)
    if not match or IDENTIFIER.fullmatch(text.strip()):
        return "", text
    label, remainder = match[1][:-1].strip(), text[match.end() :]
    if is_remark(remainder) and not parse_role(label).is_recognised:
        return "", f"{label}, {remainder}"  # "Rembrandt: 1606–1669"
    return label, remainder


def split_qualifier(text: str) -> tuple[str, str]:
    """Split `text` into (qualifier, name), such as ("Workshop of", "Titian") or ("", "Titian")."""
    text = text.strip()
    match = _LEADING_QUALIFIER.match(fold_text(text))
    if not match:
        return "", text
    # Folding preserves the word count, so skip the same number of words in the original text.
    qualifier = re.match(rf"\W*(?:[^\W_]+[\W_]+){{{len(match[0].split())}}}", text)
    if not qualifier or "," in qualifier[0]:  # Before a comma, the word is a surname.
        return "", text
    name = text[qualifier.end() :]
    if not name or fold_text(name) in words.PLACES:
        return "", text
    return qualifier[0].strip(), name


def split_trailing_qualifier(text: str) -> tuple[str, str]:
    """Split "Rubens-Werkstatt" into ("Werkstatt", "Rubens"). Without a qualifier, it is ""."""
    name, _, last_word = text.rpartition(" ")
    if last_word.islower() and is_qualifier(last_word) and split_uppercase_surname(name)[1:]:
        return last_word, name  # "VOUET Simon atelier" is not a firm.
    match = _TRAILING_QUALIFIER.search(fold_text(text))
    if not match:
        return "", text
    start = list(_WORD.finditer(text))[-len(match[0].split()) :][0].start()
    return text[start:], text[:start].rstrip(" -–,")


def split_unknown_prefix(text: str) -> tuple[str, str]:
    """Split off lowercase words that precede a capitalized name and are not a part of it."""
    match = re.match(r"([^\W\d_]{4,}\.?(?: [^\W\d_]+){0,3}?) (?=[A-ZÀ-ÞА-Я])", text)
    if not (match and match[1].islower()):
        return "", text
    first_word = fold_text(match[1]).split()[0]
    if (
        first_word in PARTICLES
        or (match[1].isalpha() and text[match.end() :].isupper())  # "celestine AUBRAC"
        or first_word in words.GIVEN_NAMES
        or first_word in ("pseudo", "saint", "monogrammist", "fray")
        or words.HONORIFIC.fullmatch(first_word)
        or words.NOBLE_TITLE.match(first_word)
        or _NOTNAME.match(fold_text(text))
    ):
        return "", text
    return match[1], text[match.end() :]


def is_qualifier(text: str) -> bool:
    return bool(_ONLY_QUALIFIER.fullmatch(f"{fold_text(text)} "))


def is_generation(text: str) -> bool:
    """Return whether `text` is a suffix such as "the Elder" or "II". "D. J." and "I." are not."""
    is_initials = re.fullmatch(r"\s*(?:[A-Z]\.\s*)+|\s*(?:D\.? ?[A-Z]|St\.?|ML|ID)\s*", text)
    return fold_text(text) in GENERATIONS and not is_initials


def is_lowercase_note(text: str) -> bool:
    """Return whether `text` is lowercase words that can only be a role or a qualifier."""
    folded = fold_text(text)
    return bool(
        text.islower()
        and re.search(r"[^\W\d]{4}", text)
        and not re.search(r"\d|\b(?:active|dates?|unknown|living|contemporary)\b", folded)
        and not (_ORIGIN_AND_ROLE_WORDS | PARTICLES).issuperset(folded.split())
        and folded.split()[0] not in words.GIVEN_NAMES
        and not (is_generation(text) or ALIAS.match(text.strip()) or is_title(text))
    )


def is_compound_role(text: str) -> bool:
    """Return whether `text` is a German role noun, which is capitalized like a name."""
    return bool(_COMPOUND_ROLE.fullmatch(fold_text(text)))


def split_uppercase_surname(name: str) -> list[str]:
    """Split "VAN GOGH Vincent" into the surname and given names. Other names give `[name]`."""
    name_words = name.split()
    surname = list(takewhile(lambda word: word.isupper() and "." not in word, name_words))
    given_names = name_words[len(surname) :]
    if not (surname and given_names and re.match(r"\w['’]?\w", given_names[0])):
        return [name]
    folded_surname, first_given_name = fold_text(" ".join(surname)), fold_text(given_names[0])
    if first_given_name.partition(" ")[0] in words.GIVEN_NAMES:
        is_surname = len(folded_surname) > 2 and bool(re.search("[aeiouy]", folded_surname))
    else:
        # Not initials ("JAD Ingres") or a given name: "CLAUDE Lorrain", "TIZIANO Vecellio",
        # "REMBRANDT Harmenszoon van Rijn".
        is_surname = bool(
            re.search(r"[^\W\d]{4}$", folded_surname)
            and folded_surname not in words.GIVEN_NAMES
            and not (folded_surname.endswith("o") and first_given_name.endswith(("o", "i")))
            and (given_names[-1] in PARTICLES or PARTICLES.isdisjoint(given_names))
        )
    is_inverted = (
        is_surname
        and given_names[0][0].isupper()
        and not (given_names[0].isupper() or is_generation(" ".join(given_names)))
        and not _NOTNAME.match(fold_text(name))
    )
    if len(given_names) > 1 and words.NOBLE_TITLE.fullmatch(fold_text(given_names[-1])):
        given_names.pop()
    return [" ".join(surname), " ".join(given_names)] if is_inverted else [name]


def is_title(text: str) -> bool:
    """Return whether `text` has only honorifics, post-nominal letters or a noble rank."""
    folded = fold_text(text)
    return bool(words.HONORIFIC.fullmatch(folded) or words.NOBLE_TITLE.fullmatch(folded)) or all(
        words.POST_NOMINAL.fullmatch(word) or words.HONORIFIC.fullmatch(word)
        for word in fold_text(text.replace(".", "")).split() or [""]
    )


def is_remark(text: str) -> bool:
    """Return whether `text` describes a maker (dates, role, nationality) without naming one."""
    folded = fold_text(text)
    prefix = _BEFORE_DATES.split(folded, maxsplit=1)[0].strip()
    return bool(
        not prefix
        or (prefix != folded and prefix in words.PLACES)
        or prefix in words.ARTIST_NOUNS
        or (is_qualifier(text) and folded not in words.GIVEN_NAMES)
        or is_generation(text)
        or words.HONORIFIC.fullmatch(folded)
        or parse_nationality(text)
    )


def is_person(name: str) -> bool:
    """Return whether `name` denotes one person. A notname ("Master of 1518") does."""
    folded = fold_text(name)
    if notname := _NOTNAME.match(folded):
        remainder = folded[notname.end() :]
        return not (_UNKNOWN.match(remainder) or remainder in words.ORIGINS)
    return not (
        words.NOT_A_PERSON.search(folded)
        or words.FIRM.search(folded)
        or "&" in name
        or folded in ("jr", "sr")
        or re.match(r"(?:no )?\d+\b", folded)
        or not re.search(r"[^\W\d]", folded)
        or _ORIGIN_AND_ROLE_WORDS.issuperset(re.sub(r" (?:master|meister)$", "", folded).split())
        or IDENTIFIER.fullmatch(name)
    )


def parse_nationality(biography: str) -> str | None:
    """Return the nationality at the start of a string such as "Dutch, Haarlem 1628–1682"."""
    prefix = re.split(r"[,;()\d]|\b(?:born|active|died)\b", biography.strip("( "), maxsplit=1)[0]
    nationality = " ".join(
        word for word in prefix.split() if fold_text(word) not in words.ARTIST_NOUNS
    )
    significant_words = set(fold_text(nationality).split()) - words.REGIONS
    return nationality if significant_words and significant_words <= words.NATIONALITIES else None
