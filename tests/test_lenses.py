from dataclasses import fields, replace

import pytest

from paragone.errors import InputError
from paragone.lenses import LENSES, PRESETS, Lens, compute_model_fingerprint, get_lens, get_preset
from paragone.vision.encoding import FEATURE_DIMENSIONS


def test_every_lens_feature_has_an_encoder():
    assert {
        feature for lens in LENSES.values() for feature in lens.features
    } <= FEATURE_DIMENSIONS.keys()


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_preset_includes_referenced_lenses_and_text_and_copy_features(preset):
    assert {preset.links, *preset.influence} <= {lens.name for lens in preset.lenses}
    assert {"subject", "style", "miniature"} <= set(preset.features)


def test_with_lenses_adds_learned_metric_lens_once():
    preset = get_preset(" Default").with_lenses(["HOG+lmnn", "hog+lmnn", "style"])
    assert preset.lenses[:-1] == PRESETS["default"].lenses
    assert (preset.lenses[-1].name, preset.lenses[-1].metric) == ("hog+lmnn", "lmnn")
    assert "hog" in preset.features


@pytest.mark.parametrize(
    ("lookup", "name", "choice"),
    [(get_lens, "sift", "gist"), (get_lens, "hog+", "lmnn"), (get_preset, "vasari", "saleh")],
)
def test_unknown_name_error_lists_valid_choices(lookup, name, choice):
    with pytest.raises(InputError, match=choice):
        lookup(name)


def test_model_fingerprint_depends_on_settings_but_not_on_descriptions():
    def compute_fingerprint(**lens_changes):
        preset = get_preset("default")
        lenses = tuple(replace(lens, **lens_changes) for lens in preset.lenses)
        return compute_model_fingerprint(replace(preset, lenses=lenses), str, analysis_version=1)

    assert compute_fingerprint(description="Reworded.") == compute_fingerprint()
    changes = {
        "name": "other",
        "features": ("hog",),
        "dimensions": 7,
        "whitened": False,
        "sharpened": False,
        "metric": "lmnn",
    }
    assert {*changes, "description"} == {field.name for field in fields(Lens)}
    for name, value in changes.items():
        assert compute_fingerprint(**{name: value}) != compute_fingerprint()
