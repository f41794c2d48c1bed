import numpy as np
from PIL import Image

from paragone.analysis.same_image import find_same_images


def compute_miniatures(images):
    return np.array([np.asarray(image.convert("L").resize((32, 32))).ravel() for image in images])


def test_altered_versions_match_and_other_works_of_a_series_do_not(demo_directory):
    images = [Image.open(path) for path in sorted(demo_directory.glob("*/*.jpg"))]
    references = images[::8]
    others = [image for index, image in enumerate(images) if index % 8]
    altered = [
        image.crop((4, 2, image.width - 2, image.height - 4)).point(lambda value: value * 0.9)
        for image in references
    ]
    matches = find_same_images(compute_miniatures(altered + others), compute_miniatures(references))
    assert matches == {row: row for row in range(len(references))}
