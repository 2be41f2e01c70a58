"""The editor's form, saved rules, and the way from form to file and back."""

import html
import re
import tomllib
from html.parser import HTMLParser

import httpx
import pytest

from cardnight.core.errors import BadRules
from cardnight.core.rules import Rules
from cardnight.match.catalogue import GAMES, PRESETS
from cardnight.match.differences import differences
from cardnight.match.rules_file import read_upload, write_rules_file
from cardnight.match.sheet import write_sheet
from cardnight.web.editor.form import arrange, fill_in, read_form
from tests.engine.mixes import values_of
from tests.engine.test_sheet import MIXES, RULES


class Fields(HTMLParser):
    """What a browser would send of a page's form."""

    def __init__(self, page):
        super().__init__()
        self.found, self._text = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "textarea":
            self._text, self.found[has["name"]] = has["name"], ""
        elif tag == "input" and "name" in has and (has.get("type") != "radio" or "checked" in has):
            self.found[has["name"]] = has["value"]

    def handle_data(self, data):
        if self._text:
            self.found[self._text] += data

    def handle_endtag(self, tag):
        self._text = None


class Family:
    """One browser, with its cookie."""

    def __init__(self, server):
        self.http = httpx.Client(base_url=server.url, trust_env=False, timeout=30)

    def form(self, key):
        return Fields(self.http.get(f"/rules/{key}/edit").raise_for_status().text).found

    def send(self, route, based_on, typed, key=None, players=4):
        fields = self.form(key or based_on) | typed
        body = {"based_on": based_on, "players": players, "fields": fields, "in_place_of": key}
        return self.http.post(f"/api/rules{route}", json=body).raise_for_status().json()

    def save(self, typed, key=None):
        return self.send("", "hand-and-foot", typed, key)["id"]

    def upload(self, content, name="ours.toml"):
        return self.http.post("/api/rules/upload", params={"name": name}, content=content)

    def file(self, key):
        return self.http.get(f"/rules/{key}/file").raise_for_status()

    def printed(self, key, players=4):
        page = self.http.get(f"/rules/{key}", params={"players": players}).raise_for_status().text
        return html.unescape(re.search(r'<div class="paragraphs">.*<section class="pocket', page, re.S)[0])


@pytest.fixture
def family(server):
    ours = Family(server)
    with ours.http:
        yield ours


def typed_for(rules):
    return {key: text for each in fill_in(rules).values() for key, text in each.fields().items()}


@pytest.mark.parametrize(("family_name", "name"), RULES)
def test_every_value_survives_the_way_from_form_to_file_and_back(family_name, name):
    tried = 0
    for mix in MIXES[family_name]:
        if name in mix.house and tried < 4:
            rules = PRESETS[mix.preset].with_house(mix.house)
            reading = read_form(PRESETS[mix.preset], mix.players, typed_for(rules) | {"name": "Ours"})
            back = read_upload(write_rules_file(reading.rules).encode(), "ours.toml")
            assert reading.is_sound
            assert back.for_players(mix.players).to_dict() == rules.for_players(mix.players).to_dict()
            assert typed_for(back) == typed_for(rules)
            tried += 1
    assert tried


def one_change(family_name, name):
    """Rules, and the same with only this one changed, where that shows on the sheet."""
    for mix in MIXES[family_name]:
        for value in values_of(family_name)[name]:
            before, after = (PRESETS[mix.preset].with_house(mix.house | more) for more in ({}, {name: value}))
            try:
                if write_sheet(before, mix.players) != write_sheet(after, mix.players):
                    return mix, before, after
            except BadRules:
                continue
    raise AssertionError(f"{name} never changes the sheet")


