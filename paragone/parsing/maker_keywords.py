"""Patterns and word sets that classify the words around a name. All match folded text."""

import re
from collections.abc import Iterable

from paragone.parsing.maker_vocabulary import get_word_set, list_terms
from paragone.parsing.names import fold_text


def get_folded_terms(*categories: str, language: str | None = None) -> frozenset[str]:
    return frozenset(map(fold_text, list_terms(*categories, language=language)))


def build_alternation(terms: Iterable[str]) -> str:
    """Return a regex group that matches the longest of the folded `terms`, or nothing if empty."""
    return f"(?:{'|'.join(sorted(terms, key=lambda term: (-len(term), term))) or '(?!)'})"


NATIONALITIES = get_word_set("nationalities")
PLACES = get_word_set("places")
REGIONS = get_word_set("regions")
GIVEN_NAMES = get_word_set("given_names")
ORIGINS = NATIONALITIES | get_folded_terms("origins")
ARTIST_NOUNS = get_folded_terms("artist")
FUNCTION_WORDS = get_folded_terms("connectors", "fillers")

NOT_A_PERSON = re.compile(
    rf"\b{build_alternation(get_folded_terms('anonymous'))}\b"
    r"|^(?:n a|na|n n|nn|none|null|nan|master|other|own work)$|\b\d{2,4} (?:talet|tallet)\b"
)
FIRM = re.compile(
    r"\b(?:company|compagnie|and co|ltd|inc|gmbh|llc|cie|corporation|works|factory|manufactory"
    r"|manufacture|\w*manufaktur|manifattura|\w*fabri(?:k|ek|que|ca)|pottery|press|imprimerie"
    r"|imprenta|calcografia|establecimiento|laboratorio|\w*studios?|workshops?|atelier|architects"
    r"|associates|partners|group|collective|project|society|convent|\w*muse(?:um|ums|et)|musees?"
    r"|muse[ou]|muzeum|galler(?:y|ies|ia)|galerie|kunsthalle|pina[ck]ote[ck]a|pinakothek|library"
    r"|bibliothe(?:k|que)|foundation|fondation|stiftung|institut(?:e|ion)?|university|college"
    r"|academy|association|club|editions|verlag|wikimedia|and sons?"
    r"|and brothers?|cent(?:er|re) for|class of|bros|family|famille"
    rf"|{build_alternation(get_word_set('groups'))})\b"
    r"|\w co$|\w \w+ (?:party|league|council|front|guild)$"
)
_ASSISTANT = build_alternation(
    get_folded_terms("workshop", "circle", "follower")
    | {"collaborator", "collaborators", "others", "altri", "otros"}
)
ASSISTANTS = re.compile(
    rf"(?:(?:{build_alternation(FUNCTION_WORDS)}|possibly) )?{_ASSISTANT}(?: assistants?)?"
)
HONORIFIC = re.compile(
    r"sir|dame|lord|lady|baron|rev|reverend|monsieur|madame|mme|mlle|maestro|mrs?|mr and mrs|miss"
    r"|dr|prof|professor"
)
POST_NOMINAL = re.compile(
    r"bt|esq|om|ch|p?ra|ara|[cdkmo]be|p?rsa|arsa|p?rws|arws|rba|rha|rca|frs|fsa|phd|md"
)
"""Matches the letters of a title or membership after a name, without spaces."""
NOBLE_TITLE = re.compile(
    r"(?:\d+(?:st|nd|rd|th) )?(?:lord|lady|baron(?:ess|ne|et)?|count(?:ess)?|viscount(?:ess)?"
    r"|earl of|duke of|duchess|(?:king|queen|emperor|empress|prince(?:ss)?) of"
    r"|marqu(?:is|ise|ess|es)|marchese|(?:vi)?comte(?:sse)?|conte|conde"
    r"|duc|chevalier|cavaliere?|graf(?:in)?|freiherr|ritter von|edler|friherre|greve|jonkheer)\b"
)
