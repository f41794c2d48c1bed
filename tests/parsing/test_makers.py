import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone.model.records import Attribution, Maker
from paragone.parsing.makers import parse_attributed_makers, parse_maker, parse_makers

WORDS = "Jan van Eyck after workshop of and or & , ; | ( ) ? the Elder French 1441 - called"
maker_like_texts = st.lists(st.sampled_from([*WORDS.split(), " ", "\n"])).map(" ".join)


def parse_names(text):
    return [maker.name for maker in parse_makers(text)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Gogh, Vincent van", "Vincent van Gogh"),
        ("Van Somer, Paul", "Paul Van Somer"),
        ("Vigée Le Brun, Élisabeth Louise", "Élisabeth Louise Vigée Le Brun"),
        ("Burne-Jones, Edward Coley, Sir", "Edward Coley Burne-Jones"),
        ("French, Daniel Chester", "Daniel Chester French"),
        ("Turner, J. M. W.", "J. M. W. Turner"),
        ("Andlau, Helene d'", "Helene d'Andlau"),
        ("Bruegel, Pieter, the Elder", "Pieter Bruegel the Elder"),
        ("Cranach, Lucas d. Ä.", "Lucas Cranach d. Ä."),
        ("Zanguidi, called Bertoia, Jacopo", "Jacopo Zanguidi"),
        ("Henry Moore OM, CH", "Henry Moore"),
        ("Fitz Henry Lane (formerly Fitz Hugh Lane)", "Fitz Henry Lane"),
        ("George Frederic Watts and assistants", "George Frederic Watts"),
        ("Master of the Victoria and Albert Diableries", None),
        ("Master of 1518", None),
        ("Mästaren till 1518", None),
        ("Claude\nMonet", "Claude Monet"),
        ("Репин, Илья", "Илья Репин"),
        ("葛飾北斎", None),
        ("Díaz de la Peña, Narcisse Virgile", "Narcisse Virgile Díaz de la Peña"),
        ("Goya y Lucientes, Francisco José de", "Francisco José de Goya y Lucientes"),
        ("TOULOUSE LAUTREC, Ximun Zabal", "Ximun Zabal TOULOUSE LAUTREC"),
        ("Loon, Theodoor, van", "Theodoor van Loon"),
        ("Salvador Carmona, Juan Antonio", "Juan Antonio Salvador Carmona"),
        ("Gunnar G:son Wennerberg", None),
        ("Pilon - Germain - sculpteur/graveur - Actif à Paris", "Germain Pilon"),
        ("Angelico, Fra", "Fra Angelico"),
        ("Boumans, Bart", "Bart Boumans"),
        ("CONTE, Jacopino del", "Jacopino del CONTE"),
        ("CEZANNE Paul", "Paul CEZANNE"),
        ("VAN GOGH Vincent", "Vincent VAN GOGH"),
        ("DOU Gerrit", "Gerrit DOU"),
        ("REDON Odilon (peintre)", "Odilon REDON"),
        ("TOULOUSE-LAUTREC Henri de", "Henri de TOULOUSE-LAUTREC"),
        ("TENIERS David le Jeune", "David TENIERS le Jeune"),
        ("GELLEE Claude, LE LORRAIN (dit)", "Claude GELLEE"),
        ("GROS Antoine Jean baron", "Antoine Jean GROS"),
        ("TIZIANO Vecellio", None),
        ("REMBRANDT Harmenszoon van Rijn", None),
        ("Funck - Hans - peintre-verrier", "Hans Funck"),
        ("celestine AUBRAC", None),
        ("JMW Turner", None),
        ("CLAUDE Lorrain", None),
        ("Leonardo (da Vinci)", "Leonardo"),
        ("ifj. Markó Károly", "Markó Károly ifj."),
        ("Gaudens, Augustus St.", "Augustus St. Gaudens"),
        ("II, Hiroshige", "Hiroshige II"),
        ("Smith, R.A.", "R.A. Smith"),
        ("Smith, D. J.", "D. J. Smith"),
        ("Spiegelman, Art", "Art Spiegelman"),
        ("Schüler, Max", "Max Schüler"),
        ("Bo Pupil", "Bo Pupil"),
        ("J.M.W. Turner, R.A.", "J.M.W. Turner"),
        ("John Trumbull, Esq.", "John Trumbull"),
        ("Auguste de Forbin, comte de Forbin", "Auguste de Forbin"),
        ("Frederic Leighton, 1st Baron Leighton", "Frederic Leighton"),
        ("Robert Smirke, Jr.", "Robert Smirke Jr."),
        ("Brueghel el Viejo, Jan", "Jan Brueghel el Viejo"),
        ("Taylor (I), Isaac", "Isaac Taylor I"),
        ("Velde, Willem II van de", "Willem van de Velde II"),
        ("Ribera, Jusepe de, lo Spagnoletto", "Jusepe de Ribera"),
        ("Rubens und Werkstatt", "Rubens"),
        ("El Greco y taller", "El Greco"),
        ("Künstler: Max Liebermann", "Max Liebermann"),
        ("Max Liebermann (Maler)", "Max Liebermann"),
        ("Max Liebermann; Foto: Jane Doe", "Max Liebermann"),
    ],
)
def test_single_name_is_normalized_to_given_name_first(text, name):
    assert parse_makers(text) == (Maker(name=name or text),)


