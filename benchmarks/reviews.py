"""The time to record a review and see its effect, by the number of stored reviews."""

import random
import shutil
import statistics
import tempfile
from datetime import UTC, datetime
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from benchmarks.harness import BenchmarkConfig, format_table, time_call
from paragone import Collection, Review, Verdict
from paragone.home import Home
from paragone.settings import Settings
from paragone.stores.graph.reviews import write_reviews

REVIEW_COUNTS = 300, 3000
SAMPLE_COUNT = 30
VERDICTS = Verdict.REJECT, Verdict.CONFIRM, Verdict.CORRECT, Verdict.NOT_COPY


class ReviewGenerator:
    def __init__(self, collection: Collection) -> None:
        self._random = random.Random(0)
        self._painting_ids = [painting.id for painting in collection.paintings(first=None)]
        self._pairs = [influence.pair for influence in collection.open_suggestions()]

    def generate_arguments(self, verdict: Verdict) -> dict[str, Any]:
        if verdict is Verdict.CORRECT:
            subjects = self._random.sample(self._painting_ids, 1)
            return {"verdict": verdict, "subjects": tuple(subjects), "title": "Corrected"}
        if verdict is Verdict.NOT_COPY:
            return {"verdict": verdict, "subjects": (*self._random.sample(self._painting_ids, 2),)}
        return {"verdict": verdict, "subjects": self._random.choice(self._pairs)}


def run_benchmark(config: BenchmarkConfig) -> str:
    with tempfile.TemporaryDirectory() as directory:
        home = shutil.copytree(config.ensure_dataset_home("best-artworks"), Path(directory, "home"))
        with Collection(Home.open(home), Settings(home=home, neo4j_linger=0)) as collection:
            generator = ReviewGenerator(collection)
            _measure_reviews(collection, generator)  # Warm up Neo4j's query plans and the JVM.
            rows = []
            for review_count in REVIEW_COUNTS:
                _add_reviews(collection, generator, review_count)
                rows.append([f"{review_count:,}", *_measure_reviews(collection, generator)])
    return format_table(["Stored reviews", *(f"`{v.name}`, ms" for v in VERDICTS)], rows)


def _add_reviews(collection: Collection, generator: ReviewGenerator, total_count: int) -> None:
    verdicts = islice(cycle(VERDICTS), total_count - collection.reviews(first=0).total)
    reviews = [
        Review(
            id=f"review:{total_count}-{index}",
            created=datetime.now(UTC),
            **generator.generate_arguments(verdict),
        )
        for index, verdict in enumerate(verdicts)
    ]
    write_reviews(collection.database, reviews)
    collection.pinned()


def _measure_reviews(collection: Collection, generator: ReviewGenerator) -> list[str]:
    def review_and_reload(verdict: Verdict) -> None:
        review = collection.review(**generator.generate_arguments(verdict))
        assert review.id in collection.view.review_state.reviews

    rounds = [
        [time_call(partial(review_and_reload, verdict))[1] for verdict in VERDICTS]
        for _ in range(SAMPLE_COUNT)
    ]
    return [f"{1000 * statistics.median(seconds):.0f}" for seconds in zip(*rounds, strict=True)]
