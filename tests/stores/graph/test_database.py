import pytest

from paragone.errors import LimitError, ParagoneError
from paragone.home import Home
from paragone.stores.connection import connect
from paragone.stores.graph.database import Database

# Neo4j's memory tracker counts each 8 MB string, and stops the query before the heap is full.
OVERSIZED_QUERY = """
WITH reduce(text = 'x', step IN range(1, 23) | text + text) AS text
UNWIND range(1, 500000) AS number RETURN size(collect({number: number, text: text}))
"""


def test_gds_failure_and_memory_limit_are_not_reported_as_outages(empty_settings, monkeypatch):
    home = Home.create(empty_settings.home)
    with connect(home, empty_settings) as connection:
        database = Database(connection, home)
        with pytest.raises(ParagoneError, match=r"(?s)Graph Data Science library failed.*absent"):
            database.run_statement("gds/degree", graphName="absent")
        monkeypatch.setattr(
            "paragone.stores.graph.database.load_statement", lambda _: OVERSIZED_QUERY
        )
        with pytest.raises(LimitError, match="PARAGONE_NEO4J_HEAP"):
            database.run_statement("oversized")
