from paragone.analysis.details import MatchKind, RegionMatch, select_indirect_pairs
from paragone.analysis.details.boxes import WHOLE_IMAGE, fit_box_transform
from paragone.analysis.details.indirect_pairs import MAX_INDIRECT_PAIRS
from paragone.model.region import Region

LEFT, RIGHT = Region(0.1, 0.4, 0.2, 0.2), Region(0.6, 0.4, 0.2, 0.2)


def make_matches(one_box, other_box, kind=MatchKind.DETAIL):
    transform = fit_box_transform(one_box, other_box, False)
    return [RegionMatch(one_box, other_box, 0.5, False, kind, transform)]


COPY = make_matches(WHOLE_IMAGE, WHOLE_IMAGE, MatchKind.COPY)


def test_replica_is_paired_with_the_image_that_borrows_from_its_original():
    matches = {(0, 1): COPY, (1, 2): make_matches(LEFT, RIGHT), (1, 3): COPY}
    assert select_indirect_pairs(matches) == {(0, 2), (2, 3)}


def test_images_that_share_different_parts_of_a_third_are_not_paired():
    matches = {(0, 1): make_matches(LEFT, LEFT), (1, 2): make_matches(RIGHT, RIGHT)}
    assert select_indirect_pairs(matches) == set()


def test_replica_gets_a_bounded_number_of_pairs():
    boxes = [Region(index / 20, 0.4, 0.05, 0.2) for index in range(20)]
    matches = {(1, key): make_matches(box, box) for key, box in enumerate(boxes, 2)}
    assert len(select_indirect_pairs({(0, 1): COPY} | matches)) == MAX_INDIRECT_PAIRS
