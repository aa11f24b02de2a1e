"""Wording that pages share, and users' text made safe for Markdown."""

import re

SCORE_NAMES = {
    "accuracy": "Accuracy",
    "macro_f1": "Macro-F1",
    "macro_precision": "Macro precision",
    "macro_recall": "Macro recall",
    "macro_jaccard": "Macro Jaccard",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "jaccard": "Jaccard",
}
SCORE_HELP = {
    "accuracy": "The share of labelled samples that were named right.",
    "macro_f1": "F1 averaged over classes, so that a rare rock counts as much as a common one.",
    "macro_precision": "When a class is predicted, how often it is right; averaged over classes.",
    "macro_recall": "How much of each class is found; averaged over classes.",
    "macro_jaccard": "The overlap of labelled and predicted samples; averaged over classes.",
    "precision": "When this class is predicted, how often it is right.",
    "recall": "How much of this class is found.",
    "f1": "Precision and recall in one number: 1 is perfect, 0 is never found.",
    "jaccard": "Samples both labelled and predicted as this class, over those that are either.",
}
WHY_SHUFFLED_FLATTERS = (
    "Shuffled samples score higher because each test sample has near copies, centimetres away, "
    "among the training samples; a new well has none."
)


def plain(text: str) -> str:
    """For any Streamlit call that renders Markdown: messages, captions and widget labels."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)
    # Emoji codes and bare addresses are matched after escapes are undone; a word joiner parts them.
    return re.sub(r"(\\:|\\@|www)(?=\S)", "\\1\u2060", escaped).replace("\n", "  \n")


def duration(seconds: float) -> str:
    if seconds < 57:
        return f"{max(5 * round(seconds / 5), 5)} seconds"
    if seconds < 90:
        return "a minute"
    return f"{round(seconds / 60)} minutes" if seconds < 5400 else f"{seconds / 3600:.1f} hours"
