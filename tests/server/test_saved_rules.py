"""The editor's form, saved rules, and the way from form to file and back."""

import html
import json
import re
import tomllib

import httpx
import pytest

from cardnight.engine.catalogue import GAMES, PRESETS
from cardnight.engine.errors import BadRules
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.differences import differences
from cardnight.engine.house_rules.rules_file import read_upload, write_rules_file
from cardnight.engine.house_rules.rules_sheet import write_rules_sheet
from cardnight.store.database import open_database
from cardnight.store.saved_rules import RulesStore
from cardnight.ui.editor.form import arrange, read_form
from cardnight.ui.editor.structured import structured
from tests.engine.helpers import MIXES, RULES
from tests.engine.mixes import Mix, values_of
from tests.server.helpers import Fields, typed_for


class Family:
    """One browser, with its cookie."""

    def __init__(self, server):
        self.http = httpx.Client(base_url=server.url, trust_env=False, timeout=30)

    def form(self, key):
        return Fields(self.http.get(f"/rules/{key}/edit").raise_for_status().text).found

    def send(self, route, based_on, typed, key=None, players=4, **more):
        fields = self.form(key or based_on) | typed
        body = {"based_on": based_on, "players": players, "fields": fields, "in_place_of": key, **more}
        # As a browser writes it, with half a surrogate pair as an escape.
        sent = {"content": json.dumps(body), "headers": {"Content-Type": "application/json"}}
        return self.http.post(f"/api/rules{route}", **sent).raise_for_status().json()

    def version(self, key):
        return re.search(r'data-version="(\w*)"', self.http.get(f"/rules/{key}/edit").text)[1]

    def listed(self):
        return re.findall(r'aria-label="Change: (.*?)"', self.http.get("/rules").text)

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


@pytest.mark.parametrize("family_name", MIXES)
@pytest.mark.slow
def test_every_value_survives_the_way_from_form_to_file_and_back(family_name, monkeypatch):
    monkeypatch.setattr("cardnight.ui.editor.form.idle_rules", lambda *_: {})  # slow, and only remarks
    for mix in MIXES[family_name]:
        base = PRESETS[mix.preset]
        rules = base.with_house(
            {name: mix.house[name] for name in mix.house if name in {*base.offered(), *structured(base)}}
        )
        reading = read_form(base, mix.players, typed_for(rules) | {"name": "Ours"})
        back = read_upload(write_rules_file(reading.rules).encode(), "ours.toml")
        assert reading.is_sound, mix
        assert back.for_players(mix.players).to_dict() == rules.for_players(mix.players).to_dict()
        assert typed_for(back) == typed_for(rules)


def one_change(family_name, name):
    """Rules, and the same with only this one changed, where that shows on the sheet."""
    plain = [Mix(each.based_on, each.likely_players(), {}) for each in GAMES[family_name].presets]
    for mix in plain + MIXES[family_name]:
        for value in values_of(family_name)[name]:
            before, after = (PRESETS[mix.preset].with_house(mix.house | more) for more in ({}, {name: value}))
            try:
                if write_rules_sheet(before, mix.players) != write_rules_sheet(after, mix.players):
                    return mix, before, after
            except BadRules:
                continue
    raise AssertionError(f"{name} never changes the sheet")


def control_of(family_name, name):
    kind = GAMES[family_name].rules.declarations()[name].kind
    return family_name, *map(type, getattr(kind, "kinds", (kind,)))


@pytest.mark.parametrize(("family_name", "name"), {control_of(*each): each for each in RULES}.values())
@pytest.mark.slow
def test_each_kind_of_rule_goes_from_the_page_to_the_printed_sheet_and_to_a_file(family, family_name, name):
    mix, before, after = one_change(family_name, name)
    first = family.upload(write_rules_file(before)).json()["id"]
    printed = family.printed(first, mix.players)
    answer = {key: text for key, text in typed_for(after).items() if key.partition(".")[0] == name}
    assert family.send("", mix.preset, answer, first, mix.players)["id"] == first

    changed, file = family.printed(first, mix.players), family.file(first).content
    family.http.delete(f"/api/rules/{first}").raise_for_status()
    second = family.upload(file).json()["id"]
    assert answer.items() <= family.form(second).items()
    assert family.printed(second, mix.players) == changed != printed


