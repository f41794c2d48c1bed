"""Classify rights statements: RightsStatements.org and Creative Commons URIs, and free text.

The patterns match `fold_text` output, so a URI is matched as a sequence of words.
"""

import re
from functools import lru_cache

from paragone.model.rights import Rights
from paragone.parsing.names import fold_text


def _compile_phrases(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(alternatives)})\b")


_PUBLIC_DOMAIN = _compile_phrases(
    r"public ?domain|cc ?0|cc ?zero|pdm?|nkc|noc us|no known (?:\w+ )?(?:copyright|restrictions?)",
    r"(?:no|out of|not in|not under|free of|without) copyright|copyright (?:free|expired)",
    r"(?:no|without) (?:\w+ )?restrictions?|unrestricted|not restricted|not copyrighted",
    r"gemeinfrei|(?:kein|frei von) urheberrecht\w*|domaine public|libre de droits?",
    r"dominio publico?|domini public|pubblico dominio|publiek domein|rechtenvrij",
    r"domena publiczna|volne dilo|kozkincs|falt i det fri|общественное достояние",
)
_LICENCE = _compile_phrases(
    r"creative ?commons|cc ?by\w*|noc nc|gfdl|odbl|ogl|etalab|licence ouverte|art libre",
    r"open (?:access|content|data|government|licen[cs]e)|free (?:art|to (?:re)?use)",
)
_PROHIBITION = _compile_phrases(
    r"inc (?:\w+ )*1 0|noc (?:cr|oklr)|(?:in|under) copyright|all rights reserved",
    r"restricted|embargo\w*|confidential|prohibited|(?:internal|private|research) (?:use|only)",
    r"(?:do not|don t|not for|not to be|no) (?:publi|reproduc|distribut|web|online)\w*",
    r"permission (?:is )?(?:required|needed)|other restrictions|contractual restrictions",
    r"(?:not|non|nicht|niet|pas|no) (?:\w+ ){0,3}(?:public ?domain|gemeinfrei|domaine public)",
    r"(?:not|no) (?:open access|cc ?0)|public ?domain (?:no|false)",
    r"rechte vorbehalten|geschutzt|droits reserves|sous droits|derechos reservados",
    r"diritti riservati|direitos reservados|rechten voorbehouden|beschermd|prawa zastrzezone",
)
_NEGATED_PROHIBITION = _compile_phrases(
    r"(?:not|no longer) (?:(?:in|under) copyright|restricted)|nicht (?:\w+ ){0,2}geschutzt"
)
_COPYRIGHT_CLAIM = _compile_phrases(
    r"copyright(?:ed)?|copr|urheberrecht\w*|auteursrecht\w*|droits? d auteur|derechos de autor",
    r"diritto d autore|adagp|dacs|bild kunst|vegap|siae|pictoright|sabam|prolitteris",
    r"artists rights society",
)
_COPYRIGHT_SIGN = re.compile(r"[©Ⓒⓒ]|\(c\)|&copy;", re.IGNORECASE)
_COPYRIGHT_NOTICE = re.compile(
    rf"{_COPYRIGHT_SIGN.pattern}|copyright|rights reserved", re.IGNORECASE
)
_PLACEHOLDER = re.compile(r"|n ?a|no|none|null|nan|false|0|unknown|unbekannt|inconnus?|onbekend")
_RIGHTS_HEADING = re.compile(
    r"right|licen[cszt]|lizenz|recht|droit|derecho|diritt|direito|prawa|restrict|embargo"
)


@lru_cache(maxsize=1 << 12)
def classify_rights(statement: str) -> Rights | None:
    """Return the status that `statement` expresses, or None if it is not recognised.

    A prohibition overrides a licence. A licence overrides a copyright notice, which only names
    the licensor.
    """
    text = fold_text(statement)
    has_copyright_sign = _COPYRIGHT_SIGN.search(statement) is not None
    if _PLACEHOLDER.fullmatch(text) and not has_copyright_sign:
        return Rights.UNSTATED
    if _PROHIBITION.search(_NEGATED_PROHIBITION.sub("", text)):
        return Rights.RESTRICTED
    remainder, public_domain_count = _PUBLIC_DOMAIN.subn("", text)
    if _LICENCE.search(text):
        is_dedication = public_domain_count and not re.search(r"\b(?:cc ?|licenses )by", text)
        return Rights.PUBLIC_DOMAIN if is_dedication else Rights.LICENSED
    if has_copyright_sign or _COPYRIGHT_CLAIM.search(remainder):
        return Rights.RESTRICTED
    return Rights.PUBLIC_DOMAIN if public_domain_count else None


def has_copyright_notice(text: str) -> bool:
    return _COPYRIGHT_NOTICE.search(text) is not None


@lru_cache(maxsize=1 << 10)
def is_rights_heading(heading: str) -> bool:
    return _RIGHTS_HEADING.search(fold_text(heading)) is not None
