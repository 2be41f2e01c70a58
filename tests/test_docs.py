"""The manual's examples run, its links lead somewhere, and its list of house rules is today's."""

import re

import pytest

from cardnight import Match
from tests import house_rules_page
from tests.helpers import PAGES, ROOT, examples


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples("python", page)], ids=lambda page: page.name
)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    """A page's examples run in order and share their names, in an empty folder that can be imported from."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {"__name__": "__main__"}
    for code in examples("python", page):
        exec(compile(code, page.name, "exec"), names)


def test_the_rules_file_example_reads(tmp_path):
    found = []
    for example in examples("toml", ROOT / "docs/organisers/house-rules.md"):
        (tmp_path / "thursday.toml").write_text(example)
        found.append(Match(tmp_path / "thursday.toml").rules)
    assert [(each.books["dirty"], len(each.exceptions)) for each in found] == [(3, 0), (2, 1)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PAGES[page]):
        if path.startswith("https://"):
            continue
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)$", PAGES[target].lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings], path


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\]\((docs/[^)#]*)", PAGES[ROOT / "README.md"]))
    assert {page.relative_to(ROOT).as_posix() for page in PAGES} - linked == {"README.md"}


def test_the_pages_that_comments_name_exist():
    folders = ("src", "tests", "benchmarks", "training", "fuzz", "examples")
    files = [*ROOT.glob("*.*"), *(each for folder in folders for each in (ROOT / folder).rglob("*.*"))]
    named = {
        page
        for each in files
        if each.suffix in (".py", ".js", ".css", ".html", ".md", ".yaml", ".toml")
        for page in re.findall(r"\bdocs/[\w/-]+\.md", each.read_text(encoding="utf-8", errors="replace"))
    }
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_paths_that_a_page_names_exist(page):
    paths = re.findall(r"(?<![\w/])(?:src|tests|benchmarks|training|examples)/[\w/.-]*\w", PAGES[page])
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_list_of_house_rules_is_not_stale():
    assert PAGES[house_rules_page.PAGE] == house_rules_page.page(), "run: python -m tests.house_rules_page"