@pytest.mark.parametrize("preset", PRESETS)
def test_an_untouched_form_is_its_preset(family, preset):
    verdict = family.send("/check", preset, {}, players=PRESETS[preset].likely_players())
    assert (verdict["changed"], verdict["remarks"], verdict["house"]) == ([], {}, {})


def test_the_form_shows_the_books_in_force_and_saved_rules_remember_their_players(family, server):
    two, four = (family.send("/check", "hand-and-foot", {}, players=players) for players in (2, 4))
    assert (two["unread"], four["unread"]) == (["books"], ["books_alone"])
    assert two["in_force"]["books_alone"].startswith("For 2 players: clean 1, dirty 1,")
    assert (two["in_force"]["decks"], four["in_force"]["decks"]) == ("For 2 players: 3.", "For 4 players: 5.")
    key = family.send("", "hand-and-foot", {"name": "We two"}, players=2)["id"]
    assert "<option selected>2</option>" in family.http.get(f"/rules/{key}/edit").text
    assert len(server.table(key, None, start=False).get()["seats"]) == 2
    again = family.upload(family.file(key).content).json()["id"]
    assert "The rules for 2 players" in family.http.get(f"/rules/{again}").text
    assert "players must be" in family.upload('based_on = "golf-6"\nplayers = 99').json()["message"]


def test_what_a_table_learnt_joins_saved_rules_that_were_edited_meanwhile(family):
    key = family.save({"name": "Thursday", "going_out.0": "250", "pile_take.0": "5"})
    at_table = {"name": "Thursday", "based_on": "hand-and-foot", "pile_take": 5, "floating": True}
    body = {"rules": at_table, "changed": ["floating", "pile_take"], "players": 4}
    del at_table["pile_take"]  # the table went back to the preset's
    assert family.http.post("/api/rules/learn", json=body).json()["id"] == key
    saved = read_upload(family.file(key).content, "ours.toml")
    assert differences(saved) == {"floating": True, "going_out": 250}


def test_the_minimums_that_a_preset_uses_are_asked_first():
    for preset, name in (("hand-and-foot", "minimums"), ("canasta", "minimums_by_score")):
        assert [each for each in arrange(PRESETS[preset])[0] if "minimums" in each] == [name]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_at_most_ten_questions_come_first_and_each_rule_has_an_example(game):
    declared = game.rules.declarations().values()
    own = len(declared) - len(Rules.declarations())
    assert min(4, own) <= sum(each.common for each in declared) <= 10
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
        (
            {"smallest_meld.0": "5", "book_size.0": "4"},
            dict.fromkeys(("smallest_meld", "book_size", "kinds"), "longer than a book"),
        ),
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
    assert "not do for 3, 5, 7, 9 or 11 players" in verdict["remarks"]["teams"][0]["text"]
    assert 'data-counts="2 4 6 8 10 12"' in family.http.get("/").text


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
    rules = table.command("resize", 0, players=3).json()["rules"]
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
    other = family.upload(family.file(key).text + "pile_take = 3").json()["id"]
    assert family.form(other)["name"] == "Thursday (2)"


def test_a_repeated_save_or_upload_changes_nothing_more(family):
    typed = {"name": "Thursday", "pile_take.0": "5"}
    key = family.save(typed)
    assert family.save(typed) == key
    version = family.version(key)
    for _ in range(2):
        assert family.send("", "hand-and-foot", {"pile_take.0": "3"}, key, version=version)["id"] == key
        family.send("", "hand-and-foot", {"pile_take.0": "4"}, key, as_copy=True)
        family.upload('name = "Thursday"\nbased_on = "golf-6"').raise_for_status()
    assert sorted(family.listed()) == ["Thursday", "Thursday (2)", "Thursday (3)"]


