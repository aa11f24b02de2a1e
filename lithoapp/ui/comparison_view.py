"""A comparison's results, as the Compare page shows them."""

import pandas as pd
import streamlit as st

from lithoapp.learning.comparison import Comparison
from lithoapp.learning.result import SCHEME_TITLES, Result, title
from lithoapp.learning.verdict import difference, sentence
from lithoapp.plots import scores as plots
from lithoapp.ui import progress, scorecard
from lithoapp.ui.recipe_form import model_title, sampler_title
from lithoapp.ui.text import SCORE_NAMES, WHY_SHUFFLED_FLATTERS, plain
from lithoapp.ui.widgets import bullets, chart, page_path, remembered, table

_TESTS = {"wells": "Held out", "shuffled": "Shuffled", "holdout": "Shuffled 80/20"}
_COLUMNS = scorecard.COLUMNS | {
    "sampler": "Sampler", "model": "Model", "split": "Test", "preset": None,
    "repeat": "Repeat", "fold": "Fold", "setting": "Setting", "value": "Value",
    "against": "Against", "in_words": st.column_config.TextColumn("Verdict", width=900),
    "verdict": None, "gain": None, "low": None, "high": None,
    "blind_accuracy": st.column_config.NumberColumn("Blind accuracy", format="%.3f"),
    "blind_macro_f1": st.column_config.NumberColumn("Blind macro-F1", format="%.3f"),
}  # fmt: skip


