import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone.parsing.dates import (
    MAX_YEAR,
    OPEN_RANGE_YEARS,
    LifeDates,
    parse_life_dates,
    parse_year,
    parse_years,
)

WORDS = "1503 06 17th XVII 1880s c. B.C. A.D. A.H. century late half 2nd - / or after born active ,"
date_like_texts = st.lists(st.sampled_from([*WORDS.split(), " ", "0", "²", "٣"])).map("".join)


@pytest.mark.parametrize(
    ("years", "spellings"),
    [
        ((1889, 1889), "c. 1889|ca1889|?1889|um 1889|[1889]|1889 г.|１８８９|1889, cast 1925"),
        ((1889, 1889), "1889-06-03|1889-06|1889-06-03T10:00:00+02:00|03/06/1889|3.6.1889"),
        ((1889, 1889), "3 June 1889|June 3, 1889|3-Jun-1889|1–3 juin 1889|1889年6月3日|18890603"),
        ((1889, 1889), "1889.0|1,889|1.889E+03|published 1889|1889, 120 x 80 cm|1889 (Meiji 22)"),
        ((1503, 1506), "c. 1503–06|1503-6|1503/1506|between 1503 and 1506|1503 or 06"),
        ((1899, 1901), "1899–01|1899-1901|May 1899 - June 1901|1899-06-03/1901-02-01"),
        ((1880, 1889), "1880s|1880's|1880er Jahre|années 1880|188-?|188X|19th century (1880s)"),
        ((1880, 1899), "1880s–90s|1880s-1890s"),
        ((1600, 1699), "17th century|17th c.|XVIIe siècle|siglo XVII|17. Jahrhundert|17世纪|16XX"),
        ((1600, 1699), "seventeenth-century|Seicento|XVII век|17de eeuw|1600s|C17"),
        (
            (1600, 1649),
            "first half of the 17th century|1. Hälfte 17. Jh.|1ère moitié du 17e siècle",
        ),
        ((1267, 1299), "late 13th century|last third of the 13th century|fin du XIIIe siècle"),
        ((1467, 1532), "late 15th–early 16th century"),
        ((-450, -400), "ca. 450–400 B.C.|450-400 BCE|450–400 v. Chr.|450-400 av. J.-C.|-450/-400"),
        ((-400, -301), "4th century B.C."),
        ((-27, 14), "27 B.C.–A.D. 14"),
        ((1524, 1525), "A.H. 931/A.D. 1524–25|1524–25 (931 AH)"),
        ((1592, 1592), "A.H. 1000"),
        ((1870, 1880), "before 1880|1880 or earlier|not after 1880"),
        ((1595, 1605), "after 1595|nach 1595"),
        ((None, None), "|n.d.|date not known|0|9999|18th Dynasty|6/3/89|Jun-05|45123"),
    ],
)
def test_catalog_dates_parse_to_year_ranges(years, spellings):
    assert {text: parse_years(text) for text in spellings.split("|")} == dict.fromkeys(
        spellings.split("|"), years
    )


@pytest.mark.parametrize(
    ("text", "life"),
    [
        ("1853 – 1890", LifeDates(1853, 1890)),
        ("1853-90", LifeDates(1853, 1890)),
        ("*1471 †1528", LifeDates(1471, 1528)),
        ("1471-05-21 - 1528-04-06", LifeDates(1471, 1528)),
        ("Dutch, Haarlem 1628/29–1682 Boulogne-sur-Mer", LifeDates(1628, 1682)),
        ("American, born Canada, 1906 - after 1978", LifeDates(1906, 1978)),
        ("German, born Bremen - Nord, 1930", LifeDates(born=1930)),
        ("American, 1945", LifeDates(born=1945)),
        ("1840–", LifeDates(born=1840)),
        ("–1926", LifeDates(died=1926)),
        ("Italian, c. 1500", LifeDates(active_from=1500, active_to=1500)),
        ("fl. 1450–70", LifeDates(active_from=1450, active_to=1470)),
        ("British, 18th century", LifeDates(active_from=1700, active_to=1799)),
        ("active by 1459–died 1516", LifeDates(died=1516, active_from=1459)),
        ("active 1990–present", LifeDates(active_from=1990)),
        ("65 - 8 B.C.", LifeDates(-65, -8)),
        ("1896–1848", LifeDates()),
    ],
)
def test_life_dates_are_distinguished_from_active_years(text, life):
    assert parse_life_dates(text) == life


