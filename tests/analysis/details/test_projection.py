import numpy as np

from paragone.analysis.details.projection import fit_label_projection, fit_matching_projection


def test_matching_projection_ignores_channels_that_differ_within_pairs():
    random = np.random.default_rng(0)
    content = random.normal(5, 1, (2000, 3))
    tokens, paired = (np.hstack([content, random.normal(0, 4, (2000, 5))]) for _ in range(2))
    projection = fit_matching_projection(tokens, paired, dimension=3)
    one, other = (values @ projection[:-1] + projection[-1] for values in (tokens, paired))
    assert np.abs(one.mean(axis=0)).max() < 0.05 * one.std()
    assert (one - other).std() < 0.1 * one.std()


def test_label_projection_is_positive_where_each_label_holds():
    tokens = np.random.default_rng(0).standard_normal((4000, 4))
    labels = np.column_stack([tokens[:, 0] > 0.3, tokens[:, 1] < tokens[:, 2]])
    projection = fit_label_projection(tokens, labels)
    assert ((tokens @ projection[:-1] + projection[-1] > 0) == labels).mean() > 0.95