def best(comparison: Comparison) -> None:
    """The leader, and the way from any combination to Logs and Export."""
    ranked = sorted(comparison.honest().results, key=lambda r: -r.scores()["macro_f1"])
    top, scores = ranked[0], ranked[0].scores()
    words = (
        f"**{title(top.recipe)}** leads on {SCHEME_TITLES[top.summary.scheme]}, with macro-F1 "
        f"{scores['macro_f1']:.3f} and accuracy {scores['accuracy']:.3f}."
    )
    if len(ranked) > 1:
        words += " " + plain(
            sentence(difference(top, ranked[1]), f"the next, {title(ranked[1].recipe)}")
        )
        words += " The best of many tries tends to score a little lower on new wells."
    st.markdown(words)
    if top.recipe.split != "wells":
        st.warning(f"These scores flatter. {WHY_SHUFFLED_FLATTERS} Test on whole wells to choose.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = _pick("Combination", ranked, "compare/use")
        if st.button("Use it on Logs and Export", disabled=progress.busy()):
            progress.start_training(chosen.recipe.changed(split="wells"))
            st.switch_page(page_path("Logs"))


def verdict(comparison: Comparison) -> None:
    honest = comparison.honest()
    rows = _worded(honest.verdicts(), honest)
    if rows.empty:
        st.info("A verdict needs a sampler and No sampler, or Class weights, under the same model.")
        return
    st.markdown(honest.answer())
    baselines = list(rows["against"].unique())
    against = st.segmented_control(
        "Against", baselines, default=baselines[0], required=True, format_func=sampler_title
    )
    rows = rows[rows["against"] == against]
    bullets(honest.conclusions(against))
    chart(plots.gain_intervals(rows, sampler_title(against).lower()), "verdict")
    st.caption(
        "Each interval comes from the paired differences across wells. Where samplers make no "
        "difference at all, about one interval in twenty still misses zero by chance. The "
        "Chengbei paper gives each sampler its own model settings, which count towards its gain."
    )
    table(rows, "verdicts", _COLUMNS | {"split": None, "against": None})


def scores(comparison: Comparison) -> None:
    rows, score = _worded(comparison.overall(), comparison), _score_picker()
    tests = rows.groupby("split", sort=False)
    if len(tests) > 1:
        st.info(WHY_SHUFFLED_FLATTERS)
        both = rows.assign(name=rows["model"] + ", " + rows["sampler"])
        chart(plots.grouped_bars(both, "name", "split", score, SCORE_NAMES[score]), "both tests")
    for test, own in tests:
        figure = plots.grouped_bars(own, "model", "sampler", score, f"{SCORE_NAMES[score]}: {test}")
        chart(figure, f"scores {test}")
    table(rows, "overall scores", _COLUMNS)
    with st.expander("Notes on how these were trained"):
        bullets(dict.fromkeys(n for result in comparison.results for n in result.summary.notes))


def spread(comparison: Comparison) -> None:
    repeated = comparison.results[0].recipe.repeats > 1
    rows = _worded(comparison.by_repeat() if repeated else comparison.scores(), comparison)
    score = _score_picker()
    st.caption("Each dot is one repeat." if repeated else "Each dot is one fold of the one repeat.")
    for test, own in rows.groupby("split", sort=False):
        figure = plots.boxes(own, "model", "sampler", score, f"{SCORE_NAMES[score]}: {test}")
        chart(figure, f"spread {test}")
    table(rows, "scores", _COLUMNS)


def by_class(comparison: Comparison) -> None:
    rows = _worded(comparison.by_class(), comparison)
    with st.container(horizontal=True):
        model = st.selectbox("Model", rows["model"].unique(), **remembered("compare/model"))
        test = st.selectbox("Test", rows["split"].unique(), **remembered("compare/test"))
        kinds = ["f1", "jaccard", "precision", "recall"]
        score = st.selectbox("Score", kinds, format_func=SCORE_NAMES.__getitem__)
    rows = rows[(rows["model"] == model) & (rows["split"] == test)]
    chart(plots.grouped_bars(rows, "class", "sampler", score, SCORE_NAMES[score]), "by class")
    wide = rows.pivot_table(score, "class", "sampler", sort=False).round(3).reset_index()
    table(wide, f"{score} by class and sampler", _COLUMNS)


def one_combination(comparison: Comparison) -> None:
    result = _pick("Show", list(comparison.results), "compare/one")
    scorecard.by_class(result)
    scorecard.confusion(result)
    scorecard.by_well(result)
    if result.recipe.blind_wells:
        scorecard.blind_test(result)
    scorecard.what_was_done(result)


def tuning(comparison: Comparison) -> None:
    rows = _worded(comparison.tuning(), comparison)
    if rows.empty:
        st.info(
            "Nothing was tuned. Choose a search under More settings to see each setting's effect."
        )
    else:
        st.caption("These scores come from inside the training folds, and only chose the settings.")
        for (model, test), own in rows.groupby(["model", "split"], sort=False):
            st.markdown(f"**{model}** ({test.lower()})")
            chart(plots.tuning_curves(own), f"tuning {model} {test}")
        table(rows, "tuning", _COLUMNS)
    st.markdown("The settings that each fold trained with:")
    table(_worded(comparison.settings(), comparison), "settings", _COLUMNS)


def _pick(label: str, results: list[Result], name: str) -> Result:
    by_key = {result.summary.key: result for result in results}

    def words(key: str) -> str:
        recipe = by_key[key].recipe
        return title(recipe) + ("" if recipe.split == "wells" else ", shuffled")

    kept = remembered(f"{name}/{results[0].summary.key}")
    return by_key[st.selectbox(label, by_key, format_func=words, width=340, **kept)]


def _score_picker() -> str:
    kinds = [name for name in SCORE_NAMES if name == "accuracy" or name.startswith("macro")]
    score: str = st.segmented_control(
        "Score", kinds, default="macro_f1", required=True, format_func=SCORE_NAMES.__getitem__,
        **remembered("compare/score"),
    )  # fmt: skip
    return score


def _worded(rows: pd.DataFrame, comparison: Comparison) -> pd.DataFrame:
    """Titles for names. The recommended recipe stands apart from a paper's models."""
    if rows.empty:
        return rows
    mixed = len({result.recipe.preset for result in comparison.results}) > 1
    apart = mixed & (rows["preset"] == "recommended")
    return rows.assign(
        sampler=rows["sampler"].map(sampler_title),
        model=rows["model"].map(model_title).mask(apart, "Recommended"),
        split=rows["split"].map(_TESTS),
    )
