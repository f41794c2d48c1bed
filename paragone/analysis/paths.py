"""Search for influence paths that satisfy the time rule between all of their artists.

The rule must hold between every artist and every subsequent one, not only adjacent pairs, so
neither Cypher's `shortestPath` nor GDS can find these paths.

A path's score is the product of its step scores. Ties are broken in favour of the shorter path.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from heapq import heappop, heappush
from typing import Self

from paragone.analysis.chronology import satisfies_time_rule
from paragone.cancellation import check_cancelled

Path = tuple[str, ...]
YearRange = tuple[float, float]


class TemporalPathFinder:
    """Searches a directed graph of artists."""

    def __init__(
        self,
        steps: Iterable[tuple[str, str, float]],
        active_years: Mapping[str, tuple[int | None, int | None]],
    ) -> None:
        """Each of `steps` is (influencer, influenced, score). A year of None is unbounded."""
        self._successors: dict[str, dict[str, float]] = defaultdict(dict)
        self._predecessors: dict[str, dict[str, float]] = defaultdict(dict)
        self._add_steps(steps)
        self._forward_years: dict[str, YearRange] = {
            artist: (
                -math.inf if first_year is None else first_year,
                math.inf if last_year is None else last_year,
            )
            for artist, (first_year, last_year) in active_years.items()
        }
        # Negating the years lets the same check apply when traversing a path in reverse.
        self._backward_years = {
            a: (-last_year, -first_year)
            for a, (first_year, last_year) in self._forward_years.items()
        }

    def with_changes(
        self, *, removed: Iterable[tuple[str, str]], added: Iterable[tuple[str, str, float]]
    ) -> Self:
        """Return a copy without the steps `removed`, and then with `added`.

        It shares the steps of unaffected artists, so it is much cheaper than a new finder.
        """
        removed, added, finder = list(removed), list(added), copy(self)
        pairs = [*removed, *(step[:2] for step in added)]
        finder._successors = _copy_edges(self._successors, {pair[0] for pair in pairs})
        finder._predecessors = _copy_edges(self._predecessors, {pair[1] for pair in pairs})
        for influencer, influenced in removed:
            finder._successors[influencer].pop(influenced, None)
            finder._predecessors[influenced].pop(influencer, None)
        finder._add_steps(added)
        return finder

    def iter_paths(self, start: str, end: str, max_steps: int) -> Iterator[Path]:
        """Yield every simple path from `start` to `end` within `max_steps`, by descending score.

        The search starts at `end`, because in-degree is small and out-degree can be large.
        """
        years = self._backward_years
        if start != end and not satisfies_time_rule(years[end][0], years[start][1]):
            return
        steps_from_start = self._compute_hop_counts(start, max_steps - 1)
        queue: list[tuple[float, int, Path, float]] = [(0.0, 0, (end,), years[end][0])]
        while queue:
            check_cancelled()
            cost, _, path, bound = heappop(queue)
            if path[-1] == start:
                yield path[::-1]
                continue
            if not satisfies_time_rule(bound, years[start][1]):
                continue
            for source, step_cost in self._predecessors.get(path[-1], {}).items():
                min_steps = len(path) + steps_from_start.get(source, max_steps)
                first_year, last_year = years[source]
                if (
                    min_steps <= max_steps
                    and satisfies_time_rule(bound, last_year)
                    and source not in path
                ):
                    entry = (cost + step_cost, min_steps, (*path, source), max(bound, first_year))
                    heappush(queue, entry)

    def find_descendants(self, artist: str, max_steps: int) -> list[Path]:
        """Return the best path to each artist reachable from `artist`, by descending score."""
        return _find_best_paths(artist, self._successors, self._forward_years, max_steps)

    def find_ancestors(self, artist: str, max_steps: int) -> list[Path]:
        """Return the best path from each artist that reaches `artist`, by descending score."""
        return [
            path[::-1]
            for path in _find_best_paths(
                artist, self._predecessors, self._backward_years, max_steps
            )
        ]

    def _add_steps(self, steps: Iterable[tuple[str, str, float]]) -> None:
        for influencer, influenced, score in steps:
            cost = -math.log(max(score, 1e-12))
            self._successors[influencer][influenced] = cost
            self._predecessors[influenced][influencer] = cost

    def _compute_hop_counts(self, start: str, max_steps: int) -> dict[str, int]:
        """Return the minimum step count from `start` to each artist, ignoring the time rule."""
        steps, frontier = {start: 0}, {start}
        for depth in range(1, max_steps + 1):
            frontier = set[str]().union(*filter(None, map(self._successors.get, frontier)))
            frontier = frontier.difference(steps)
            steps |= dict.fromkeys(frontier, depth)
        return steps


def _copy_edges(
    edges: Mapping[str, dict[str, float]], changed_artists: Iterable[str]
) -> dict[str, dict[str, float]]:
    return {**edges, **{artist: dict(edges.get(artist, {})) for artist in changed_artists}}


def _find_best_paths(
    start: str,
    edges: Mapping[str, Mapping[str, float]],
    years: Mapping[str, YearRange],
    max_steps: int,
) -> list[Path]:
    """Run Dijkstra's algorithm, revisiting an artist at fewer steps or an earlier year bound."""
    best_paths: dict[str, Path] = {}
    visits: dict[str, list[tuple[int, float]]] = defaultdict(list)
    queue: list[tuple[float, int, Path, float]] = [(0.0, 0, (start,), years[start][0])]
    while queue:
        cost, steps, path, bound = heappop(queue)
        artist = path[-1]
        if any(
            visited_steps <= steps and visited_bound <= bound
            for visited_steps, visited_bound in visits[artist]
        ):
            continue
        visits[artist].append((steps, bound))
        best_paths.setdefault(artist, path)
        if steps < max_steps:
            for neighbour, step_cost in edges.get(artist, {}).items():
                first_year, last_year = years[neighbour]
                if satisfies_time_rule(bound, last_year):
                    heappush(
                        queue,
                        (cost + step_cost, steps + 1, (*path, neighbour), max(bound, first_year)),
                    )
    return list(best_paths.values())[1:]
