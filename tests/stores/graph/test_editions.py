from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from paragone import Collection
from paragone.home import Home
from paragone.model.edition import ArtistGraph
from paragone.model.graph import CentralityScores, Resemblance, ResolvedArtist
from paragone.stores.connection import connect
from paragone.stores.graph import editions
from paragone.stores.graph.database import Database
from paragone.stores.graph.editions import activate_edition, read_edition


@pytest.fixture
def database(empty_settings):
    home = Home.create(empty_settings.home)
    with connect(home, empty_settings) as connection:
        database = Database(connection, home)
        database.prepare_for_writes()
        yield database


def build_graph(number):
    """Return a graph in which every node and edge differs from that of any other `number`."""
    ids = [f"artist-{index:03}" for index in range(number, number + 200)]
    return ArtistGraph(
        artists=[ResolvedArtist(id=id, name=f"{id} {number}") for id in ids],
        measures=dict.fromkeys(ids, CentralityScores(degree=number)),
        resemblances=[Resemblance(ids[0], id, number) for id in ids[1:]],
    )


def test_collection_opens_and_answers_while_another_transaction_holds_the_lock(collection):
    def count_artists():
        with Collection(collection.home, collection.settings) as reader:
            return len(reader.artists())

    with ThreadPoolExecutor(1) as executor:
        count = collection.database.run_with_lock(
            lambda *_: executor.submit(count_artists).result(timeout=30)
        )
    assert count == len(collection.artists())


def test_reader_sees_only_whole_graphs_while_editions_are_activated(
    database, collection, monkeypatch
):
    monkeypatch.setattr(editions, "CONFIRMATION_DELAY_SECONDS", 0.3)
    template = collection.view.snapshot.edition

    def activate(*numbers):
        for number in numbers:
            edition = replace(template, number=number)
            activate_edition(database, edition, build_graph(number), {}, [], [])

    def read_whole_edition():
        edition, graph = read_edition(database)
        assert graph == build_graph(edition.number)
        return edition.number

    activate(1)
    with ThreadPoolExecutor(1) as executor:
        writer = executor.submit(activate, 2, 3, 4, 5)
        while not writer.done():
            read_whole_edition()
    writer.result()

    # Activate edition 6 between the reader's statements.
    read_suggestions = editions.read_suggestions

    def activate_then_read(database):
        monkeypatch.setattr(editions, "read_suggestions", read_suggestions)
        activate(6)
        return read_suggestions(database)

    monkeypatch.setattr(editions, "read_suggestions", activate_then_read)
    assert read_whole_edition() == 6

    # A killed writer leaves the flag set.
    database.run_statement("write/edition", edition={"activating": True})
    assert read_whole_edition() == 6
