"""A table's pages, and those of a replay."""

from cardnight.clubs.saved_rules import RulesEntry
from cardnight.engine.catalogue import GAMES
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.record import MOST_BYTES
from cardnight.tables.hosting import rules_as_asked
from cardnight.tables.table import Table
from cardnight.ui.pages.rules import editor_of
from cardnight.ui.rendering import Page


def table_page(table: Table, address: str | None = None) -> Page:
    """`address` is where other people reach the server, if they can."""
    topics = GAMES[table.rules.family].wording.paragraphs
    explained = {code: topic.key for topic in topics for code in topic.refusals.split()}
    return Page(
        "table.html", {"table_id": table.id, "rules": table.rules, "explained": explained, "address": address}
    )


def table_rules_page(table: Table) -> Page:
    return Page("rules/table.html", {"table_id": table.id, "sheet": table.sheet()})


def table_editor_page(table: Table) -> Page:
    rules = RulesEntry(f"table-{table.id}", rules_as_asked(table))
    return editor_of(rules, str(len(table.participants.seats)), table.id)


def replay_page(rules: Rules, table_id: str = "", review_id: str = "") -> Page:
    """Of a table's game, or of a record that has been opened."""
    return Page("replay/viewer.html", {"rules": rules, "review_id": review_id, "table_id": table_id})


def open_record_page(problem: str = "") -> Page:
    return Page("replay/open.html", {"most_bytes": MOST_BYTES, "message": problem}, 404 if problem else 200)
