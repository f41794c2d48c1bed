"""Split a list of makers. A comma or "and" can also occur inside one name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from paragone.parsing import maker_keywords as words
from paragone.parsing.maker_phrases import (
    ALIAS,
    BEFORE_LIFE_DATES,
    BRACKETS,
    COMMA,
    LABEL,
    OUTSIDE_BRACKETS,
    is_generation,
    is_lowercase_note,
    is_person,
    is_qualifier,
    is_remark,
    is_title,
    parse_nationality,
    split_label,
    split_qualifier,
)
from paragone.parsing.names import PARTICLES, fold_text, split_generation

_HAN = "[\u3400-\u9fff]"
_MAKER_SEPARATOR = re.compile(
    rf"(?:[|;\n\t$§¦•、；／]| [/+] | // |(?<=[a-z]{{2}})/(?=[A-Z])|(?<={_HAN})[，/](?={_HAN})"
    rf"|(?<=[a-z]) (?=(?:after|d['’]après|nach|naar|efter) [A-Z])|,(?= {LABEL})){OUTSIDE_BRACKETS}"
)
_CONJUNCTION = re.compile(
    rf"\s(and|&|or|with|et|und|ou|oder|and/or|och|og|eller|en|и|или)\s{OUTSIDE_BRACKETS}"
)
_ALTERNATIVES = frozenset({"or", "ou", "oder", "and/or", "eller", "или"})
_SHORT_CONJUNCTION = re.compile(rf",?\s([yeio])\s{OUTSIDE_BRACKETS}")
_PATRONYMIC = re.compile(r"\w{2}(?:sz|szn|szoon|[oe]vit?ch|[oe]vna|вич|вна)$")


class MakerGroup(NamedTuple):
    """Makers joined by "and" or "or". A qualifier before the first applies to all members."""

    members: list[str]
    is_uncertain: bool = False
    label: str = ""
    """The text before a colon, such as "Artist"."""


def split_maker_groups(line: str) -> Iterator[MakerGroup]:
    if list_literal := re.fullmatch(r"""\[['"](.*)['"]\]""", line.strip()):
        line = re.sub(r"""['"], ?['"]""", "|", list_literal[1])
    parts: list[str] = []
    for part in _MAKER_SEPARATOR.split(line):
        if not part.strip():
            continue
        if parts and is_remark(part) and not words.ASSISTANTS.fullmatch(fold_text(part)):
            parts[-1] += f" ({part.strip('() ')})"
        elif parts and _is_incomplete_name(parts[-1]):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    for label, text in map(split_label, parts):
        text = _SHORT_CONJUNCTION.sub(_translate_conjunction, re.sub("[，,]+", ",", text))
        for group_text in _split_at_commas(text):
            yield _parse_group(group_text)._replace(label=label)


def is_name_suffix(previous_text: str, segment: str) -> bool:
    """Return whether `segment`, after a comma, is a title or a place and not given names."""
    folded = fold_text(segment)
    if _count_name_words(previous_text) < 2:
        # "Smith, R.A." has initials.
        return is_title(segment) and "." not in segment.strip(". ")
    return bool(
        is_title(segment)
        or (
            _has_given_name(previous_text)
            and (words.NOBLE_TITLE.match(folded) or folded in words.PLACES)
        )
        or ("," in previous_text and re.match(r"\s*(?:il|lo|el|le) [A-Z]\w+\s*$", segment))
    ) and not is_generation(segment)


def _translate_conjunction(match: re.Match[str]) -> str:
    """Return " and " or " or " if `match` joins makers, and not surnames ("Goya y Lucientes")."""
    before, after = match.string[: match.start()], BRACKETS.sub("", match.string[match.end() :])
    next_words = fold_text(after.partition(",")[0]).split() or [""]
    starts_with_given_name = next_words[0] in words.GIVEN_NAMES or re.match(r"[A-Z]\.", after)
    is_conjunction = (
        words.ASSISTANTS.fullmatch(fold_text(after))
        or (starts_with_given_name and len(next_words) > 1)
        or ("," in before and ("," in after or starts_with_given_name))
    )
    return (" or " if match[1] == "o" else " and ") if is_conjunction else match[0]


def _count_name_words(text: str) -> int:
    return sum(word not in PARTICLES for word in _split_name_words(BRACKETS.sub("", text)))


def _split_name_words(text: str) -> list[str]:
    """Return the folded words of `text`, without "the Elder". A hyphenated name is one word."""
    return split_generation(fold_text(re.sub(r"(?<=\w)[-'’](?=\w)", "", text)))[0].split()


def _has_given_name(text: str) -> bool:
    """Return whether `text` is a complete name: inverted, or led by a given name or an initial."""
    first_word = next(iter(fold_text(split_qualifier(text)[1]).split()), "")
    return bool(
        COMMA.search(text)
        or first_word in words.GIVEN_NAMES
        or first_word in ("sir", "dame")
        or re.match(r"\s*[A-Z]\.", text)
    )


def _is_incomplete_name(text: str) -> bool:
    """Return whether a name must follow `text`, as when a cell is wrapped over two lines."""
    return is_qualifier(text) or fold_text(text) in words.GIVEN_NAMES or text.rstrip().endswith(":")


def _split_at_commas(text: str) -> list[str]:
    if _is_partnership(text):
        return [text]
    segments = COMMA.split(text)
    # An odd number of surnames cannot be (surname, given name) pairs: "Monet, Manet, Degas".
    if len(segments) % 2 and all(map(_is_single_surname, segments)):
        return segments
    surnames = re.split(r",? and |,", text)
    if len(surnames) > 2 and " and " in segments[-1] and all(map(_is_single_surname, surnames)):
        return surnames
    groups: list[list[str]] = []
    for segment in segments:
        if groups and _is_continuation(groups[-1], segment):
            groups[-1].append(segment)
        else:
            groups.append([re.sub(r"^\s*(?:and|&|with)\s", "", segment)])
    return [",".join(segments) for segments in groups]


def _is_partnership(text: str) -> bool:
    """Return whether `text` is surnames joined by "&", as in "Link, Weber & Bowers"."""
    partners = re.split(r",? ?& ?|,", text)
    return (
        text.count("&") == 1
        and "," not in text.partition("&")[2]
        and all(map(_is_single_surname, partners))
    )


def _is_single_surname(segment: str) -> bool:
    folded = fold_text(segment)
    return (
        len(segment.split()) == 1
        and not (is_remark(segment) or is_title(segment) or segment.islower())
        and not (folded in PARTICLES or folded in words.GIVEN_NAMES)
    )


def _is_continuation(segments: list[str], segment: str) -> bool:
    """Return whether `segment`, which follows a comma, belongs to the maker in `segments`."""
    unbracketed = BRACKETS.sub("", segment).strip()
    folded, previous_text = fold_text(unbracketed), ",".join(segments)
    if (
        is_remark(unbracketed)
        or any(map(ALIAS.fullmatch, [unbracketed, *re.findall(r"\((dite?)\)", segment)]))
        or folded in ("inc", "ltd", "the", "architects", "publishers")
        or (unbracketed.startswith("of ") and len(segments) > 1)  # "Dalby, David, of York"
        or PARTICLES.issuperset(folded.split())
        or folded.endswith(" of")  # "Copenhagen 4223, Painter of"
        or is_name_suffix(previous_text, unbracketed)
        or (is_lowercase_note(unbracketed) and not previous_text.islower())
    ):
        return True
    if re.fullmatch("[A-Z]{2}", unbracketed) or (
        folded in words.PLACES and not is_person(segments[0])
    ):
        return True  # The location of a firm.
    if split_qualifier(unbracketed)[0] or re.match(r"(?:and|&)\s", unbracketed):
        return False
    if len(segments) > 1:
        if words.NOT_A_PERSON.search(fold_text(segments[0])) and not (
            _has_given_name(unbracketed) or re.search(r"[\d(]", previous_text + segment)
        ):
            return True  # The region in "unknown Indian, Mathura, Uttar Pradesh".
        segments = COMMA.split(_CONJUNCTION.split(previous_text)[-1])
    name_segments = segments[:1] + [
        other
        for other in segments[1:]
        if not (ALIAS.match(other.strip()) or is_generation(other) or is_title(other))
    ]
    if len(name_segments) != 1 or _ends_with_remark(name_segments[0]):
        # Before the dates, `segment` is a birthplace; after them, it is the next maker.
        return is_remark(segments[-1]) and not (
            is_generation(segments[-1]) or re.search(r"\d", "".join(segments))
        )
    return _is_inverted_name(
        split_qualifier(BRACKETS.sub("", name_segments[0]))[1],
        ALIAS.sub("", BEFORE_LIFE_DATES.split(_CONJUNCTION.split(unbracketed)[0])[0]),
    )


def _ends_with_remark(text: str) -> bool:
    """Return whether brackets close the name in `text`. Those in "Taylor (I), Isaac" do not."""
    return any(
        not is_generation(remark) and (is_remark(remark) or _count_name_words(text) > 1)
        for remark in BRACKETS.findall(text)
    )


def _is_inverted_name(first: str, second: str) -> bool:
    """Return whether `first` and `second` are one surname and given names, not two people."""
    surname, given_names = _split_name_words(first), _split_name_words(second)
    if not (surname and given_names):
        return len(given_names) < 2
    if words.FIRM.search(fold_text(first)):
        return len(given_names) < 2
    if _count_name_words(first) < 2 or _is_uppercase_surname(first, second):
        return True
    last_word = given_names[-1]
    if len(last_word) == 1 or last_word in PARTICLES:
        return len(surname[-1]) > 1  # Not "Monet C., Degas E.".
    ends_with_given_name = fold_text(second).split()[-1] in words.GIVEN_NAMES or (
        last_word in words.GIVEN_NAMES
    )
    if _has_given_name(first):
        # "Salvador Carmona, Juan Antonio" has a surname that is also a given name.
        return words.GIVEN_NAMES.issuperset(fold_text(second).split())
    return bool(
        len(given_names) == 1
        or ends_with_given_name
        or _PATRONYMIC.search(last_word)
        or "y" in surname
        or (surname[0] in PARTICLES and PARTICLES.isdisjoint(given_names))
    )


def _is_uppercase_surname(first: str, second: str) -> bool:
    """Return whether capitals mark the surname, as in "DIAZ DE LA PEÑA, Narcisse Virgile"."""
    surname_words = [word for word in first.split() if word.lower() not in PARTICLES]
    return "".join(surname_words).isupper() and not re.search(r"[A-Z]{4}", second)


def _parse_group(text: str) -> MakerGroup:
    segments = _CONJUNCTION.split(text)
    members, is_uncertain = segments[::2], not _ALTERNATIVES.isdisjoint(segments[1::2])
    if len(members) == 1:
        return MakerGroup(members)
    if words.ASSISTANTS.fullmatch(fold_text(BRACKETS.sub("", members[-1]))):
        remarks = "".join(f" ({remark})" for remark in BRACKETS.findall(members.pop()))
        members[-1] += remarks
    elif _is_single_name(text, members):
        return MakerGroup([text])
    elif fold_text(members[0]) in words.GIVEN_NAMES:
        # "Jan and Hubert van Eyck" share the surname.
        members[0] += " " + BRACKETS.sub("", members[1]).strip().partition(" ")[2]
    elif COMMA.search(members[0]) and _is_given_name(members[1]):
        # So do "Eyck, Jan van and Hubert" and "Eyck, Jan and Hubert van".
        particles = [word for word in " ".join(members[:2]).split()[1:] if word in PARTICLES]
        surname = " ".join([*dict.fromkeys(particles), COMMA.split(members[0])[0]])
        members[:2] = [
            " ".join([*(word for word in given.split() if word not in particles), surname])
            for given in (members[0].partition(",")[2], members[1])
        ]
    return MakerGroup(members, is_uncertain)


def _is_given_name(text: str) -> bool:
    """Return whether `text` is one given name, with or without particles."""
    return " ".join(w for w in fold_text(text).split() if w not in PARTICLES) in words.GIVEN_NAMES


def _is_single_name(text: str, members: list[str]) -> bool:
    folded = fold_text(split_qualifier(text)[1].replace("&", " and "))
    return bool(
        words.FIRM.search(folded)
        or _is_partnership(text)
        or parse_nationality(members[0])
        or is_qualifier(members[0])
        or ("&" in text and all(len(member.split()) == 1 for member in members))
        or (
            re.match(r"(?:master|meister|maitre|meester) ", folded)
            and folded.split()[0] not in fold_text(members[-1])
        )
        or (is_remark(COMMA.split(members[0])[-1]) and is_remark(members[1]))
    )