@pytest.mark.parametrize(
    ("years", "spellings"),
    [
        ((1860, 1869), "l860s ?|I860s"),
        ((1905, 1905), "l905|19O5|c. l9O5"),
        ((860, 860), "c860|860"),
        ((1800, 1899), "19th century in the style of 16th century|十九世紀|江戸時代 19世紀"),
        ((1800, 1899), "19th century, 16th-century style|19th century copy of a 1530 original"),
        ((1880, 1880), "1880 (after a painting of 1650)|1880, im Stil des 16. Jh."),
        ((1368, 1644), "明|明代|明朝|明時代|Ming dynasty|明（1368-1644）"),
        ((1127, 1279), "南宋|Southern Song dynasty"),
        ((1271, 1644), "元至明|元-明"),
        ((1552, 1644), "明末|晚明|明代晚期|late Ming dynasty"),
        ((1615, 1699), "江戸時代前期|early Edo period"),
        ((1736, 1796), "乾隆|清 乾隆年间|清乾隆"),
        ((1602, 1602), "慶長7|慶長七年|慶長７年３月|桃山時代・慶長7年(1602)"),
        ((1868, 1868), "明治元年"),
        ((1900, 1902), "明治33-35年|明治33年～35年"),
        ((1911, 1913), "明治44年-大正2年"),
        ((1955, 1964), "昭和30年代"),
        ((1758, 1758), "乾隆二十三年|清乾隆廿三年|乾隆戊寅"),
        ((2012, 2012), "民國101年"),
        ((1489, 1489), "明弘治二年"),
        ((1497, 1497), "弘治十年"),
        ((None, None), "不明|年代不明|公元|弘治二年|慶長70年|a song|in the style of 16th century"),
    ],
)
def test_typos_imitated_periods_and_east_asian_dates_parse_to_year_ranges(years, spellings):
    texts = spellings.split("|")
    assert {text: parse_years(text) for text in texts} == dict.fromkeys(texts, years)


def test_parse_year_accepts_full_dates_and_ignores_placeholders():
    cells = ["1840-11-14", "c. 1450", "-450", "79", "0", "9999", "16th century"]
    assert list(map(parse_year, cells)) == [1840, 1450, -450, 79, None, None, None]


@given(st.text() | date_like_texts)
def test_arbitrary_text_parses_to_ordered_years_or_none(text):
    earliest, latest = parse_years(text)
    assert (earliest, latest) == (
        None,
        None,
    ) or earliest <= latest <= MAX_YEAR + 1000 + OPEN_RANGE_YEARS
    born, died, *_ = parse_life_dates(text)
    assert born is None or died is None or born <= died


@given(st.integers(1000, 2020), st.integers(1, 12), st.sampled_from(["-", "–", " – ", "/"]))
def test_abbreviated_end_year_is_expanded(start, years, dash):
    end = start + years
    assert parse_years(f"c. {start}{dash}{end % 100:02}") == (start, end)


def test_parsed_museum_dates_overlap_museum_year_ranges(shared_data):
    with (shared_data / "catalogs" / "date_spellings.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["kind"] == "object_date"]
    mismatches = []
    for row in rows:
        if row["museum_end"]:
            sign = -1 if row["text"].endswith("BC") else 1  # Cleveland omits the minus sign.
            first, last = sorted(
                sign * int(row[column]) for column in ("museum_begin", "museum_end")
            )
            earliest, latest = parse_years(row["text"])
            if earliest is None or earliest > last or latest < first:
                mismatches.append(row["text"])
    assert mismatches == ["n.d."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("modeled c. 1896---1911, cast before 1932", (1896, 1911)),
        ("25-220 (Han period)", (25, 220)),
        ("1745, repr. 19th C.", (1745, 1745)),
        ("l9th century", (1800, 1899)),
        ("later 18th century", (1767, 1799)),
        ("Ming-Zeit", (1368, 1644)),
    ],
)
def test_irregular_spelling_gives_years(text, expected):
    assert parse_years(text) == expected
