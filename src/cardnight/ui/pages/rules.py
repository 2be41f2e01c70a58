"""The pages of house rules: the list, the printed rules sheet, the editor and the comparison."""

import re

from cardnight.clubs.saved_rules import GONE, Owner, RulesEntry, RulesLibrary
from cardnight.engine.catalogue import GAMES, PRESETS, preset
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.differences import LONGEST_NAME, differences
from cardnight.engine.house_rules.rules_file import MOST_BYTES
from cardnight.engine.house_rules.rules_sheet import compare, write_rules_sheet
from cardnight.ui.editor.form import CheckedForm, arrange, fill_in
from cardnight.ui.editor.structured import dialogs_for, structured, write_field
from cardnight.ui.rendering import NoSuchPage, Page


def find(library: RulesLibrary, key: str, owner: Owner) -> RulesEntry:
    if found := library.find(key, owner):
        return found
    raise NoSuchPage(GONE)


def key_in(link: str) -> str:
    """Of a pasted link, or of a key by itself."""
    pasted = re.search(r"/rules/([\w-]+)", link)
    return pasted[1] if pasted else link.strip()


def players_among(asked: str, counts: list[int], rules: Rules) -> int:
    return next((count for count in counts if str(count) == asked), rules.likely_players(counts))


def library_page(library: RulesLibrary, owner: Owner) -> Page:
    kept = library.owned_by(owner)
    return Page(
        "rules/library.html", {"games": GAMES, "presets": PRESETS, "kept": kept, "most_bytes": MOST_BYTES}
    )


def sheet_page(found: RulesEntry, players: str, address: str | None, shared_key: str, file: str) -> Page:
    """Others are given a link with `shared_key` in it, and `file` is where the rules file is."""
    counts = found.rules.playable_counts()
    sheet = write_rules_sheet(found.rules, players_among(players, counts, found.rules))
    sharing = {"site": address, "shared_key": shared_key, "file": file}
    return Page("rules/sheet.html", {"entry": found, "sheet": sheet, "counts": counts, **sharing})


def editor_page(library: RulesLibrary, owner: Owner, key: str, players: str) -> Page:
    found = library.find(key, owner)
    if found is None:
        return Page("rules/gone.html", {"key": key, "message": GONE}, 404)
    return editor_of(found, players)


def editor_of(found: RulesEntry, players: str, table_id: str = "") -> Page:
    """With `table_id`, the form's answers are put to that table and not saved."""
    base = preset(found.rules.based_on)
    count = players_among(players, found.rules.playable_counts(), found.rules)
    first, rest = arrange(base)
    values = {
        "entry": found,
        "preset": base,
        "players": count,
        "table_id": table_id,
        "answers": fill_in(found.rules, count),
        "usual": fill_in(base, count),
        "form": CheckedForm(found.rules, count),
        "changed": differences(found.rules),
        "entry_fields": {name: write_field(found.rules, name) for name in structured(base)},
        "dialogs": dialogs_for(base),
        "first": first,
        "rest": rest,
        "wording": GAMES[base.family].wording,
        "longest_name": LONGEST_NAME,
    }
    return Page("rules/editor.html", values)


def comparison_page(
    library: RulesLibrary, owner: Owner, key: str, theirs: str, link: str, players: str
) -> Page:
    ours = find(library, key, owner)
    family = ours.rules.family
    presets = [RulesEntry(each.based_on, each) for each in GAMES[family].presets]
    offered = [each for each in (*library.owned_by(owner), *presets) if each.rules.family == family]
    offered = [each for each in offered if each.key != ours.key]
    usual = ours.rules.based_on if ours.saved else offered[0].key if offered else ours.key
    other = library.find(key_in(link) or theirs or usual, owner)
    counts = [n for n in ours.rules.playable_counts() if other and n in other.rules.playable_counts()]
    count, problem, found = players_among(players, counts, ours.rules), "", {}
    if other is None:
        problem = f"{GONE} Rules from another cardnight can be uploaded as a file."
    elif other.rules.family != family:
        problem = f"{other.rules.name} is another game altogether, so there is nothing to compare."
    elif not counts:
        problem = "No number of players can use both of these."
    else:
        found = compare(write_rules_sheet(ours.rules, count), write_rules_sheet(other.rules, count))
        offered += [] if other in offered else [other]
    values = {"offered": offered, "counts": counts, "players": count, "problem": problem, "link": link}
    return Page("rules/compare.html", {"ours": ours, "other": other, "differences": found, **values})
