"""The examples in the README and the manual, run on the synthetic sample data.

A page's `python` blocks and its `lithoapp` commands run in order, in one folder, so a later one can
use what an earlier one made. An example that needs more than the samples goes in a `text` block.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import lithoapp
from lithoapp.cli import main
from lithoapp.cli.parser import parse

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}


def examples(page):
    """Each is Python source, or a command's arguments."""
    for language, block in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", PAGES[page]):
        if language == "python":
            yield block
        elif language in ("sh", "console"):
            lines = re.findall(r"(?m)^(?:\$ )?(?:\S*/)?lithoapp( .*|)$", block.replace("\\\n", ""))
            yield from (shlex.split(line, comments=True) for line in lines)


@pytest.mark.parametrize("page", [page for page in PAGES if list(examples(page))])
def test_the_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in examples(page):
        # An example that names an address is only checked, so that nothing is asked of a host.
        offline = "://" not in str(example)
        if isinstance(example, str):
            code = compile(example, page, "exec")
            if offline:
                exec(code, names)
        elif {"-h", "--help"}.isdisjoint(example) and parse(example).command != "serve" and offline:
            assert main(example) == 0, example


@pytest.mark.parametrize("command", ["serve", "convert", "train", "predict", "report", "compare"])
def test_the_manual_has_every_option(command, capsys):
    with pytest.raises(SystemExit):
        parse([command, "--help"])
    options = set(re.findall(r"--[a-z-]*[a-z]\b(?!-)", capsys.readouterr().out))
    documented = set(re.findall(r"--[a-z-]+", PAGES["docs/command.md"]))
    assert options - documented - {name.replace("--", "--no-") for name in documented} == set()


def test_the_manual_has_every_public_name():
    assert [name for name in lithoapp.__all__ if f"`{name}" not in PAGES["docs/python.md"]] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", PAGES[page]):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.is_file(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