@pytest.mark.parametrize(
    "text",
    [
        "Claude Monet|Edgar Degas",
        "Claude Monet, Edgar Degas",
        "Claude Monet and Edgar Degas",
        "Claude Monet\nEdgar Degas",
        "Claude Monet$Edgar Degas",
        "Monet, Claude e Degas, Edgar",
        "Claude Monet y Edgar Degas",
        "Monet, Claude || Degas, Edgar",
        "Artist: Claude Monet, Artist: Edgar Degas",
        "Monet, Claude; Degas, Edgar",
        "Monet, Claude and Degas, Edgar",
        "Monet, Claude, Degas, Edgar",
        "Claude Monet (French, 1840–1926), Edgar Degas (French, 1834–1917)",
        "Claude Monet, associated with Edgar Degas, Claude Monet",
        "['Claude Monet', 'Edgar Degas']",
    ],
)
def test_multiple_makers_are_split(text):
    assert parse_names(text) == ["Claude Monet", "Edgar Degas"]


def test_shared_surname_is_expanded_and_three_surnames_are_three_makers():
    assert parse_names("Jan and Hubert van Eyck") == ["Jan van Eyck", "Hubert van Eyck"]
    assert parse_names("Eyck, Jan van, o Hubert") == ["Jan van Eyck", "Hubert van Eyck"]
    assert parse_names("Monet, Manet, Degas") == ["Monet", "Manet", "Degas"]
    assert parse_names("Monet C., Degas E.") == ["Monet C.", "Degas E."]
    assert parse_names("C. Monet, Degas") == ["C. Monet", "Degas"]


@pytest.mark.parametrize(
    "text",
    [
        "Claude Monet (French, 1840-1926)",
        "Monet, Claude, French painter, 1840–1926",
        "Claude Monet\nFrench, Paris 1840–1926 Giverny",
        "Claude Monet (French) 1840–1926",
        "Claude Monet (French, 1840-1926) and Studio",
    ],
)
def test_nationality_and_life_dates_are_extracted(text):
    monet = Maker(name="Claude Monet", born=1840, died=1926, nationality="French")
    assert parse_makers(text) == (monet,)
    assert " and " in text or parse_maker(text) == monet