@pytest.mark.parametrize(("family_name", "name"), RULES)
def test_each_rule_goes_from_the_page_to_the_printed_sheet_and_to_a_file(family, family_name, name):
    mix, before, after = one_change(family_name, name)
    first = family.upload(write_rules_file(before)).json()["id"]
    printed = family.printed(first, mix.players)
    answer = {key: text for key, text in typed_for(after).items() if key.partition(".")[0] == name}
    assert family.send("", mix.preset, answer, first, mix.players)["id"] == first
    assert family.printed(first, mix.players) != printed

    second = family.upload(family.file(first).content).json()["id"]
    assert answer.items() <= family.form(second).items()
    assert family.printed(second, mix.players) == family.printed(first, mix.players)


@pytest.mark.parametrize("preset", PRESETS)
def test_an_untouched_form_is_its_preset(family, preset):
    verdict = family.send("/check", preset, {}, players=PRESETS[preset].likely_players())
    assert verdict == {"changed": [], "remarks": {}}


def test_the_minimums_that_a_preset_uses_are_asked_first():
    for preset, name in (("hand-and-foot", "minimums"), ("canasta", "minimums_by_score")):
        assert [each for each in arrange(PRESETS[preset])[0] if "minimums" in each] == [name]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_about_six_questions_come_first_and_each_rule_has_an_example(game):
    declared = game.rules.declarations().values()
    own = len(declared) - len(Rules.declarations())
    assert min(4, own) <= sum(each.common for each in declared) <= 7
    assert all(each.example.endswith(".") for each in declared)


@pytest.mark.parametrize(
    ("typed", "house"),
    [
        ({"target": "typed", "target.0": " 10,000 "}, {"target": 10_000}),
        ({"red_three_held.0": "−500"}, {"red_three_held": -500}),
        ({"minimums.0": "60 90;Book, 1,000"}, {"minimums": [60, 90, "book", 1000]}),
        ({"teams": "typed", "teams.0": "0"}, {"teams": 0}),
        (
            {"books.0": "3", "books_alone": "typed"},
            {"books": {"clean": 3}, "books_alone": dict(PRESETS["hand-and-foot"].books_alone)},
        ),
        (
            {"minimums_by_score": "typed"}
            | {f"minimums_by_score.{n}": text for n, text in enumerate(["1500", "90", "", "", "0", "50"])},
            {"minimums_by_score": [[0, 50], [1500, 90]]},
        ),
    ],
)
def test_figures_are_read_as_people_type_them(typed, house):
    base = PRESETS["hand-and-foot"]
    assert differences(read_form(base, 4, typed_for(base) | typed).rules) == house


@pytest.mark.parametrize(
    ("typed", "remarks"),
    [
        ({"packets.0": "40"}, {"packets": "Hand: type a whole number from 2 to 30."}),
        (
            {"going_out.0": "1.5", "rounds.0": ""},
            {"going_out": "from 0 to 10,000", "rounds": "from 1 to 100"},
        ),
        ({"floating": "true", "draw.0": "1"}, {"floating": "floating player", "draw": "floating player"}),
        ({"name": " "}, {"name": "Give these rules a name."}),
    ],
)
def test_a_mistake_or_a_clash_is_explained_beside_its_field(family, typed, remarks):
    verdict = family.send("", "hand-and-foot", typed)
    assert ("id" in verdict, set(verdict["remarks"])) == (False, set(remarks))
    for name, words in remarks.items():
        assert words in verdict["remarks"][name][0]["text"]


def test_a_clash_at_another_size_of_table_only_warns(family):
    verdict = family.send("", "hand-and-foot", {"teams": "typed", "teams.0": "2"})
    assert "not do for 3, 5 or 7 players" in verdict["remarks"]["teams"][0]["text"]
    assert 'data-counts="2 4 6 8"' in family.http.get("/").text


@pytest.mark.parametrize(
    ("preset", "field", "text", "words"),
    [
        ("hand-and-foot", "red_three_held.0", "500", "For a penalty, type −500."),
        ("hand-and-foot", "books.2", "0", "sets “Books to go out alone” to the same"),
        ("golf-6", "values.13", "-5", "changes nothing"),
    ],
)
def test_a_change_that_may_surprise_is_saved_with_a_remark(family, preset, field, text, words):
    verdict = family.send("", preset, {field: text})
    (remark,) = verdict["remarks"][field.partition(".")[0]]
    assert ("id" in verdict, words in remark["text"]) == (True, True)


