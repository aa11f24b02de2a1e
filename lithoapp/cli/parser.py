"""The command line's options."""

import argparse
from collections.abc import Sequence

_SAMPLERS = "none, weights, smote, adasyn, enn, smote+enn, adasyn+enn"
_MODELS = "blend, svm, rf, gbdt, xgboost, mlp"


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "lithoapp", description="Lithology from well logs. With no command, opens the dashboard."
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    serve = commands.add_parser("serve", help="open the dashboard")
    serve.add_argument("--port", type=int, metavar="N", help="default: 8501 or the next free one")

    convert = commands.add_parser("convert", help="write the wells as they were understood")
    _files(convert, "OUT.csv")

    train = commands.add_parser("train", help="score a recipe on held-out wells and save its model")
    _files(train, "MODEL")
    recipe = _recipe(train)
    recipe.add_argument("--sampler", metavar="S", help=_SAMPLERS)
    recipe.add_argument("--model", metavar="M", help=_MODELS)

    predict = commands.add_parser("predict", help="predict lithology with a saved model")
    predict.add_argument("model_file", metavar="MODEL")
    _files(predict, "OUT")
    predict.add_argument(
        "--format",
        choices=["csv", "las", "beds", "zip"],
        default="csv",
        help="a row a depth (default), a LAS file a well in the folder OUT, a row a bed, "
        "or the LAS files as one zip",
    )
    _decision(predict)

    report = commands.add_parser("report", help="write one HTML file of scores, tracks and net")
    report.add_argument("model_file", metavar="MODEL")
    _files(report, "OUT.html")
    add = report.add_argument_group("what the report holds").add_argument
    add("--title", default="Lithology report", metavar="TEXT")
    add("--targets", type=_names, default=[], metavar="A,B", help="the classes that count as net")
    add("--zones", type=_names, default=[], metavar="A,B", help="keep to these formations")
    add("--parting", type=float, metavar="METRES", help="thickest break in a best interval")
    add("--no-tracks", action="store_true", help="leave out the logs, for a small file")
    _decision(report)

    compare = commands.add_parser("compare", help="score samplers by models on the same folds")
    _files(compare, "FOLDER")
    recipe = _recipe(compare)
    recipe.add_argument("--samplers", type=_names, default=[], metavar="S,S", help=_SAMPLERS)
    recipe.add_argument("--models", type=_names, default=[], metavar="M,M", help=_MODELS)
    recipe.add_argument(
        "--split",
        choices=["wells", "shuffled", "holdout"],
        help="hold out whole wells (default), shuffled folds, or one shuffled fifth",
    )
    recipe.add_argument("--repeats", type=int, metavar="N")
    recipe.add_argument(
        "--as-published", action="store_true", help="the paper's own split, search and repeats"
    )
    recipe.add_argument(
        "--with-recommended", action="store_true", help="score the recommended recipe as well"
    )
    compare.add_argument(
        "--cluster", metavar="ADDRESS", help="send the work, and the wells, to this Dask scheduler"
    )

    named = argv and (argv[0] in ("-h", "--help") or not argv[0].startswith("-"))
    return parser.parse_args(argv if named else ["serve", *argv])


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _numbers(text: str) -> list[float]:
    return [float(name) for name in _names(text)]


def _files(command: argparse.ArgumentParser, output: str) -> None:
    command.add_argument("files", nargs="+", metavar="FILE", help="log files, folders or zips")
    command.add_argument("-o", "--output", required=True, metavar=output)
    group = command.add_argument_group("reading the files")
    group.add_argument("--label", metavar="COLUMN", help="the column that holds the lithology")
    tables = {"labels": "core descriptions, as intervals or points", "tops": "formation tops"}
    for name, about in tables.items():
        group.add_argument(f"--{name}", action="append", default=[], metavar="TABLE", help=about)
    group.add_argument("--depth-unit", choices=["m", "ft"], help="for files that do not say")
    group.add_argument(
        "--cutoffs",
        type=_numbers,
        metavar="TOC,TOC,CLAY",
        help="derive shale facies from cut-offs in percent; the Gulong paper's are 1,2,35",
    )


def _decision(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("choosing a class from the probabilities").add_argument
    add("--rarity", type=float, metavar="R", help="0 for accuracy, up to 1 to find rare classes")
    add("--min-confidence", type=float, metavar="P", help="leave less certain depths blank")
    add("--min-bed", type=float, dest="min_bed_m", metavar="METRES", help="merge thinner beds")
    add("--costs", metavar="TABLE", help="each mistake's cost: true rows, predicted columns")


def _recipe(command: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = command.add_argument_group("the recipe; each option overrides the preset's value")
    add, switch = group.add_argument, argparse.BooleanOptionalAction
    add("--preset", default="recommended", metavar="P", help="recommended, chengbei or gulong")
    add("--curves", type=_names, metavar="A,B", help="the curves to learn from")
    add("--zones", type=_names, metavar="A,B", help="train and predict in these formations only")
    add("--reference-well", metavar="WELL", help="match every well's curves to this one")
    add("--reference-zone", metavar="ZONE", help="match them over this formation")
    add("--gaps", choices=["keep", "mean", "lithology", "drop"], help="in training rows")
    add("--outlier-z", type=float, metavar="Z", help="drop training rows beyond this; 0 for none")
    add("--context", action=switch, help="look above and below each depth")
    add("--smooth", action=switch, help="smooth predictions into beds")
    add("--favour-rare", action=switch, help="find more of the rare classes")
    add("--reject", action=switch, help="leave a depth blank if the forest has no majority")
    add("--tune", choices=["none", "fast", "grid"], help="search settings in the training folds")
    add("--exact", action=switch, help="no thinning or approximation, however long it takes")
    add("--folds", type=int, metavar="N")
    add("--blind-wells", type=_names, metavar="A,B", help="wells kept for one final test")
    add("--seed", type=int, metavar="N")
    return group
