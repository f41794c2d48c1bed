import json
import multiprocessing
import time

import pytest

from paragone import Verdict
from paragone_graphql import query_process
from paragone_graphql.context import Context
from paragone_graphql.operations import Operation
from paragone_graphql.query_process import MIN_BACKLOG, QueryProcess
from paragone_graphql.schema import execute_operation

OPERATION = Operation(query="{ user paintings(first: 2) { nodes { uri similar { totalCount } } } }")


def execute_when_ready(process, context):
    deadline = time.monotonic() + 120
    while not (result := process.try_execute(OPERATION, context)):
        assert time.monotonic() < deadline, "The query process did not start."
        time.sleep(0.05)
    return json.loads(result.body)


@pytest.mark.usefixtures("undo_reviews")
def test_process_starts_on_backlog_sees_reviews_and_may_be_killed(collection, monkeypatch):
    def create_context():
        return Context(collection, "https://museum.example", user="Ana")

    monkeypatch.setattr(query_process, "has_spare_resources", lambda: True)
    process, other_children = QueryProcess(collection, int), multiprocessing.active_children()
    process.start_if_needed(MIN_BACKLOG - 1)
    assert process.try_execute(OPERATION, create_context()) is None
    process.start_if_needed(MIN_BACKLOG)
    before = execute_when_ready(process, create_context())
    assert before == execute_operation(OPERATION, create_context())

    collection.review(Verdict.HIDE, [collection.paintings(first=1)[0].id])
    after = execute_when_ready(process, create_context())
    assert before != after == execute_operation(OPERATION, create_context())

    [child] = set(multiprocessing.active_children()).difference(other_children)
    child.kill()
    assert process.try_execute(OPERATION, create_context()) is None