def test_a_table_keeps_the_rules_that_it_started_with(family, server):
    key = family.save({"name": "Thursday", "pile_take.0": "5"})
    table = server.table(key, 4, start=False)
    assert family.save({"pile_take.0": "3"}, key) == key
    assert server.table(key, 2).get()["rules"]["pile_take"] == 3
    family.http.delete(f"/api/rules/{key}").raise_for_status()
    rules = table.post("size", 0, players=3).json()["rules"]
    assert (rules["name"], rules["pile_take"], rules["decks"]) == ("Thursday", 5, 4)
    assert "the top 5 cards" in server.http.get(f"/t/{table.id}/rules").text
    assert family.http.get(f"/rules/{key}").status_code == 404
    assert server.http.post("/api/tables", json={"rules": key}).status_code == 422


def test_a_link_shares_rules_but_not_the_right_to_change_them(family, server):
    key, cousins = family.save({"name": "Thursday", "pile_take.0": "5"}), Family(server)
    with cousins.http:
        assert "Thursday" not in cousins.http.get("/rules").text
        assert cousins.save({"pile_take.0": "3"}, key) != key
        assert cousins.http.delete(f"/api/rules/{key}").status_code == 403
    assert (
        family.http.delete(f"/api/rules/{key}", headers={"Origin": "https://elsewhere.example"}).status_code
        == 403
    )
    assert tomllib.loads(family.file(key).text) == {
        "format": 1,
        "name": "Thursday",
        "based_on": "hand-and-foot",
        "pile_take": 5,
    }


def test_a_name_is_never_taken_from_other_rules(family):
    key = family.save({"name": "Thursday"})
    refused = family.send("", "hand-and-foot", {"name": "thursday"})
    assert "already" in refused["remarks"]["name"][0]["text"]
    assert family.form(family.upload(family.file(key).content).json()["id"])["name"] == "Thursday (2)"


def test_a_name_and_notes_stay_text(family):
    name, note = '<b>"Müller"</b>; ü', "<script>1</script> \\ \x7f “so” # ]"
    key = family.save({"name": name, "notes.0": note})
    for path in ("/", "/rules", f"/rules/{key}", f"/rules/{key}/edit", f"/rules/{key}/compare"):
        assert not re.search('<b>"|<script>1', family.http.get(path).text)
    file = family.file(key)
    assert file.headers["Content-Disposition"].endswith("''b-m%C3%BCller-b-%C3%BC.toml")
    assert [tomllib.loads(file.text)[each] for each in ("name", "notes")] == [name, [note]]


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        ('based_on = "golf-6"\ncolums = 4', 422, "ours.toml, line 2: .* Did you mean columns"),
        (b"\x89PNG\x81\x00", 422, "not text"),
        ("#" * 65_537, 413, "64 KiB"),
    ],
    ids=["misspelt", "a picture", "too large"],
)
def test_a_bad_upload_names_its_cause(family, content, status, cause):
    answer = family.upload(content)
    assert (answer.status_code, bool(re.search(cause, answer.json()["message"]))) == (status, True)


def test_comparing_by_a_pasted_link(family):
    ours, theirs = family.save({"name": "Ours"}), family.save({"name": "Theirs", "going_out.0": "500"})

    def compared(link):
        return family.http.get(f"/rules/{ours}/compare", params={"link": link}).text

    assert re.findall(r"going out \d+", compared(f"https://cards.example/rules/{theirs}?players=4")) == [
        "going out 100",
        "going out 500",
    ]
    assert "are played alike" in compared("hand-and-foot")
    assert "another game altogether" in compared("golf-6")
    assert "no such rules" in compared("https://cards.example/rules/none")
