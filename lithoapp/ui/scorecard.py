"""One result, as the Train page shows it."""

import streamlit as st

from lithoapp.learning.checks import resolve
from lithoapp.learning.result import SCHEME_TITLES, Result
from lithoapp.plots.scores import class_score_bars, confusion_matrix
from lithoapp.ui import progress, state, trained
from lithoapp.ui.recipe_form import GAPS, TUNING
from lithoapp.ui.text import SCORE_HELP, SCORE_NAMES, WHY_SHUFFLED_FLATTERS, plain
from lithoapp.ui.widgets import bullets, chart, table

COLUMNS = {
    "class": "Class",
    "well": "Well",
    "samples": st.column_config.NumberColumn("Samples", format="localized"),
    "baseline_accuracy": st.column_config.NumberColumn(
        "Guessing", format="%.3f", help="The accuracy of always naming the commonest class."
    ),
}


def headline(result: Result) -> None:
    scores, guessing = result.scores(), result.baseline()
    commonest = result.summary.legend.classes[result.commonest].name
    st.subheader(f"Scores on {SCHEME_TITLES[result.summary.scheme]}", anchor=False)
    shown = [name for name in SCORE_NAMES if name in scores]
    for column, name in zip(st.columns(len(shown)), shown, strict=True):
        column.metric(
            SCORE_NAMES[name], f"{scores[name]:.3f}", f"guessing: {guessing[name]:.3f}", "off",
            delta_arrow="off", help=SCORE_HELP[name],
        )  # fmt: skip
    st.caption(f"1 is perfect. Guessing is always naming the commonest class, {plain(commonest)}.")
    if scores["accuracy"] <= guessing["accuracy"]:
        st.warning(
            "This model is right no more often than guessing. See which classes it finds below."
        )
    bullets(result.summary.notes)


def shuffled_beside(result: Result) -> None:
    if result.summary.data_digest != state.field().digest:
        return
    recipe = resolve(state.field(), result.recipe.changed(split="shuffled"))
    if shuffled := trained.result(recipe):
        scores = shuffled.scores()
        st.info(
            f"On shuffled samples, as the papers test, it scores accuracy {scores['accuracy']:.3f} "
            f"and macro-F1 {scores['macro_f1']:.3f}. {WHY_SHUFFLED_FLATTERS}"
        )
    elif st.button(
        "Also score it on shuffled samples, as the papers do",
        help=WHY_SHUFFLED_FLATTERS,
        disabled=progress.busy(),
    ):
        progress.start_scoring([recipe])
        st.rerun()


def by_class(result: Result, blind: bool = False) -> None:
    rows, name = result.by_class(blind), "blind test by class" if blind else "scores by class"
    chart(class_score_bars(rows), name)
    table(rows, name, COLUMNS)


def by_well(result: Result) -> None:
    table(result.by_well(), "scores by well", COLUMNS)


def confusion(result: Result, blind: bool = False) -> None:
    name = "blind test confusion matrix" if blind else "confusion matrix"
    st.caption("Each row is a labelled class, and shows what its samples were predicted to be.")
    chart(confusion_matrix(result.matrix(blind), result.summary.legend), name)
    table(result.confusion_table(blind), name)


def blind_test(result: Result) -> None:
    scores = result.scores(blind=True)
    st.markdown(
        f"On {plain(', '.join(result.recipe.blind_wells))}, which no round trained on: accuracy "
        f"**{scores['accuracy']:.3f}**, macro-F1 **{scores['macro_f1']:.3f}**."
    )
    by_class(result, blind=True)
    confusion(result, blind=True)


def what_was_done(result: Result) -> None:
    recipe, folds = result.recipe, result.summary.folds
    settings = {", ".join(f"{k} {v}" for k, v in fold.settings.items()) for fold in folds}
    bullets(
        [
            f"Curves: {', '.join(recipe.curves)}",
            f"Zones: {', '.join(recipe.zones) or 'all'}",
            f"Reference well: {recipe.reference_well or 'none'}",
            f"Gaps in training samples: {GAPS[recipe.gaps].lower()}",
            f"Tuning: {TUNING[recipe.tune].lower()}",
            *(f"Model settings: {text}" for text in sorted(settings)),
            f"{len(folds)} rounds of training and testing, with seed {recipe.seed}",
        ]
    )
    removed = result.removed()
    if len(removed.columns) > 1:
        st.markdown("Samples left out of training in an average round. Tests keep every sample.")
        table(removed, "samples left out of training", COLUMNS)
