"""A stateful property test: a museum syncs a changing catalog every night.

Each day applies random events to a model of the catalog, ingests that day's export and compares
every route and export with the model. Real ingests are too slow to shrink, so a failure is
reproduced by its seed.
"""

import csv
import io
import json
import random
import shutil
from dataclasses import dataclass
from itertools import count

import pyarrow.parquet
import pytest
from PIL import Image, ImageEnhance
from starlette.routing import Route
from starlette.testclient import TestClient

from paragone import Collection, Verdict
from paragone.formats.uris import get_image_version
from paragone.home import Home
from paragone.queries.export import FORMATS
from paragone_graphql.app import create_app
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions
from paragone_ingest.sources.base import ReadOptions
from paragone_ingest.sync.removal import remove_source

SECRET = "confidential"
"""Part of every private value."""
COLUMN_MAP = """catalog = "museum"
[fields]
id = "id"
image = "image"
title = "title"
accession = "accession"
[makers]
name = "artist"
[metadata]
"Insurance value" = "Insurance value"
Frame = "Frame"
"""
PAINTING_FIELDS = """id title accession fileName page sameAs metadata { %s } makers { name }
    image { url } artist { id name }"""


@dataclass
class Work:
    key: int
    artist: str
    file_name: str
    id: str | None = None
    is_listed: bool = True
    is_publishable: bool = True
    has_image_cell: bool = True
    is_stored: bool = False
    is_hidden: bool = False
    corrected_title: str | None = None

    @property
    def title(self):
        return f"Work{self.key}x"


