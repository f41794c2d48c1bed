"""Tokenize dates in the common catalog languages.

`tokenize_date` keeps numbers and the keywords that modify them. It drops days and months, since
only years are stored, and "circa", which does not quantify the uncertainty.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from paragone.parsing.east_asian_dates import parse_numeral
from paragone.parsing.names import strip_accents

_MONTH = (
    r"(?:jan(?:uary?|uari|vier)?|feb(?:ruary?|ruari|rero|braio)?|fevrier|mar(?:ch|s|z|zo)?|maart"
    r"|apr(?:il|ile)?|a[bv]ril|ma[iy]|mei|mayo|maggio|jun[ei]?|juin|junio|giugno|jul[iy]?|juillet"
    r"|julio|luglio|aug(?:ust|ustus)?|aout|agosto|se[pt]t(?:i?emb(?:er|re))?|sep|enero|gennaio"
    r"|o[ckt]t(?:[ou]b(?:er|re))?|nov(?:i?emb(?:er|re))?|d[ei][cz](?:i?emb(?:er|re))?)\b\.?"
)
_DAYS = r"\d\d?(?:st|nd|rd|th|er|\.)?(?: ?- ?\d\d?(?:st|nd|rd|th|\.)?)?"
_ORDINALS = (
    "first|premiere?|erste[ns]?|prim[ao]|primera?|eerste",
    "second[aeo]?|deuxieme|zweite[ns]?|segund[ao]|tweede",
    "third|troisieme|dritte[ns]?|terz[ao]|tercer|derde",
    "fourth|quatrieme|vierte[ns]?|vierde",
    *("fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
    *(f"{stem}teenth" for stem in ("thir", "four", "fif", "six", "seven", "eigh", "nine")),
    "twentieth",
)
_ITALIAN_CENTURIES = ("due", "tre", "quattro", "cinque", "sei", "sette", "otto", "nove")
_DIVISIONS = {
    2: "half|moitie|halfte|meta|mitad|helft|половина",
    3: "third|tiers|drittel|tercio|треть",
    4: "quarter|quart|viertel|quarto|cuarto|kwart|четверть",
}
_ORDINAL_ENDING = r"st|nd|rd|th|eme|ere?|ste|de|e|o|a"

_Rewrite = tuple[str, str | Callable[[re.Match[str]], str]]
_REWRITES: list[_Rewrite] = [
    (r"[\u2010-\u2015\u2212〜]|(?<=\d) ?~ ?(?=\d)", "-"),
    # A dash typed as several hyphens, which is not a minus sign unless the first year has one.
    (r"(?<![\d-])(\d{3,4}) ?-{2,3} ?(?=\d)", r"\1-"),
    (r"\b(?:(earl)ier|later) (?=\d\d?th cent)", lambda match: "early " if match[1] else "late "),
    # Typewriters and OCR give letters for digits: l860s, 19O5.
    (r"\b[li](?=\d[0-9o]{2}(?!\w{2}|\d))|\bl(?=\dth\b)", "1"),
    (r"(?<=\b[12]\d)o[0-9o]|(?<=\b[12]\d\d)o\b", lambda match: match[0].replace("o", "0")),
    (r"[一二三四五六七八九十]+(?=世[纪紀])", lambda match: str(parse_numeral(match[0]))),
    # Years formatted as numbers by a spreadsheet: 1889.0, 1,889 and 1.889E+03.
    (r"^(-?\d{1,4})[.,]0+$", r"\1"),
    (r"(?<![\d.,])(\d)[,.' ](\d{3})(?:[.,]0+)?(?!\d|e\+)", r"\1\2"),
    (r"^\d[.,]\d+e\+?0*3$", lambda match: f"{float(match[0].replace(',', '.')):.0f}"),
    (r"[\d.,]+ ?[x×] ?[\d.,]+ ?(?:[cm]m|in)\b", " "),
    # Remove times of day, then days and months.
    (r"[t ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|[+-]\d\d:?\d\d)?", " "),
    (r"(?<!\d)(\d{4})([-/.])[01]?\d\2[0-3]?\d(?!\d)", r"\1"),
    (r"(?<![\d/.])[0-3]?\d([-/.]) ?[0-3]?\d\1 ?(\d{4})", r"\2"),
    (r"(?<![\d/.-])[01]?\d[/.](\d{4})", r"\1"),
    (r"^(\d{4})[01]\d[0-3]\d$", r"\1"),
    (r"(?<!\d)\d\d? ?[月日월일]", " "),
    (rf"(?<!\d){_DAYS}[ -]?(?:de |of )?{_MONTH}-?", " "),
    (rf"\b{_MONTH}(?:-(?=\d)| ?{_DAYS}(?!\d),?)", " "),
    # Remove a Hijri year when the year AD is also given.
    (r"\ba\.? ?h\b\.? ?\d+(?:[-/]\d+)?(?=\D+\d)|\b\d+(?:-\d+)? ?a\.? ?h\b\.?(?=\D+\d)", " "),
    (r"(?<=\d)\W+a\.? ?h\b\.? ?\d+(?:[-/]\d+)?|(?<=\d) ?[/(] ?\d+(?:-\d+)? ?a\.? ?h\b", " "),
    # Unspecified digits in library and EDTF notation: 18XX, 188-?
    (r"\b(1\d|20)(?:xx|uu|\?\?|--)(?!\w)", lambda match: f"{int(match[1]) + 1}th century"),
    (r"\b(1\d\d|20\d)(?:[xu?]|-(?=\??\]|\??$))(?!\w)", r"\g<1>0-\g<1>9"),
    (
        rf"\b({'|'.join(_ITALIAN_CENTURIES)})cento\b",
        lambda match: f"{_ITALIAN_CENTURIES.index(match[1]) + 13}th century",
    ),
    (r"(?<!\d)(\d\d)(\d0s?-)(\d0s)", r"\1\2\1\3"),
    (r"^(1\d|20) ?c\.?$", r"\1th century"),
    (r"\btwenty.first\b", "21st"),
    (
        rf"\b(?:{'|'.join(f'({words})' for words in _ORDINALS)})\b",
        lambda match: f"{match.lastindex}th",
    ),
    (r"\b(?:annees|anni|anos|jaren|decada de) (\d{3}0)", r"\1s"),
    (r"\b(?:s\.|sec\.?) ?(?=[ivx]+\b)|\bc(?=(?:1\d|20)\b(?!\d))", "century "),
    (r"(?<=[a-z]{2})(?<!th)(?<!st)(?<!nd)(?<!rd)(?<!bc)(?<!ce)-(?=[a-z])|(?<=mid)-", " "),
]
_COMPILED_REWRITES = [(re.compile(pattern), rewrite) for pattern, rewrite in _REWRITES]

_KEYWORD_PATTERNS = {
    "bc": r"b\.? ?c\b\.?(?: ?e\b)?|bce|v\.? ?chr|av(?:ant|\.)? ?j\W*c|a\.? ?c\b|до н\W*э",
    "ad": r"a\.? ?d\b|c\.? ?e\b|n\.? ?chr|ap(?:res|r?\.)? ?j\W*c|d\. ?c\b",
    "hijra": r"a\.? ?h\b",
    "century": r"centur(?:y|ies)|cent|siecles?|jahrhunderts?|jh|secol[oi]|siglos?|seculo|eeuw"
    r"|век[аеов]*|вв?|wieku?|(?:(?<=th )|(?<=th))c(?!\W*\d)",
    "millennium": r"millenn?ium|millenaire|jahrtausends?",
    "early": r"early|beginning|debut|anfang|fruhe[ns]?|inizio?|principios|begin|начало",
    "mid": r"mid|middle|milieu|mitte|meta|mediados|midden|середина",
    "late": r"late|end|fin|ende|spate[ns]?|fine|finales|eind|конец",
    "before": r"not after|before|by|earlier|ante|avant|vor|prima del|antes|voor|до",
    "after": r"not before|after|later|post|apres|nach|dopo|despues|na|после",
    "born": r"born|b(?=\.? ?\d)|bapti[sz]ed|nee?|geb(?:oren)?|nat[ao]|nacid[ao]|род",
    "died": r"died|d(?=\.? ?\d)|buried|morte?|gest(?:orben)?|morto|muert[ao]|overleden|ум",
    "active": r"active|act|fl|flourished|floruit|exhibited|documented|actif|tatig|attiv[ao]"
    r"|activ[ao]|werkzaam|werkzame",
    "to": r"to|until|bis|tot",
    "or": r"or|and|ou|oder|und|et|of(?= \d+\b)",
}
_TOKEN = re.compile(
    "|".join(
        [
            *(
                rf"\b(?P<in{parts}>(?:[1-4](?:{_ORDINAL_ENDING}|\.|-?я)?|last|dernier|letztes"
                rf"|ultimo|laatste)\W*(?:{words}{'|(?<= )3th' * (parts == 3)}))\b"
                for parts, words in _DIVISIONS.items()
            ),
            r"(?<!\d)(?P<decade>\d{2,3}0)(?:['’]?s\b|er\b|-?tal|-?е\b|-х\b| ?年代)",
            rf"(?<!\d)(?P<ordinal>\d\d?)(?:{_ORDINAL_ENDING})(?=c?\b)",
            r"(?P<number>\d+)",
            *(
                rf"(?<![^\W\d])(?P<{kind}>{words})(?![^\W\d])"
                for kind, words in _KEYWORD_PATTERNS.items()
            ),
            r"\b(?P<roman>(?=[ivx])x{0,2}(?:ix|iv|v?i{0,3}))(?:e|eme|er)?\b(?<=\w)",
            r"(?P<minus>(?:^|(?<=[-/(] )|(?<=[-/(])|(?<=to )|(?<=c\. ))-(?=\d))",
            r"(?P<sign>[-/*†]|世[纪紀]|세기|公元前|紀元前)",
        ]
    )
)
_KIND_BY_SYMBOL = {
    "-": "to",
    "/": "or",
    "*": "born",
    "†": "died",
    "公元前": "minus",
    "紀元前": "minus",
}


class Token(NamedTuple):
    kind: str
    text: str


def tokenize_date(date: str) -> Iterator[Token]:
    text = " ".join(strip_accents(date).split())
    for pattern, rewrite in _COMPILED_REWRITES:
        text = pattern.sub(rewrite, text)
    for match in _TOKEN.finditer(text):
        kind = str(match.lastgroup)
        yield Token(
            _KIND_BY_SYMBOL.get(match[0], "century") if kind == "sign" else kind, match[kind]
        )
