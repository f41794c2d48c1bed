"""The `Edition` that describes a set of inputs, and the hash that detects a change in them."""

import hashlib
import json
from datetime import UTC, datetime

from paragone.analysis.rankers import RANKER_VERSION
from paragone.lenses import Preset, get_preset
from paragone.model.edition import Edition
from paragone.settings import Settings
from paragone.stores.serialization import to_json
from paragone_ingest.edition_data import EditionData
from paragone_ingest.publishing.model_fingerprint import compute_current_model_fingerprint
from paragone_ingest.publishing.painting_properties import compute_graph_fingerprint

_ANALYSIS_SETTINGS = (
    *("name", "links", "influence", "q", "as_published", "per_component"),
    *("text_feature", "copy_features"),
)
"""The fields of a preset that affect an edition and are not in the model fingerprint."""


def build_edition(
    edition_data: EditionData,
    preset: Preset,
    previous: Edition | None,
    settings: Settings,
    *,
    vectors: str,
    fitted_on: int,
) -> Edition:
    return Edition(
        number=previous.number + 1 if previous else 1,
        created=datetime.now(UTC),
        preset=preset.name,
        lenses=_list_added_lenses(preset),
        vectors=vectors,
        previous_vectors=previous.vectors if previous else None,
        model=compute_current_model_fingerprint(preset),
        inputs=compute_input_hash(edition_data, preset),
        fitted_on=fitted_on,
        ranker_version=RANKER_VERSION,
        graph_fingerprint=compute_graph_fingerprint(settings, len(edition_data.paintings)),
        details=previous.details if previous else None,
    )


def compute_input_hash(edition_data: EditionData, preset: Preset) -> str:
    """Hash all inputs of an edition except its paintings, which are compared individually."""
    settings = {name: getattr(preset, name) for name in _ANALYSIS_SETTINGS}
    model = compute_current_model_fingerprint(preset)
    verdicts = sorted(edition_data.copy_verdicts.items())
    digest = hashlib.sha256(json.dumps([model, RANKER_VERSION, settings, verdicts]).encode())
    for value in (
        *edition_data.artists,
        *edition_data.documented_influences,
        *edition_data.sources,
    ):
        digest.update(to_json(value).encode())
    return digest.hexdigest()


def _list_added_lenses(preset: Preset) -> tuple[str, ...]:
    preset_lenses = get_preset(preset.name).lenses
    return tuple(lens.name for lens in preset.lenses if lens not in preset_lenses)
