"""Match and score rows against a search text. docs/search.md describes the rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paragone.cancellation import check_cancelled
from paragone.parsing.names import fold_text, make_word_set
from paragone.text_search.index import TRIGRAM_LENGTH, Hits, TextIndex

Scores = NDArray[np.float32]
"""A score for each row; 0 if the row does not match."""

_STOP_WORDS = make_word_set("a an and at by in of on the with")
_MIN_LENGTH_FOR_ONE_TYPO = 4
_MIN_LENGTH_FOR_TWO_TYPOS = 8
_CACHE_SIZE = 16

# Added to a field's weight, which is below 10, so that the kind of match outranks the field.
_WHOLE_WORD_BONUS = 40
_PLURAL_BONUS = 30
_PREFIX_BONUS = 10
_PHRASE_BONUS = 20
_ALL_WHOLE_WORDS_BONUS = 10_000


class Segment(NamedTuple):
    text_index: TextIndex
    mask: NDArray[np.bool_]
    """The rows that may be found in `text_index`. The others have no effect on any result."""


@dataclass(frozen=True)
class TextInterpretation:
    """How a search text was matched."""

    did_you_mean: str | None
    """The text with its misspelt words replaced, in lower case; None if none was replaced."""
    has_whole_word_match: bool
    """Whether some result has every word whole. If not, the matches may be accidental."""


class TextMatches(NamedTuple):
    scores: Scores
    interpretation: TextInterpretation


class TextSearch:
    def __init__(
        self, segments: Sequence[Segment], score_years: Callable[[str], Scores | None] | None = None
    ) -> None:
        """`score_years` returns each row's weight for a word that is a year, or else None."""
        # A page of results, its facets and its interpretation all need the same matches.
        self._rank_rows = lru_cache(_CACHE_SIZE)(_Ranker(segments, score_years).rank_rows)

    def find_matches(self, text: str) -> TextMatches:
        return self._rank_rows(fold_text(text))


@dataclass(frozen=True)
class _Ranker:
    segments: Sequence[Segment]
    score_years: Callable[[str], Scores | None] | None

    def rank_rows(self, text: str) -> TextMatches:
        words, total = text.split(), self._create_scores()
        if not words:
            return TextMatches(total, TextInterpretation(None, has_whole_word_match=False))
        is_match, is_whole = np.ones((2, len(total)), bool)
        corrections: dict[str, dict[str, Scores]] = {}
        for word, stop_word in _list_required_words(words):
            check_cancelled()
            scores = self._score_word(word, stop_word, is_only_word=len(words) == 1)
            is_whole &= scores > _PLURAL_BONUS
            if not scores.any() and (candidates := self._find_corrections(word)):
                corrections[word] = candidates
                scores = np.maximum.reduce(list(candidates.values()))
            total += scores
            is_match &= scores > 0
            if not is_match.any():
                break

        total[is_whole] += _ALL_WHOLE_WORDS_BONUS
        total *= is_match
        if len(words) > 1 and not corrections:
            total[is_match & (self._score_phrase(text) > 0)] += _PHRASE_BONUS
        if len(words) > 1:
            # Any part of a value matches, even if it begins or ends with a fragment of a word.
            total = np.maximum(total, self._score_substring(text))
        did_you_mean = None
        if corrections and is_match.any():
            replacements = {
                word: max((np.sum(scores[is_match]), term) for term, scores in terms.items())[1]
                for word, terms in corrections.items()
            }
            did_you_mean = " ".join(replacements.get(word, word) for word in words)
        return TextMatches(total, TextInterpretation(did_you_mean, bool(is_whole.any())))

    def _score_word(self, word: str, stop_word: str | None, *, is_only_word: bool) -> Scores:
        # After a stop word, only the phrase may be completed: "a river" is not in "Rivera".
        prefix = f"{stop_word} {word}" if stop_word else word
        scores = [
            self._score_phrase(word, _WHOLE_WORD_BONUS),
            self._score_phrase(prefix, _PREFIX_BONUS, is_prefix=True),
        ]
        if word.isalpha() and len(singular := word.removesuffix("s")) > 2:
            other_form = f"{word}s" if singular == word else singular
            scores.append(self._score_phrase(other_form, _PLURAL_BONUS))
        # Two characters of a script without spaces are a word, but two Latin letters are noise.
        if not stop_word and (len(word) >= TRIGRAM_LENGTH or is_only_word or not word.isascii()):
            scores.append(self._score_substring(word))
        if self.score_years and (weights := self.score_years(word)) is not None:
            scores.append(weights + np.float32(_WHOLE_WORD_BONUS) * (weights > 0))
        best_scores: Scores = np.maximum.reduce(scores)
        return best_scores

    def _find_corrections(self, word: str) -> dict[str, Scores]:
        """Score the nearest words to `word` that are in rows which may be found."""
        if len(word) < _MIN_LENGTH_FOR_ONE_TYPO or not word.isalpha():
            return {}
        if self._score_phrase(word, is_prefix=True).any() or self._score_substring(word).any():
            return {}
        max_distance = 2 if len(word) >= _MIN_LENGTH_FOR_TWO_TYPOS else 1
        distances: dict[str, int] = {}
        for index, _ in self.segments:
            distances |= index.find_similar_words(word, max_distance)
        for distance in range(1, max_distance + 1):
            if candidates := {
                term: scores
                for term in distances
                if distances[term] == distance and (scores := self._score_phrase(term)).any()
            }:
                return candidates
        return {}

    def _score_phrase(self, phrase: str, bonus: int = 0, *, is_prefix: bool = False) -> Scores:
        return self._score_hits(lambda index: index.find_phrase(phrase, is_prefix=is_prefix), bonus)

    def _score_substring(self, text: str) -> Scores:
        return self._score_hits(lambda index: index.find_substring(text), 0)

    def _score_hits(self, find_hits: Callable[[TextIndex], Hits], bonus: int) -> Scores:
        scores = self._create_scores()
        for index, mask in self.segments:
            rows, weights = find_hits(index)
            np.maximum.at(scores, rows, (weights + np.float32(bonus)) * mask[rows])
        return scores

    def _create_scores(self) -> Scores:
        return np.zeros(len(self.segments[0].mask), np.float32)


def _list_required_words(words: list[str]) -> list[tuple[str, str | None]]:
    """Pair each distinct word with the stop word before it, if any, and omit the stop words.

    The last word is always required, because it may be the beginning of a longer one.
    """
    required_words = (
        (word, previous_word if previous_word in _STOP_WORDS else None)
        for number, (previous_word, word) in enumerate(pairwise(["", *words]), 1)
        if word not in _STOP_WORDS or number == len(words)
    )
    return list(dict.fromkeys(required_words))
