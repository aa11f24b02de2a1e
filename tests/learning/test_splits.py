import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_wells import field_of, quick, relabelled, toy_field, toy_well

from lithoapp.learning.samples import gather
from lithoapp.learning.splits import BLOCK_GAP_M, plan


def planned(field, **changes):
    recipe = quick(curves=["GR", "RHOB"], **changes)
    samples = gather(field, recipe)
    return samples, *plan(samples, recipe)


@given(
    sizes=st.lists(st.integers(40, 90), min_size=1, max_size=7),
    split=st.sampled_from(["wells", "shuffled"]),
    folds=st.integers(2, 8),
    seed=st.integers(0, 99),
)
def test_each_labelled_row_is_tested_once_a_repeat_and_never_where_it_trains(
    sizes, split, folds, seed
):
    random = np.random.default_rng(seed)
    wells = [toy_well(f"W{n}", n, rows) for n, rows in enumerate(sizes)]
    wells = [relabelled(w, np.where(random.random(len(w)) < 0.2, None, w.labels)) for w in wells]
    samples, scheme, found = planned(
        field_of(*wells), split=split, folds=folds, seed=seed, repeats=2
    )
    assert scheme == ("blocks" if split == "wells" and len(sizes) < 3 else split)
    for repeat in (1, 2):
        tested = np.concatenate([fold.test for fold in found if fold.repeat == repeat])
        assert sorted(tested[samples.y[tested] >= 0]) == np.flatnonzero(samples.y >= 0).tolist()
    for fold in found:
        assert not {*fold.train} & {*fold.test}
        assert (samples.y[fold.train] >= 0).all()
        if scheme == "wells":
            assert not {*samples.well[fold.train]} & {*samples.well[fold.test]}


def test_blocks_are_contiguous_with_a_gap_before_any_training_row():
    samples, scheme, folds = planned(toy_field(1, rows=1000))
    assert (scheme, len(folds)) == ("blocks", 5)
    for fold in folds:
        assert (np.diff(fold.test) == 1).all()
        apart = abs(samples.depth_m[fold.train][:, None] - samples.depth_m[fold.test])
        assert apart.min() == pytest.approx(BLOCK_GAP_M + 0.25)


def test_the_published_holdout_is_a_new_fifth_in_each_repeat():
    _, _, folds = planned(toy_field(), split="holdout", repeats=10)
    assert {(len(fold.train), len(fold.test)) for fold in folds} == {(480, 120)}
    assert len({tuple(fold.test) for fold in folds}) == 10
