import pickle
import sys

import pytest
from PIL import Image

from paragone.errors import MissingExtraError
from paragone.settings import Settings
from paragone.vision.encoders.gpu_detection import has_usable_gpu
from paragone.vision.encoding import encode_images


@pytest.fixture(autouse=True)
def without_timm(monkeypatch):
    monkeypatch.setitem(sys.modules, "timm", None)


@pytest.mark.parametrize("feature_name", ["vgg16", "classemes"])
def test_feature_that_needs_torch_names_the_extra(feature_name, tmp_path):
    with pytest.raises(
        MissingExtraError, match=rf'{feature_name} needs(?s:.*)"\.\[torch\]"'
    ) as info:
        encode_images([Image.new("RGB", (9, 9))], [feature_name], Settings(cache=tmp_path))
    # A Ray worker returns its error pickled.
    assert str(pickle.loads(pickle.dumps(info.value))) == str(info.value)


def test_gpu_is_not_used_without_the_extra(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: name)
    monkeypatch.setitem(sys.modules, "paragone.vision.encoders.torch_runtime", None)
    assert not has_usable_gpu()
