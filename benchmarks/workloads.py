"""The fields, routes, pages and commands that `commands` times.

`$master` and `$pupil` are the artists of a suggestion, and `$source` and `$painting` their closest
works. `$earlier` and `$later` are dated paintings. `$out` is a temporary directory.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Workload:
    fields: Mapping[str, str]
    routes: Mapping[str, str]
    pages: Mapping[str, tuple[str, str]]
    """Each page's path, and a CSS selector of its first results."""
    commands: Sequence[str]


REGION = "{x: 0.25, y: 0.25, width: 0.4, height: 0.4}"
PAIR_PARAMETERS = "influencer=$master&influenced=$pupil"

GENERAL_WORKLOAD = Workload(
    fields={
        "`paintings` by date": "paintings(orderBy: DATE) { nodes { id } }",
        "`paintings` by title": "paintings(orderBy: TITLE) { nodes { id } }",
        "`paintings` by words, with `facets`": 'paintings(text: "por") { facets { styles '
        "{ count } columns { values { count } } } interpretation { didYouMean } }",
        "`artists`": "artists { nodes { name } }",
        "`searchByText`": 'searchByText(text: "a ship in a storm") { nodes { id } }',
        "`recommendations`": 'recommendations(liked: ["$painting"]) { nodes { id } }',
        "`similar` by a region": 'painting(id: "$painting") { similar(region: '
        "{x: 0, y: 0, width: 0.5, height: 0.5}) { nodes { id } } }",
        "`similar` among influencers": 'painting(id: "$painting") '
        "{ similar(influencersWithin: 3) { nodes { id } } }",
        "`suggestedInfluences` at another q": 'artist(id: "$pupil") '
        "{ suggestedInfluences(q: 10) { edges { evidence { distance } } } }",
        "`ancestors` and `descendants`": 'artist(id: "$pupil") '
        "{ ancestors { totalCount } descendants { totalCount } }",
        "`compare`": 'compare(one: "$pupil", other: "$master") { oneOnOther { distance } }',
        "`openSuggestions`": "openSuggestions { totalCount }",
        "`suspectedCopies`": "suspectedCopies { nodes { distance } }",
        "`network`": "network { artists { name } resemblances { links } influences { score } }",
        "`paintingMap`": "paintingMap(first: 25000) { ids x y }",
        "`artists`, with `representativePainting`": "artists { nodes "
        "{ communityName representativePainting { id } } }",
        "`similar` with `maxPerArtist`, `collapseCopies` and `facets`": "painting(id: "
        '"$painting") { similar(maxPerArtist: 1, collapseCopies: true) '
        "{ edges { percentile } facets { styles { count } } } }",
        "`suggestedInfluences` for a range of years": 'artist(id: "$pupil") '
        "{ suggestedInfluences(toYear: 2000) { edges { assessment } } }",
        "`compare`, with `ranking` and aligned `evidence`": 'compare(one: "$master", '
        'other: "$pupil") '
        "{ oneOnOther { ranking { rank } evidence { description } } }",
        "`careerLikeness`": 'artist(id: "$pupil") { careerLikeness { series { periods '
        "{ likeness } } } }",
        "`lineage`": 'lineage(from: "$earlier", to: "$later") { steps { distance } }',
        "`comparePaintings`": 'comparePaintings(one: "$painting", other: "$source") { matches '
        "{ score } }",
        "`estimateOrigin`": 'painting(id: "$painting") { estimateOrigin { earliest } }',
        "`communities`": "communities { name }",
        "`possibleDuplicateArtists`": "possibleDuplicateArtists { totalCount }",
        "`correctionWarnings`": 'correctionWarnings(painting: "$painting", '
        'maker: "Claude Monnet") { message }',
    },
    routes={
        "A dossier": f"/dossier?{PAIR_PARAMETERS}",
        "An evidence table": f"/evidence.csv?{PAIR_PARAMETERS}",
        "A comparison figure": "/figures/comparison.png?one=$painting&other=$source",
        "A lineage figure": "/figures/lineage.pdf?from=$earlier&to=$later",
        "An IIIF region": "/iiif/paintings/$painting/image/pct:0,0,50,50/max/0/default.jpg",
        "An IIIF manifest": "/iiif/paintings/$painting/manifest",
        "An artist's Linked Art": "/artists/$pupil?format=jsonld",
    },
    pages={
        "Search": ("/", "main img"),
        "Painting": ("/paintings/$painting", ".gallery img"),
        "Artist": ("/artists/$pupil", "main img"),
        "Evidence": ("/evidence?influencer=$master&influenced=$pupil", "main img"),
        "Path": ("/path?from=$master&to=$pupil", "main img"),
        "Network": ("/network", "tbody tr"),
        "Map": ("/map", "canvas"),
        "Compare": ("/compare?one=$painting&other=$source", ".image-pane svg"),
        "Lineage": ("/lineage?from=$earlier&to=$later", ".painting-lineage > :not(.controls) img"),
    },
    commands=[
        *("--help", "status", "query '{ paintings { totalCount } }'", "similar $painting"),
        *("path $master $pupil", "influences $pupil", "evidence $master $pupil", "career $pupil"),
        *("lineage $earlier $later", "compare $painting $source --figure $out/comparison.png"),
        *(
            "dossier $master $pupil $out/dossier.html",
            "origin $painting",
            "source list",
            "user list",
        ),
        *(
            f"export {format} $out/{format}"
            for format in ("csv", "parquet", "graphml", "linked-art", "turtle")
        ),
        *(f"export csv --of {table} $out/{table}" for table in ("evidence", "reviews")),
        *("evaluate --out $out/evaluation", "backup $out/backup.zip", "verify"),
    ],
)

DETAIL_WORKLOAD = Workload(
    fields={
        "`detailMatches`": f'painting(id: "$painting") {{ detailMatches(region: {REGION}) '
        f"{{ edges {{ score }} }} }}",
        "`sharedDetails`": "sharedDetails { edges { score crop { url } } }",
        "`motifs`": "motifs { nodes { occurrences { crop { url } } } }",
    },
    routes={"A motif figure": "/figures/motif.png?id=$motif"},
    pages={"Motifs": ("/motifs", ".motif-strip li")},
    commands=["similar --detail $painting", "motifs", "export csv --of details $out/details"],
)
