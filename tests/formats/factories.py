"""Factories for in-memory `ExportData` with every kind of attribution and influence."""

from dataclasses import replace
from datetime import UTC, datetime

import numpy as np

from paragone.formats.export_data import ExportData, Link
from paragone.formats.uris import UriBuilder
from paragone.model.edition import ArtistGraph, Edition
from paragone.model.graph import (
    Caveat,
    CentralityScores,
    Credit,
    DocumentedInfluence,
    Resemblance,
    ResolvedArtist,
    ResolvedPainting,
    Suggestion,
)
from paragone.model.painting_summary import PaintingSummary
from paragone.model.records import Attribution, ImageInfo, Record

BASE_URL = "https://art.example.org/paragone"
URI_BUILDER = UriBuilder(BASE_URL)

AUBRAC = ResolvedArtist(
    id="celestine-aubrac",
    name="Célestine Aubrac",
    other_names=("C. Aubrac",),
    born=1822,
    died=1891,
    active_from=1842,
    active_to=1891,
    nationality="French",
    styles=("Impressionism",),
    description="Painted harbours.",
    uris=("http://vocab.getty.edu/ulan/500000101", "https://museum.example.org/people/7"),
)
ORLOV = ResolvedArtist(id="иван-орлов", name="Иван Орлов", active_from=1870, active_to=1900)
VALDORSI = ResolvedArtist(id="matteo-valdorsi", name="Matteo Valdorsi", born=1851, died=1919)


def make_credit(artist, attribution=Attribution.BY):
    return Credit(name=artist.name, attribution=attribution, artist_id=artist.id)


def make_painting(id, *makers, record=None, **fields):
    return ResolvedPainting(
        id=id,
        source="/private/pictures",
        record=Record(image=f"/private/pictures/{id}.jpg", **record or {}),
        picture=ImageInfo(
            path=f"/private/pictures/{id}.jpg", digest="d" * 32, width=4000, height=3000
        ),
        makers=makers,
        **fields,
    )


HARBOUR = make_painting(
    "harbour",
    make_credit(AUBRAC),
    title='Le Port, "matin" & <soir>',
    date="c. 1860–65",
    earliest=1860,
    latest=1865,
    record={
        "key": "4711",
        "styles": ("Impressionism", "Marine/Coastal"),
        "collection": "Musée de Varne",
        "accession": "1923.4",
        "uris": ("http://www.wikidata.org/entity/Q4115189",),
        "page": "https://museum.example.org/works/4711",
        "rights": "https://creativecommons.org/publicdomain/zero/1.0/",
        "credit": "Gift of the artist's heirs",
        "metadata": {"Medium": "Oil on canvas", "Dimensions": "50 x 61.5 cm", "Genre": "Marine"},
    },
)
UNDATED = make_painting(
    "undated",
    make_credit(ORLOV),
    earliest=1870,
    latest=1900,
    years_inferred=True,
    style="Realism",
    style_inferred=True,
)
PAINTINGS = [
    HARBOUR,
    UNDATED,
    make_painting("joint", make_credit(VALDORSI), make_credit(AUBRAC), title="=Two Hands"),
    make_painting("anonymous", Credit(name="British School"), title="A Lady"),
    *(
        make_painting(
            attribution.name.lower(), make_credit(AUBRAC, attribution), title=attribution.value
        )
        for attribution in Attribution
    ),
    make_painting(
        "mixed",
        make_credit(ORLOV, Attribution.ATTRIBUTED),
        make_credit(AUBRAC, Attribution.AFTER),
        make_credit(VALDORSI),
        title="Mixed",
    ),
]
GRAPH = ArtistGraph(
    artists=[AUBRAC, VALDORSI, ORLOV],
    measures={a.id: CentralityScores(degree=1, page_rank=1 / 3) for a in (AUBRAC, VALDORSI, ORLOV)},
    resemblances=[Resemblance(AUBRAC.id, ORLOV.id, 4)],
    suggestions=[
        Suggestion(
            influenced=ORLOV.id,
            influencer=AUBRAC.id,
            rank=1,
            score=0.75,
            caveats=(Caveat.FEW_WORKS,),
        )
    ],
    documented=[
        DocumentedInfluence(influenced=VALDORSI.id, influencer=AUBRAC.id, source="Letters, p. 12"),
        DocumentedInfluence(influenced=ORLOV.id, influencer=VALDORSI.id, origin="confirmed"),
    ],
)


def make_export_data(paintings=PAINTINGS, **changes):
    links_by_id = (
        {"harbour": [Link(PaintingSummary.from_painting(UNDATED), 1, 0.5)]}
        if UNDATED in paintings
        else {}
    )
    rows = {painting.id: row for row, painting in enumerate(paintings)}
    vectors = np.arange(3 * len(paintings), dtype=np.float32).reshape(-1, 3)
    edition = Edition(
        number=7,
        created=datetime(2025, 1, 1, tzinfo=UTC),
        preset="default",
        lenses=(),
        vectors="",
        model="m",
        inputs="",
        fitted_on=0,
    )
    export_data = ExportData(
        uri_builder=URI_BUILDER,
        edition=edition,
        graph=GRAPH,
        iter_summaries=lambda: map(PaintingSummary.from_painting, paintings),
        iter_paintings=lambda: paintings,
        iter_reviews=list,
        list_detail_claims=list,
        list_links=lambda id: links_by_id.get(id, []),
        get_image_uri=URI_BUILDER.build_image_uri,
        get_vectors=lambda ids: {"style": vectors[[rows[id] for id in ids]]},
    )
    return replace(export_data, **changes)
