"""Recognise the headings of columns that describe a work, and are therefore public by default."""

import re
from enum import Enum, auto
from functools import lru_cache

from paragone.parsing.names import fold_text


class Topic(Enum):
    MEDIUM = auto()
    DIMENSIONS = auto()
    OTHER = auto()


# Each line has one language: English, German, French, Spanish, Italian, Portuguese, Dutch, the
# Nordic languages, then Polish, Czech, Hungarian, Russian and Greek.
_WORDS_BY_TOPIC = {
    Topic.MEDIUM: """
        medium media material materials technique techniques support
        technik techniken materialien maltechnik bildträger
        matière matières matériau matériaux
        técnica técnicas materiales soporte
        tecnica materia materiale materiali supporto
        materiais suporte
        techniek materiaal materialen drager
        teknik teknikk materialer tekniikka materiaali
        technika materiał anyag техника материал τεχνική υλικό
    """,
    Topic.DIMENSIONS: """
        dimensions dimension measurements measurement size extent
        maße abmessungen größe bildmaß
        mesures taille
        dimensiones medidas tamaño
        dimensioni misure
        dimensões
        afmetingen afmeting maten
        mått mål mitat
        wymiary rozměry méret размер размеры διαστάσεις
    """,
    Topic.OTHER: """
        height width depth diameter genre genres subject subjects theme themes iconography
        iconclass depicts keyword keywords tags department classification category type culture
        period dynasty school movement style series inscription inscriptions signature signed
        description caption title titles nationality born died format orientation
        höhe breite tiefe gattung thema motiv sujet ikonografie ikonographie schlagwort
        schlagworte schlagwörter abteilung objektart objekttyp objektbezeichnung kategorie kultur
        epoche schule stil serie inschrift signatur beschreibung titel entstehungsort nationalität
        hauteur largeur profondeur sujets thème iconographie clés département domaine catégorie
        dénomination époque période école mouvement série titre nationalité
        altura alto anchura ancho género tema temas asunto iconografía departamento clasificación
        categoría tipo cultura época periodo escuela estilo inscripción descripción título
        altezza larghezza genere soggetto soggetti dipartimento tipologia scuola stile iscrizioni
        iscrizione descrizione titolo
        largura assunto classificação escola inscrição descrição
        hoogte breedte onderwerp trefwoord trefwoorden afdeling objectnaam categorie cultuur stijl
        opschrift signatuur beschrijving
        höjd bredd højde høyde bredde ämne emne aihe avdelning afdeling avdeling beskrivning
        beskrivelse
        wysokość szerokość gatunek temat dział opis žánr námět oddělení popis műfaj téma
        жанр сюжет тема отдел описание θέμα είδος περιγραφή
    """,
}
_QUALIFIERS = """
    object work artwork painting art artist display text label labels term terms main primary
    original alternative alternate other short curatorial depicted matter framed unframed
    cm mm m in inch inches h w x of the and or und et y e en och og i и και de du della mots
    objekt werk oeuvre obra opera english fr nl es it pt
"""
"""Words that may accompany a descriptive word without changing its meaning."""
_PHRASES = """
    place of origin, place of creation, place of production, place made, production place,
    object name, artist dates, life dates, lieu de création, lugar de producción
"""

_TOPIC_BY_WORD = {
    fold_text(word): topic for topic, words in _WORDS_BY_TOPIC.items() for word in words.split()
}
_QUALIFIER_WORDS = frozenset(fold_text(_QUALIFIERS).split())
_DESCRIPTIVE_PHRASES = frozenset(map(fold_text, _PHRASES.split(",")))
_NAMESPACE = re.compile(r"^(?:https?://\S+[/#]|(?:dc|dcterms|schema|vra)[:._])", re.IGNORECASE)
_CAMEL_CASE_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])")


@lru_cache(maxsize=1 << 12)
def classify_heading(heading: str) -> Topic | None:
    """Return the topic of a descriptive column, or None for any other column.

    Every word must be known, so "Dimensions (cm)" is descriptive, while "Loan period" and
    "Description (internal)" are not.
    """
    text = fold_text(_CAMEL_CASE_BOUNDARY.sub(" ", _NAMESPACE.sub("", heading.strip())))
    if text in _DESCRIPTIVE_PHRASES:
        return Topic.OTHER
    words = [word for word in text.split() if word not in _QUALIFIER_WORDS and not word.isdigit()]
    topics = {_TOPIC_BY_WORD.get(word) for word in words}
    if not topics or None in topics:
        return None
    return topics.pop() if len(topics) == 1 else Topic.OTHER
