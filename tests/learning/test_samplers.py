"""The samplers against the Chengbei paper's equations."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lithoapp.learning import enn
from lithoapp.learning.samplers import SAMPLERS, SYNTHETIC, resample


def run(name, x, y, seed=0):
    x = np.array(x, np.float32).reshape(len(y), -1)
    return resample(SAMPLERS[name], x, np.array(y), ["A", "B", "C", "D"], seed)


def enn_by_the_book(x, y):
    rows = list(range(len(y)))
    while len(rows) > 3:
        stay = []
        for i in rows:
            near = sorted((j for j in rows if j != i), key=lambda j: np.linalg.norm(x[i] - x[j]))
            votes = Counter(y[j] for j in near[:3])
            stay += [i] * (votes[y[i]] == max(votes.values()))
        if stay == rows:
            break
        rows = stay
    return rows


def test_smote_draws_between_a_sample_and_one_of_its_five_nearest():
    random = np.random.default_rng(1)
    rare = random.normal(size=(12, 2))
    done = run("smote", np.r_[random.normal(size=(60, 2)), rare], [0] * 60 + [1] * 12)
    assert np.bincount(done.y).tolist() == [60, 60]
    apart = np.linalg.norm(rare[:, None] - rare, axis=2)
    pairs = [(i, j) for i in range(12) for j in np.argsort(apart[i])[1:6]]
    for point in done.x[done.origin == SYNTHETIC]:
        to = np.linalg.norm(rare - point, axis=1)
        assert min(to[i] + to[j] - apart[i, j] for i, j in pairs) < 1e-5


def test_adasyn_shares_new_samples_by_how_many_neighbours_are_of_another_class():
    # Three far-apart groups of six rare samples. Nothing is near the first, so r = 0. In the
    # second each has one common neighbour (r = 1/5), and in the third two (r = 2/5).
    # With N - M = 54, equation 6 gives each sample 0, 3 and 6 new ones.
    offsets = np.array([0.0, 0.1, 0.2, 0.3, 0.4, 0.5])
    rare = np.r_[offsets, 100 + offsets, 200 + offsets]
    common = np.r_[100.25, 200.24, 200.26, 1000 + np.arange(69)]
    done = run("adasyn", np.r_[common, rare], [0] * 72 + [1] * 18)
    made = done.x[done.origin == SYNTHETIC, 0]
    assert np.histogram(made, [-1, 1, 99, 101, 199, 201])[0].tolist() == [0, 0, 18, 0, 36]
    assert not done.notes


def test_enn_removes_from_every_class_and_repeats_until_stable():
    # Round 1 removes the B at 1.5, the A at 51.5, and the Bs at 6.2 and 8. The B at 7 has two B
    # neighbours until they are gone, so it takes a second round.
    a = [0, 1, 2, 3, 5.5, 5.6, 5.7, 8.5, 8.6, 8.7, 51.5]
    b = [1.5, 6.2, 7, 8, 50, 51, 52, 53]
    done = run("enn", a + b, [0] * len(a) + [1] * len(b))
    assert done.x[done.y == 0, 0].tolist() == pytest.approx(a[:-1])
    assert done.x[done.y == 1, 0].tolist() == [50, 51, 52, 53]


@pytest.mark.parametrize("seed", range(5))
def test_enn_agrees_with_a_literal_reading_of_equation_7(seed):
    random = np.random.default_rng(seed)
    y = random.integers(3, size=120)
    x = random.normal(size=(120, 2)) + 0.9 * y[:, None]
    kept, spared = enn.edit(x, y)
    assert not spared
    assert np.flatnonzero(kept).tolist() == enn_by_the_book(x, y)


@pytest.mark.parametrize("grower", ["smote", "adasyn"])
def test_a_combination_is_the_grower_and_then_enn(grower):
    random = np.random.default_rng(2)
    y = np.repeat([0, 1], [60, 15])
    x = random.normal(size=(75, 2)) + y[:, None]
    grown, both = run(grower, x, y), run(f"{grower}+enn", x, y)
    assert len(both.y) < len(grown.y)
    np.testing.assert_array_equal(both.x, grown.x[enn_by_the_book(grown.x, grown.y)])


def test_enn_spares_a_class_that_would_vanish_and_says_so():
    done = run("enn", [0, 1, 2, 3, 4, 5, 2.5], [0] * 6 + [1])
    assert done.y.tolist() == [0] * 6 + [1]
    assert done.notes[0].startswith("B: ENN would have removed the whole class")


def test_adasyn_says_when_smote_stood_in():
    done = run(
        "adasyn", [*range(20), *range(100, 108), 300, 301, 500], [0] * 20 + [1] * 8 + [2, 2, 3]
    )
    assert np.bincount(done.y).tolist() == [20] * 4
    assert "borders another class" in done.notes[0]
    assert "too few samples" in done.notes[1]
    assert "one sample was copied" in done.notes[2]


def test_class_weights_give_each_class_the_same_total():
    done = run("weights", range(8), [0] * 6 + [1] * 2)
    assert np.bincount(done.y, done.weight).tolist() == pytest.approx([4, 4])


@pytest.mark.parametrize("name", SAMPLERS)
@given(
    sizes=st.lists(st.integers(0, 14), min_size=2, max_size=4).filter(any), seed=st.integers(0, 99)
)
def test_every_sampler_keeps_every_class_and_real_rows_unchanged(name, sizes, seed):
    random = np.random.default_rng(seed)
    y = np.repeat(np.arange(len(sizes)), sizes)
    x = random.normal(size=(len(y), 2)).round().astype(np.float32)
    x[random.random(x.shape) < 0.2] = np.nan
    done = run(name, x, y, seed)
    real = done.origin != SYNTHETIC
    assert set(done.y) == set(y)
    np.testing.assert_array_equal(np.nan_to_num(done.x[real]), np.nan_to_num(x[done.origin[real]]))
    np.testing.assert_array_equal(done.y[real], y[done.origin[real]])
