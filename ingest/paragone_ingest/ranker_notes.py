"""Report that an ingest changed the ranker, and with it every suggestion's rank and score."""

from dataclasses import dataclass

from paragone.analysis.ranker_training import MIN_TRAINING_PAIRS
from paragone.errors import HomeError
from paragone.home import Home
from paragone.model.edition import Edition
from paragone.stores.edition_files import read_analysis


@dataclass(frozen=True)
class RankerState:
    preset: str
    version: int
    training_pair_count: int
    """0 unless the ranker is learned."""


def read_ranker_state(home: Home, edition: Edition | None) -> RankerState | None:
    """Return None if there is no ranker, or if the edition's files are damaged."""
    if edition is None or edition.is_empty:
        return None
    try:
        trained = read_analysis(home, edition.number).trained_weights
    except HomeError:
        return None
    return RankerState(edition.preset, edition.ranker_version, len(trained.pairs) if trained else 0)


def describe_ranker_change(old: RankerState | None, new: RankerState | None) -> list[str]:
    if old is None or new is None or old == new:
        return []
    old_count, count = old.training_pair_count, new.training_pair_count
    if old.preset != new.preset:
        change = f"it is now that of the preset {new.preset!r}, and was that of {old.preset!r}"
    elif count and not old_count:
        change = (
            f"it now learns from the {count:,} documented pairs. They leave the suggestions, and "
            "keep their measured rank among the documented influences"
        )
    elif old_count and not count:
        change = f"it no longer learns, since fewer than {MIN_TRAINING_PAIRS} pairs are documented"
    elif old_count != count:
        change = f"it now learns from {count:,} documented pairs, and did from {old_count:,}"
    else:
        change = "this version of Paragone has other formulas"
    return [
        f"The ranker changed: {change}. Ranks and scores are not comparable with the previous "
        "edition's."
    ]