@pytest.mark.parametrize("page", ["/rules", "/rules/golf-6/edit"])
def test_a_browser_has_its_cookie_before_it_first_saves(family, page):
    family.http.get(page)
    before = dict(family.http.cookies)
    key = family.upload('based_on = "golf-6"').json()["id"]
    family.http.cookies = before  # that answer was lost
    assert family.upload('based_on = "golf-6"').json()["id"] == key


def test_a_save_from_an_older_form_is_told_what_has_happened_since(family, server):
    key = family.save({"name": "Thursday"})
    version = family.version(key)
    family.save({"pile_take.0": "5"}, key)
    conflict = family.send("", "hand-and-foot", {"pile_take.0": "3"}, key, version=version)["conflict"]
    assert (conflict["code"], conflict["version"]) == ("changed", family.version(key))
    assert conflict["answers"]["pile_take"]["words"] == family.form(key)["pile_take.0"] == "5"
    cousins = Family(server)
    with cousins.http:
        assert cousins.send("", "hand-and-foot", {}, key, version=version)["conflict"] == {
            "code": "not-yours"
        }
    family.http.delete(f"/api/rules/{key}")
    gone = family.send("", "hand-and-foot", {}, in_place_of=key, version=version)
    assert (gone["conflict"], family.listed()) == ({"code": "deleted"}, [])


@pytest.mark.parametrize(
    "odd", ["\ufffe", "\uffff", "\ufdd0", "\U0001ffff", "\ud83c", "\0", "\x1b", "\x9b"], ids=ascii
)
def test_characters_that_are_no_text_are_dropped_from_what_is_typed_or_uploaded(family, odd):
    name, note = "Mü\u200dller 👩\u200d🦳", "No humming,\tplease."
    typed = {"name": f"{odd} {name}{odd}", "notes.0": f"No{odd}\vhumming,\tplease.\r\n{odd}"}
    keys = [family.save(typed)]
    assert "Give these" in family.send("", "golf-6", {"name": odd})["remarks"]["name"][0]["text"]
    escape = f"\\U{ord(odd):08x}"
    file = f'based_on = "hand-and-foot"\nname = "{name} {escape}"\nnotes = ["{escape}{note}", "{escape}"]'
    uploaded = family.upload(file)
    if odd == "\ud83c":
        assert "ours.toml, line 2" in uploaded.json()["message"]
    else:
        keys.append(uploaded.json()["id"])
        assert family.form(family.upload('based_on = "golf-6"', f"a{odd}.toml").json()["id"])["name"] == "a"
    for key in keys:
        assert [tomllib.loads(family.file(key).text)[each] for each in ("name", "notes")] == [name, [note]]


def test_rules_that_were_stored_with_such_characters_open_and_can_be_changed(family, server):
    key = family.save({"name": "Thursday"})
    engine = open_database(server.data, None)
    store = RulesStore(engine)
    row = store.find(key)
    store.save(row._replace(body=row.body | {"name": "Ours\uffff", "notes": ["No\0 humming\ufffe."]}))
    engine.dispose()
    for path in ("/", "/rules", f"/rules/{key}", f"/rules/{key}/compare", f"/rules/{key}/file"):
        assert "Ours" in family.http.get(path).raise_for_status().text
    assert server.table(key, 2).get()["rules"]["notes"] == ["No\0 humming\ufffe."]
    assert family.send("", "hand-and-foot", {}, key, version=family.version(key))["id"] == key
    assert [family.form(key)[each] for each in ("name", "notes.0")] == ["Ours", "No humming."]


def test_a_name_and_notes_stay_text(family):
    name, note = '<b>"Müller"</b>; ü', "<script>1</script> \\ “so” # ]"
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
    assert "no such rules" in (page := compared("https://cards.example/rules/none"))
    assert not re.search(r'name="link"[^>]* value=', page), "it would overrule the next choice from the menu"