class Museum:
    """The model, and the real collection that it is compared with."""

    def __init__(self, seed, directory, demo_images, settings):
        self.random, self.settings, self.directory = random.Random(seed), settings, directory / "0"
        self.directory.mkdir(parents=True)
        self.root, self.unused_images, self.serial_numbers = directory, demo_images, count(1)
        self.works, self.reviews, self.merged_ids = [], [], {}
        self.loans = {}
        """For each second source, the id of the hidden painting that it lists."""
        self.withdrawn_loan_ids, self.image_versions = set(), {}
        self.new_options, self.is_frame_public = {"where": {"Publish": "yes"}}, False
        self.collection = None
        for _ in range(12):
            self.add_work()
        self.works[-1].is_publishable = False

    # Events that change the catalog.

    def add_work(self):
        image, key = self.unused_images.pop(), next(self.serial_numbers)
        shutil.copy(image, self.directory / f"scan{key}x.jpg")
        self.works.append(Work(key, image.parent.name.replace("_", " "), f"scan{key}x.jpg"))

    def withdraw_work(self):
        if len(self.list_visible_works()) > 6:
            work = self.choose_work()
            setattr(work, self.random.choice(["is_listed", "is_publishable"]), False)

    def restore_work(self):
        if absent := [work for work in self.works if work.id and not work.is_stored]:
            work = self.random.choice(absent)
            work.is_listed = work.is_publishable = work.has_image_cell = True

    def rephotograph_work(self):
        work = self.choose_work()
        image = ImageEnhance.Brightness(Image.open(self.directory / work.file_name)).enhance(0.97)
        work.file_name = f"scan{work.key}x-{next(self.serial_numbers)}.jpg"
        image.save(self.directory / work.file_name)

    def save_hidden_work_as_png(self):
        if hidden := [work for work in self.works if work.is_hidden]:
            work = self.random.choice(hidden)
            old_path = self.directory / work.file_name
            Image.open(old_path).convert("RGB").save(old_path.with_suffix(".png"))
            work.file_name = old_path.with_suffix(".png").name

    def clear_image_cell(self):
        for work in self.works:
            work.has_image_cell = True
        self.choose_work().has_image_cell = False

    def copy_directory(self):
        copy = self.root / str(next(self.serial_numbers))
        self.directory = shutil.copytree(self.directory, copy)

    # Events that change the options or the sources.

    def adopt_column_map(self):
        (self.root / "map.toml").write_text(COLUMN_MAP, encoding="utf-8")
        self.new_options["column_map"] = self.root / "map.toml"

    def publish_column(self):
        self.new_options["public_columns"], self.is_frame_public = ("Frame",), True

    def add_second_source(self):
        """Ingest a directory with a smaller copy of a hidden work under an unrelated name."""
        if hidden := [work for work in self.works if work.is_hidden]:
            name = f"loan-{next(self.serial_numbers)}"
            (directory := self.root / name / "Lender").mkdir(parents=True)
            image = Image.open(self.directory / self.random.choice(hidden).file_name)
            side = 200 + next(self.serial_numbers)
            image.resize((side, side * image.height // image.width)).save(
                directory / f"{SECRET}.png"
            )
            report = run_ingest(IngestOptions(sources=[str(directory)], name=name), self.settings)
            assert report.hidden_ids == report.added_ids
            assert any("same image as hidden painting" in note for note in report.notes)
            [self.loans[name]] = report.added_ids

    def remove_second_source(self):
        if self.loans:
            name = self.random.choice(sorted(self.loans))
            assert remove_source(name, self.settings).removed_ids == [self.loans[name]]
            self.withdrawn_loan_ids.add(self.loans.pop(name))

    # Reviews.

    def hide_work(self):
        if len(self.list_visible_works()) > 6:
            work = self.random.choice(self.list_visible_works())
            self.add_review(Verdict.HIDE, [work.id])
            work.is_hidden = True

    def correct_title(self):
        work = self.random.choice(self.list_visible_works())
        work.corrected_title = f"{work.title} version {next(self.serial_numbers)}"
        self.add_review(Verdict.CORRECT, [work.id], title=work.corrected_title)

    def merge_artists(self):
        artists = [a.id for a in self.collection.artists() if a.id not in self.merged_ids]
        if len(artists) > 2:
            kept_id, merged_id = self.random.sample(artists, 2)
            self.add_review(Verdict.MERGE, [kept_id, merged_id])
            self.merged_ids[merged_id] = kept_id

    def add_review(self, verdict, subjects, **fields):
        self.reviews.append(self.collection.review(verdict, subjects, note=SECRET, **fields))

    def choose_work(self):
        return self.random.choice([work for work in self.works if work.is_stored])

    def list_visible_works(self):
        return [work for work in self.works if work.is_stored and not work.is_hidden]

    def sync(self, day):
        """Write and ingest the export of `day`. Options are given only when they change."""
        export = self.directory / f"export-01-{day:02}.csv"
        rows = [
            {
                "id": work.key,
                "image": work.file_name if work.has_image_cell else "",
                "title": work.title,
                "artist": work.artist,
                "accession": f"2027.{work.key}",
                "Publish": "yes" if work.is_publishable else "no",
                "Insurance value": f"{SECRET} {work.key}",
                "Frame": "giltwood",
            }
            for work in self.random.sample(self.works, len(self.works))
            if work.is_listed
        ]
        with export.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
        options = IngestOptions(
            sources=[str(export)], read_options=ReadOptions(**self.new_options), prune=True
        )
        report, self.new_options = run_ingest(options, self.settings), {}
        self.collection = self.collection or Collection(
            Home.open(self.settings.home), self.settings
        )

        previous_ids = {work.id for work in self.works if work.is_stored}
        for work in self.works:
            is_chosen = work.is_listed and work.is_publishable
            work.is_stored = is_chosen and (work.is_stored or work.has_image_cell)
            if work.is_stored and not work.id:
                painting = self.collection.painting(f"2027.{work.key}")
                work.id = painting.id
        current_ids = {work.id for work in self.works if work.is_stored}
        assert set(report.added_ids) == current_ids - previous_ids
        assert set(report.removed_ids) == previous_ids - current_ids
        for painting in self.collection.paintings(first=None):
            self.image_versions[painting.id] = get_image_version(painting.picture)

    def check_state(self):
        collection = self.collection
        assert {painting.id: painting.title for painting in collection.paintings(first=None)} == {
            work.id: work.corrected_title or work.title for work in self.list_visible_works()
        }
        assert set(self.reviews) <= set(collection.reviews())
        assert {source.name for source in collection.sources()} == {"export", *self.loans}
        artist_ids = {artist.id for artist in collection.artists()}
        assert not {id for id, kept_id in self.merged_ids.items() if {id, kept_id} <= artist_ids}

    def check_visibility(self):
        visible = self.list_visible_works()
        absent = [work for work in self.works if work not in visible]
        hidden_ids = {work.id for work in absent if work.is_hidden}
        hidden_ids |= {*self.loans.values(), *self.withdrawn_loan_ids}
        removed_ids = {work.id for work in absent if work.id} - hidden_ids
        forbidden = [SECRET, str(self.root), *hidden_ids, *removed_ids]
        forbidden += [text for work in absent for text in (work.title, f"scan{work.key}x")]
        forbidden += [] if self.is_frame_public else ["giltwood"]

        with TestClient(
            create_app(self.collection, "token"), base_url="http://localhost"
        ) as client:
            outputs = dict(self.iter_exports()) | dict(self.iter_graphql_responses(client, absent))
            for work in self.random.sample(visible, 2):
                for url, has_id in self.iter_urls(client.app, work.id):
                    response = client.get(url)
                    assert response.status_code < (400 if has_id else 500), url
                    outputs[url] = response.text
            for id in sorted(hidden_ids | removed_ids):
                for url, has_id in self.iter_urls(client.app, id):
                    if has_id:
                        assert client.get(url).status_code == (404 if id in hidden_ids else 410), (
                            url
                        )
        for name, text in outputs.items():
            assert [value for value in forbidden if value in text] == [], name
        # The same search does find what is public.
        for name in "graphql", "linked-art everything", "turtle everything", "csv paintings":
            assert all(work.id in outputs[name] and work.title in outputs[name] for work in visible)
        assert ("giltwood" in outputs["graphql"]) == self.is_frame_public

    def iter_urls(self, app, painting_id):
        """Yield a URL for every route, and whether it is a resource of the painting."""
        artist_ids = [artist.id for artist in self.collection.artists()]
        parameters = {
            "id": painting_id,
            "version": self.image_versions.get(painting_id, "0"),
            "width": "64",
            "later": artist_ids[0],
            "earlier": artist_ids[-1],
            "region": "full",
            "size": "64,",
            "rotation": "0",
            "file_name": "default.jpg",
        }
        for route in app.routes:
            if isinstance(route, Route):
                is_artist = route.path.startswith("/artists/")
                values = parameters | ({"id": artist_ids[0]} if is_artist else {})
                url = route.path_format.format_map(
                    dict.fromkeys(route.param_convertors, 1) | values
                )
                if url.startswith("/reconcile"):
                    queries = json.dumps({"q": {"query": "Work"}})
                    yield f"{url}?prefix=Work&queries={queries}", False
                else:
                    yield url, "id" in route.param_convertors and not is_artist
        yield f"/paintings/{painting_id}?format=turtle", True

    def iter_graphql_responses(self, client, absent):
        def run_query(query):
            response = client.post("/graphql", json={"query": query}).json()
            assert "errors" not in response, response
            return response["data"]

        metadata_fields = run_query('{ __type(name: "Metadatum") { fields { name } } }')
        fields = PAINTING_FIELDS % " ".join(f["name"] for f in metadata_fields["__type"]["fields"])
        query = f"""{{
            paintings(first: 50) {{ nodes {{ {fields}
                similar(first: 50, sameArtist: true) {{ nodes {{ id title }} }} }} }}
            suspectedCopies(threshold: 0.4) {{ nodes {{ one {{ id }} other {{ id }} }} }} }}"""
        yield "graphql", json.dumps(run_query(query))
        for text in SECRET, *(work.title for work in absent):
            result = run_query(f'{{ paintings(text: "{text}") {{ totalCount }} }}')
            assert result["paintings"]["totalCount"] == 0, text

    def iter_exports(self):
        for format, definition in FORMATS.items():
            for dataset in definition.datasets:
                # Reviews have notes and hidden subjects. Only the owner can export them.
                if dataset != "reviews":
                    of = dataset if len(definition.datasets) > 1 else None
                    self.collection.export(format, file := io.BytesIO(), of=of)
                    if format == "parquet":
                        text = str(pyarrow.parquet.read_table(file).to_pylist())
                    else:
                        text = file.getvalue().decode(errors="replace")
                    yield f"{format} {dataset}", text


EVENTS = [
    Museum.hide_work,
    Museum.withdraw_work,
    Museum.correct_title,
    Museum.rephotograph_work,
    Museum.merge_artists,
    Museum.save_hidden_work_as_png,
    Museum.clear_image_cell,
    Museum.add_second_source,
    Museum.copy_directory,
    Museum.add_work,
    Museum.adopt_column_map,
    Museum.restore_work,
    Museum.publish_column,
    Museum.remove_second_source,
]


def simulate_syncs(museum, schedule):
    """Run one sync for each list of events in `schedule`, after an initial one."""
    try:
        for day, events in enumerate([[], *schedule], 1):
            for event in events:
                event(museum)
            museum.sync(day)
            museum.check_state()
            museum.check_visibility()
    finally:
        if museum.collection:
            museum.collection.close()


@pytest.fixture
def museum_factory(tmp_path, demo_directory, settings):
    def create_museum(seed):
        artist_directories = sorted(path for path in demo_directory.iterdir() if path.is_dir())
        images = [image for path in artist_directories[:5] for image in sorted(path.glob("*.jpg"))]
        random.Random(seed).shuffle(images)
        return Museum(seed, tmp_path / "museum", images, settings)

    return create_museum


def test_every_event_preserves_privacy_reviews_and_ids(museum_factory):
    simulate_syncs(museum_factory(seed=0), [EVENTS[:5], EVENTS[5:10], EVENTS[10:]])


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_month_of_syncs_preserves_privacy_reviews_and_ids(museum_factory, seed):
    museum = museum_factory(seed)
    simulate_syncs(museum, [museum.random.sample(EVENTS, 3) for _ in range(30)])
