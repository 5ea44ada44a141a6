"""Every example in the manual and in `--help` runs."""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest
from helpers import run

import cliquedb
from cliquedb.cli import cli

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SLOW = {"cliques", "comparing", "fitting", "tutorial"}
COMMANDS = cli.list_commands(click.Context(cli))


def examples(text):
    return re.findall(r"^```(python|sh|sql|output)\n(.*?)^```", text, re.M | re.S)


def manuals():
    """Each page that has examples, today's and the release's."""
    for page in PAGES:
        if found := examples(page.read_text("utf-8")):
            yield pytest.param(found, id=page.name, marks=[pytest.mark.slow] * (page.stem in SLOW))
    released = (ROOT / "tests/releases/0.1.0-manual.txt").read_text("utf-8")
    for page in released.split("\n## Page ")[1:]:
        yield pytest.param(examples(page), id=f"0.1.0 {page.split()[0]}", marks=pytest.mark.slow)


@pytest.mark.parametrize("blocks", list(manuals()))
def test_examples_run(folder, blocks):
    shutil.copy(cliquedb.sample_path(), "sample.txt")
    namespace, printed = {"__name__": "example"}, ""
    for language, code in blocks:
        if language == "python":
            exec(code, namespace)
        elif language == "sql":
            assert cliquedb.connect("cliquedb.duckdb").rows(code).rows, code
        elif language == "output":
            for line in code.splitlines():
                assert " ".join(line.split()) in " ".join(printed.split())
        else:
            lines = re.findall(r"^cliquedb .*", code.replace("\\\n", ""), re.M)
            printed = "".join(run(*shlex.split(line, comments=True)[1:]).output for line in lines)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / (file or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_that_parses(name):
    assert "Example" in run(name, "--help").stdout
    command = cli.get_command(click.Context(cli), name)
    lines = re.findall(rf"cliquedb {name}\b(.*)", command.epilog)
    assert lines
    for line in lines:
        command.make_context(name, shlex.split(line))