@pytest.mark.parametrize(
    ("attribution", "spellings"),
    [
        (Attribution.ATTRIBUTED, "attributed to Titian|Titian (?)|?Titian|Titian or follower"),
        (Attribution.WORKSHOP, "Studio of Titian|Titian (workshop of)|Atelier de Titian"),
        (Attribution.WORKSHOP, "Attributed to the workshop of Titian|Titian, workshop"),
        (Attribution.CIRCLE, "circle of Titian|School of Titian"),
        (Attribution.FOLLOWER, "Titian, follower of|Unknown (follower of Titian)"),
        (Attribution.MANNER, "in the manner of Titian|imitator of Titian"),
        (Attribution.AFTER, "Copy after Titian|d'après Titian|Cornelis Cort after Titian"),
        (Attribution.AFTER, "after Giorgione and Titian|Unknown artist, after Titian"),
        (Attribution.FORMERLY, "formerly attributed to Titian|Titian (ancienne attribution)"),
        (Attribution.FORMERLY, "Titian (Earlier attributed to)|Titian (Wrongly given to him)"),
        (Attribution.FORMERLY, "voorheen toegeschreven aan Titian|früher Titian zugeschrieben"),
        (Attribution.ATTRIBUTED, "toegeschreven aan Titian|Titian zugeschrieben|Titian (attr.)"),
        (Attribution.WORKSHOP, "Titian-Werkstatt|Titian, hans ateljé|Bottega di Titian"),
        (Attribution.CIRCLE, "entourage de Titian|Umkreis des Titian|Titian (krąg)"),
        (Attribution.MANNER, "dans le goût de Titian|Titian (Art des)|alla maniera di Titian"),
        (Attribution.AFTER, "Kopia efter Titian|Copia da Titian|Kopie nach: Titian"),
    ],
)
def test_qualifier_is_split_from_name(attribution, spellings):
    for text in spellings.split("|"):
        assert parse_makers(text)[-1] == Maker(name="Titian", attribution=attribution), text


@pytest.mark.parametrize("attribution", Attribution)
def test_formatted_credit_parses_to_same_maker(attribution):
    expected = Maker(name="Anthony van Dyck", attribution=attribution)
    assert parse_makers(f"{attribution} Anthony van Dyck") == (expected,)


def test_particle_after_qualifier_stays_in_name():
    texts = ["naar van Dyck", "Umkreis van Dyck", "atelier van van Dyck", "after van Dyck"]
    assert {name for text in texts for name in parse_names(text)} == {"van Dyck"}


@pytest.mark.parametrize(
    "text", ["Titian (zmyslony)", "Zmyslony: Titian", "zmyslony Titian", "Titian, zmyslony"]
)
def test_unrecognised_qualifier_is_not_own_work(text):
    (maker,) = parse_makers(text)
    assert (maker.name, maker.attribution.is_own_work) == ("Titian", False)
    assert maker.unrecognised_role.lower() == "zmyslony"


@pytest.mark.parametrize(
    "text",
    [
        "t2241201794",
        "_:b12",
        "http://www.wikidata.org/.well-known/genid/0123abcd",
        "http://www.wikidata.org/entity/Q41264",
        "https://example.org/people/Jan_Steen",
        "Q41264",
        "Photo: Jane Doe",
        "Photograph by Jane Doe",
        "© 2019 Jane Doe, Berlin",
        "User:SomeUploader",
        "Depicted: Lucy Hay, Countess of Carlisle",
        "Jane Doe (publisher)",
    ],
)
def test_identifiers_photo_credits_and_sitters_are_not_people(text):
    assert not any(maker.is_person for maker in parse_makers(text))


def test_uri_after_name_is_its_authority_id():
    uri = "http://www.wikidata.org/entity/Q296"
    assert parse_makers(f"Claude Monet <{uri}>") == (Maker(name="Claude Monet", uris=(uri,)),)


@pytest.mark.parametrize(
    ("attribution_text", "expected"),
    [
        ("Werkstatt", ["workshop of", "workshop of"]),
        ("painter|copy after", ["by", "after"]),
        ("Frans Snyders after Rubens", ["by", "after"]),
        ("© Some Museum", ["by", "by"]),
        ("zmyslony", ["associated with", "associated with"]),
    ],
)
def test_attribution_cell_qualifies_makers(attribution_text, expected):
    makers = parse_attributed_makers("Frans Snyders; Peter Paul Rubens", attribution_text)
    assert [maker.attribution for maker in makers] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Unknown",
        "Anonymous Flemish 15th Century",
        "UNKNOWN MASTER, Portuguese",
        "British School 19th century",
        "School of Paris",
        "North Italian",
        "French or Flemish",
        "Tiffany & Co.",
        "Pottier and Stymus Manufacturing Company",
        "Corning Glass Works, Corning, NY",
        "Okänd",
        "Scuola veneta",
        "Pittore lombardo",
        "Süddeutscher Meister",
        "Неизвестный художник",
        "N/A",
    ],
)
def test_unknown_makers_schools_cultures_and_firms_are_not_people(text):
    assert parse_makers(text) == (Maker(name=text, is_person=False),)


