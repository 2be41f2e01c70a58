"""Saving what the editor's form says, and rules from a file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cardnight.clubs.saved_rules import Outdated, Owner, RulesEntry, RulesLibrary
from cardnight.engine.catalogue import preset
from cardnight.engine.errors import BadRules
from cardnight.engine.house_rules.differences import LONGEST_NAME, read_differences, write_differences
from cardnight.engine.house_rules.rules_file import read_upload
from cardnight.ui.editor.form import read_form, show_answers

Json = dict[str, Any]


def save_form(
    library: RulesLibrary,
    owner: Owner,
    *,
    based_on: str,
    players: int,
    fields: Mapping[str, str],
    in_place_of: str | None = None,
    version: str | None = None,
    as_copy: bool = False,
    before_adding: Callable[[], None] = lambda: None,
) -> Json:
    """The remarks, with an `id` and a `version` if they were saved, or a `conflict` with another save.

    `version` is that of the rules `in_place_of`, as the editor opened them. With `as_copy` the new ones go
    beside those, under a name that is free.
    """
    form = read_form(preset(based_on), players, fields)
    if not form.rules.name:
        form.remark("name", "Give these rules a name.")
    if form.is_sound:
        old = library.find(in_place_of, owner) if in_place_of else None
        if as_copy or not (version or (old and old.own)):
            before_adding()
        try:
            saved = (
                library.add(form.rules, owner)
                if as_copy
                else library.save(form.rules, owner, in_place_of, version)
            )
        except BadRules as error:
            form.remark("name", str(error))
        except Outdated as outdated:
            return {**form.show(), "conflict": _conflict(outdated.now)}
        else:
            return {**form.show(), "id": saved.key, "version": saved.version}
    return form.show()


def save_learnt(
    library: RulesLibrary,
    owner: Owner,
    *,
    rules: Mapping[str, Any],
    changed: Sequence[str],
    players: int,
    before_adding: Callable[[], None] = lambda: None,
) -> Json:
    """Put what a table has `changed` into the owner's rules of the same name, or save its rules whole.

    `rules` are the table's, as a file holds them. What has been edited since the table opened stays.
    """
    played = replace(read_differences(rules), family_size=players)
    played.for_players(players)
    if played.name == preset(played.based_on).name:
        played = replace(played, name=f"Our {played.name}"[:LONGEST_NAME])
    alike = (each for each in library.owned_by(owner) if each.own and each.rules.based_on == played.based_on)
    if old := next((each for each in alike if each.rules.name == played.name), None):
        kept = {name: value for name, value in write_differences(old.rules).items() if name not in changed}
        merged = read_differences(kept | {name: rules[name] for name in changed if name in rules})
        saved = library.save(merged, owner, old.key)
    else:
        before_adding()
        saved = library.add(played, owner)
    return {"id": saved.key, "name": saved.rules.name}


def save_file(library: RulesLibrary, owner: Owner, data: bytes, file_name: str) -> Json:
    try:
        rules = read_upload(data, file_name[:200])
    except ValueError as error:
        raise BadRules(str(error)) from None
    return {"id": library.add(rules, owner).key}


def _conflict(now: RulesEntry | None) -> Json:
    if now is None or not now.own:
        return {"code": "deleted" if now is None else "not-yours"}
    return {"code": "changed", "version": now.version, "answers": show_answers(now.rules)}
