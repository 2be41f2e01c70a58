"""The stylesheets take their colours, type sizes and spaces from tokens.css, and hold nothing dead."""

import re
from pathlib import Path

import pytest
from PIL import ImageColor

import cardnight
from cardnight.engine.catalogue import MANIFESTS, PRESETS

PACKAGE = Path(cardnight.__file__).parent
TOKENS = PACKAGE / "ui/css/tokens.css"
REPORT = PACKAGE / "arena/report.html"
SHEETS = [*sorted(set(PACKAGE.rglob("*.css")) - {TOKENS}), REPORT]
MARKUP = [file for ending in ("js", "html", "svg") for file in PACKAGE.rglob(f"*.{ending}")]

COLOUR_NAMES = "|".join(ImageColor.colormap)
COLOUR = rf"#[0-9a-f]{{3,8}}\b|\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\(|\b(?:{COLOUR_NAMES})\b"
FIXED_LENGTH = r"[\d.]+(?:px|r?em|pt|pc|mm|cm|in|ch|ex)\b"
# Classes that reach the markup as data from Python, with the folder that names them.
FROM_DATA = {
    "ui/editor": {"in-a-row", "named"},
    "games/canasta": {"clean", "dirty", "fives", "sevens", "aces", "sequence"},
}

each_sheet = pytest.mark.parametrize("sheet", SHEETS, ids=lambda path: path.relative_to(PACKAGE).as_posix())


def read(path):
    return path.read_text(encoding="utf-8")


def css_of(path):
    text = read(path)
    if path == REPORT:
        text = re.sub(r"{{.*?}}", "", re.search(r"<style>(.*)</style>", text, re.DOTALL)[1])
    return re.sub(r"/\*.*?\*/|@import[^;]*;", "", text, flags=re.DOTALL)


def declarations(css):
    return re.findall(r"(?<=[{;])\s*([\w-]+)\s*:\s*([^;{}]+)(?=[;}])", css)


def literals(css):
    """The declarations that spell out a colour, a type size or a space."""
    found = []
    for name, value in declarations(css):
        bare = re.sub(r"--[\w-]+", "", value).lower()
        is_size = name in ("font", "font-size") and value != "inherit" and "var(--text-" not in value
        is_measured = re.search(r"^font(-size)?$|margin|padding|gap$", name)
        if re.search(COLOUR, bare) or is_size or (is_measured and re.search(FIXED_LENGTH, bare)):
            found.append(f"{name}: {value.strip()}")
    return found


def classes(css):
    return set(re.findall(r"\.([a-z][\w-]*)", " ".join(re.findall(r"([^{};]+){", css))))


def words_that_may_be_classes(path):
    """From a template's class attributes and quoted words, or a script's strings that are not sentences."""
    text = re.sub(r"/\*.*?\*/|(?<!\S)// [^\n]*|<style>.*</style>", "", read(path), flags=re.DOTALL)
    if path.suffix == ".js":
        quoted = re.findall(r"""(?=["`}]([a-z0-9 -]+)(?:["`]|\$\{))""", text)
    else:
        quoted = re.findall(r'class="([^"]*)"', text) + re.findall(r"""(?=["']([a-z -]+)["'])""", text)
    return set(re.findall(r"[\w-]+", " ".join(quoted)))


def game_of(path):
    folder, name, *_ = path.relative_to(PACKAGE).parts
    return name if folder == "games" else None


@pytest.mark.parametrize(
    "declaration",
    [
        "color: #fff",
        "border: 1px solid Red",
        "--mark: rgb(0 0 0)",
        "font-size: 120%",
        "font: 700 2rem var(--serif)",
        "font-size: max(var(--text-m), 16px)",
        "margin-left: -4px",
        "padding: 0 calc(var(--space-1) + 0.5em)",
        "row-gap: 1rem",
    ],
)
def test_a_literal_is_found(declaration):
    assert literals(f"@media print {{ a:hover {{ color: var(--red); {declaration} }} }}") == [declaration]


@each_sheet
def test_colours_type_sizes_and_spaces_come_from_tokens(sheet):
    assert literals(css_of(sheet)) == []


def test_the_tokens_are_few():
    usual = declarations(css_of(TOKENS).partition("}")[0] + "}")
    assert len([name for name, value in usual if re.fullmatch("#[0-9a-f]{3}|#[0-9a-f]{6}", value)]) <= 24
    assert len(set(re.findall(r"#[0-9a-f]+", css_of(TOKENS)))) <= 32
    assert len([name for name, _ in usual if name.startswith("--text-")]) <= 8
    assert len([name for name, _ in usual if name.startswith("--space-")]) <= 8


def test_every_variable_is_both_set_and_used():
    css = "".join(map(css_of, [TOKENS, *SHEETS]))
    scripts = "".join(read(path) for path in MARKUP if path.suffix == ".js")
    defined = {name for name, _ in declarations(css) if name.startswith("--")}
    used = set(re.findall(r"var\((--[\w-]+)", css))
    # A script sets one by its whole name, or as a key of `vars`.
    by_script = re.findall(r'setProperty\("--([\w-]+)"', scripts)
    for keys in re.findall(r"(?:vars(?::| =)|return|tinted\(.*,) \{([^\n]*)\}", scripts):
        by_script += re.findall(r"(?:^|,) (\w+)(?=[:,]| $| \})", keys)
    assert used - defined - {f"--{name}" for name in by_script} == set()
    assert defined - used == set()


@each_sheet
def test_every_class_is_in_a_template_or_a_script(sheet):
    game = game_of(sheet)
    users = [REPORT] if sheet == REPORT else [p for p in MARKUP if not game or game_of(p) in (None, game)]
    words = set().union(*map(words_that_may_be_classes, users), *FROM_DATA.values())
    # "line-{{ side }}" stands for line-0, line-1 and so on.
    unused = {name for name in classes(css_of(sheet)) - words if re.sub(r"-\w$", "-", name) not in words}
    assert unused == set()


@pytest.mark.parametrize(("folder", "names"), FROM_DATA.items())
def test_the_classes_that_come_as_data_still_do(folder, names):
    source = "".join(map(read, (PACKAGE / folder).rglob("*.py")))
    assert {name for name in names if f'"{name}"' not in source} == set()


@each_sheet
def test_a_stylesheet_reaches_no_other_game(sheet):
    assert classes(css_of(sheet)) & set(MANIFESTS) == set()
    for address in re.findall(r'@import "(.*)"', read(sheet)):
        imported = (sheet.parent / address).resolve(strict=True)
        assert game_of(imported) in (None, game_of(sheet))


@pytest.mark.parametrize("family", MANIFESTS)
def test_a_table_loads_only_its_own_games_styles(server, family):
    rules = next(rules for rules in PRESETS.values() if rules.family == family)
    table = server.table(rules.based_on, rules.player_counts[0], start=False)
    page = server.http.get(f"/t/{table.id}").text
    assert set(re.findall(r'/games/([^/]+)/[^"]*\.css', page)) == {family}


def test_nothing_is_newer_than_safari_15_4():
    css = "".join(map(css_of, [TOKENS, *SHEETS]))
    assert re.findall(r"color-mix|light-dark|@container|@scope|subgrid|&|@media[^{]*[<>]", css) == []
    assert re.findall(r";\s*[^{};]+{", css) == [], "a nested rule"