@given(st.text() | maker_like_texts)
def test_arbitrary_text_parses_to_distinct_named_makers(text):
    makers = parse_makers(text)
    assert len(set(makers)) == len(makers)
    assert all(maker.name.strip() for maker in filter(None, [*makers, parse_maker(text)]))


def test_names_parsed_from_museum_data_contain_no_qualifier_or_date(shared_data):
    with (shared_data / "catalogs" / "attribution_spellings.csv").open(encoding="utf-8") as file:
        lines = [parse_makers(row["text"]) for row in csv.DictReader(file)]
    assert all(lines)
    words = {word for line in lines for m in line if m.is_person for word in m.name.lower().split()}
    assert words.isdisjoint(["attributed", "after", "unknown", "century", "studio", "?"])


def test_repeated_qualifiers_do_not_cause_exponential_backtracking():
    assert parse_names("copy of the " * 150 + "Titian") == ["Titian"]


@pytest.mark.parametrize(
    "text",
    [
        "Clergy and Laymen Concerned",
        "Equipo Crónica",
        "Black Panther Party",
        "Link, Weber & Bowers",
        "P.P. Caproni and Brother",
        "unknown Indian, Mathura, Uttar Pradesh",
        "Jr.",
        "Ancient Egyptian",
    ],
)
def test_group_is_one_credit_and_not_a_person(text):
    assert parse_makers(text) == (Maker(name=text, is_person=False),)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Doetechum, Jan and Lucas van", ["Jan van Doetechum", "Lucas van Doetechum"]),
        ("Piacentini e P. L. Nervi", ["Piacentini", "P. L. Nervi"]),
        ("McKim, Mead and White", ["McKim", "Mead", "White"]),
        ("Dalby, David, of York", ["David Dalby of York"]),
        ("Winkler,, John W.", ["John W. Winkler"]),
    ],
)
def test_irregular_list_gives_complete_names(text, names):
    assert parse_names(text) == names


def test_qualifier_after_capitalized_surname_needs_no_brackets():
    assert parse_makers("VOUET Simon atelier") == parse_makers("Workshop of Simon VOUET")


def test_firm_remark_marks_a_non_person():
    assert parse_makers("Kalo Shop (Firm)") == (Maker(name="Kalo Shop", is_person=False),)


@pytest.mark.parametrize(
    ("text", "equivalent_text"),
    [
        ("COX, attrib. to David - ", "Attributed to David COX"),
        ("CREW, John - Engraver; BAINES, after Thomas - Painter", "John CREW; after Thomas BAINES"),
        ("VOS, Circle of Simon de - Painter (figures)", "Circle of Simon de VOS"),
        ("MOUNT, Nick - Blower", "Nick MOUNT (blower)"),
        ("GOULD, Elizabeth - Collaborating artist", "Elizabeth GOULD"),
        ("RUBENS, after TITIAN", "RUBENS; after TITIAN"),
    ],
)
def test_qualifier_and_role_are_removed_from_inverted_name(text, equivalent_text):
    assert parse_makers(text) == parse_makers(equivalent_text)


def test_italian_preposition_in_brackets_credits_the_original():
    assert parse_makers("Giulio Romano (da Raffaello)") == (
        Maker(name="Giulio Romano"),
        Maker(name="Raffaello", attribution=Attribution.AFTER),
    )


def test_unrecognised_german_role_is_not_own_work():
    (maker,) = parse_makers("Rubens (Kompositionsidee)")
    assert (maker.attribution.is_own_work, maker.unrecognised_role) == (False, "Kompositionsidee")
