"""Determine which directory in each image's path names its artist."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from paragone.model.records import Attribution, Maker
from paragone.parsing.maker_keywords import ARTIST_NOUNS, GIVEN_NAMES, REGIONS
from paragone.parsing.maker_vocabulary import get_word_set
from paragone.parsing.makers import parse_maker
from paragone.parsing.names import build_name_key, capitalize_name, fold_text, make_word_set

# A directory whose name contains one of these words is not treated as an artist.
GENERIC_WORDS = make_word_set(
    """album all archive art artwork artworks assets back backup batch best bilder box camera
    catalog catalogue collection collections color colour copies copy crop cropped crops data
    dataset dcim desktop detail details digital documents done download downloads draft drawing
    drawings dsc dscn edited exhibition export exports extra favorites favourites figure file files
    final floor folder fotos front full gallery gemalde hi high hires holiday icons image imagenes
    images img imgs import inbox incoming input item items jpeg jpg jpgs landscape landscapes large
    left life loan loans low lowres main masters media medium misc miscellaneous mixed more new
    object oil oils old original originals others output painting paintings part photo photographs
    photos pic pics picture pictures png portrait portraits preview previews print prints private
    processed public raw recto reference res resized right room sample samples scan scanned scans
    screenshot screenshots seascapes selected selection series set shelf sketches slides small
    sorted source storage stuff sub subfolder temp test tests thumbnails thumbs tif tiff tmp todo
    top train training trip unsorted untitled upload uploads vacation val valid validation verso
    watercolors watercolours web wikiart wing work"""
)
_CALENDAR_WORDS = make_word_set(
    "january february march april may june july august september october november december "
    "spring summer autumn fall winter"
)
STYLE_PATTERN = re.compile(
    r"\b(?:\w+ism(?:e|us|o)?|baroque|rococo|renaissance|gothic|ukiyo e|abstract|modern"
    r"|contemporary|medieval|art (?:nouveau|deco)|(?:pop|op|naive) art|color field)\b"
)
_GENERIC_SURNAMES = make_word_set("back best box large low main masters more new small wing")
"""The generic words that are also surnames."""
_MUSEUMS = get_word_set("museums")
_MUSEUM_LEVEL_PATTERN = re.compile(
    r"(?:by )?(?:muse(?:ums?|es?|en|os?|i|a|er|us)|muzea|музеи|institutions?|venues?)"
)
_COLLECTION_PATTERN = re.compile(
    r"sammlung(?:en)?|colecci?on(?:es)?|collezion[ei]|collecties?|samling(?:ar|er)?|коллекции"
)

_Parts = tuple[str, ...]
"""The components of a directory's path, relative to the source."""


def infer_directory_artists(
    directories: set[_Parts], known_artists: dict[str, Maker]
) -> dict[_Parts, Maker]:
    """Map each of `directories` to the artist named in its path.

    Prefer one of `known_artists`, which is keyed by name key. Otherwise use the outermost component
    where at least half of the sibling directories parse as artist names.
    """
    child_names: dict[_Parts, set[str]] = defaultdict(set)
    for parts in directories:
        for depth, name in enumerate(parts):
            child_names[parts[:depth]].add(name)
    children = {
        parent: _parse_siblings(names, known_artists) for parent, names in child_names.items()
    }
    artist_parents = {
        parent
        for parent, makers in children.items()
        if _is_majority([bool(maker) for maker in makers.values()])
        and not _has_artists_one_level_down(parent, children)
    }
    artists = {}
    for parts in directories:
        ancestors = [
            (parts[:depth], maker)
            for depth, name in enumerate(parts)
            if (maker := children[parts[:depth]][name])
        ]
        known = [maker for _, maker in ancestors if build_name_key(maker.name) in known_artists]
        inferred = [maker for parent, maker in ancestors if parent in artist_parents]
        if candidates := known or inferred:
            artists[parts] = candidates[0]
    return artists


def parse_directory_artist(
    name: str, known_artists: dict[str, Maker], *, has_artist_siblings: bool = False
) -> Maker | None:
    """Return the artist that the directory `name` denotes, if it does."""
    maker = parse_maker(normalize_separators(name))
    if maker is None:
        return None
    role_words = fold_text(maker.unrecognised_role or "").split()
    is_generic_note = role_words and GENERIC_WORDS.issuperset(role_words)  # "Monet (scans)"
    if is_generic_note and maker.attribution is Attribution.ASSOCIATED:
        maker = replace(maker, attribution=Attribution.BY, unrecognised_role=None)
    if maker.died is None:
        # A single year after a name, as in "Monet 1890", dates the paintings and not the artist.
        maker = replace(maker, born=None, active_from=None, active_to=None)
    if artist := known_artists.get(build_name_key(maker.name)):
        return replace(maker, name=artist.name)
    folded = fold_text(maker.name)
    *first_words, last_word = words = folded.split()
    is_surname = last_word in _GENERIC_SURNAMES and (
        _is_full_name(maker)
        or (has_artist_siblings and first_words and REGIONS.isdisjoint(first_words))
    )
    if (
        not maker.is_person
        or (len(folded) < 3 and folded.isascii())
        or re.search(r"\d", folded)
        or STYLE_PATTERN.search(folded)
        or not GENERIC_WORDS.isdisjoint(first_words if is_surname else words)
        or _CALENDAR_WORDS.issuperset(words)
        or _MUSEUM_LEVEL_PATTERN.fullmatch(folded)
        or _COLLECTION_PATTERN.fullmatch(folded)
        or (not _MUSEUMS.isdisjoint(words) and not _is_full_name(maker))
    ):
        return None
    return replace(maker, name=capitalize_name(maker.name))


def normalize_separators(name: str) -> str:
    """Replace underscores with spaces, and also hyphens if `name` is a lowercase slug."""
    name = unicodedata.normalize("NFC", name)
    if name.islower() and " " not in name:
        name = re.sub(r"(?<!\d{4})-|-(?!\d\d)", " ", name)
    return " ".join(name.replace("_", " ").split())


def _parse_siblings(names: set[str], known_artists: dict[str, Maker]) -> dict[str, Maker | None]:
    makers = {name: parse_directory_artist(name, known_artists) for name in names}
    has_artist_siblings = _is_majority([bool(maker) for maker in makers.values()])
    return {
        name: maker
        or parse_directory_artist(name, known_artists, has_artist_siblings=has_artist_siblings)
        for name, maker in makers.items()
    }


def _has_artists_one_level_down(
    parent: _Parts, children: dict[_Parts, dict[str, Maker | None]]
) -> bool:
    """Return whether the directories in `parent` only group artists, as museums or cities do."""
    parent_name = fold_text(parent[-1]) if parent else ""
    if parent_name.removesuffix("s") in ARTIST_NOUNS:
        return False
    if any(map(_is_full_name, children[parent].values())):
        return False
    grandchildren = [
        maker for name in children[parent] for maker in children.get((*parent, name), {}).values()
    ]
    is_artist = bool if _MUSEUM_LEVEL_PATTERN.fullmatch(parent_name) else _is_full_name
    return _is_majority([is_artist(maker) for maker in grandchildren])


def _is_full_name(maker: Maker | None) -> bool:
    """Return whether `maker` has life dates, or a known given name followed by a surname."""
    if maker is None:
        return False
    first_word, *other_words = fold_text(maker.name).split()
    return maker.died is not None or (first_word in GIVEN_NAMES and bool(other_words))


def _is_majority(votes: Collection[bool]) -> bool:
    """Return whether at least half of `votes`, and at least one, are true."""
    return 2 * sum(votes) >= max(len(votes), 1)
