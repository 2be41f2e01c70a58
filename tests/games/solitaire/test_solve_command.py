"""`cardnight solve`, and board files as people save them."""

import json

import pytest
from typer.testing import CliRunner

from cardnight.cli import app
from cardnight.solver import pysol_deal, read_board, solve
from tests.games.solitaire.helpers import BOARD, COLUMNS, TALON


def run(*arguments):
    return CliRunner().invoke(app, ["solve", *map(str, arguments)])


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "deal.board").write_bytes(text.encode(encoding))
        return tmp_path / "deal.board"

    return save


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (BOARD, "utf-8"),
        (f"Foundations: TH\n{TALON}{COLUMNS}".rstrip(), "utf-8"),
        (BOARD.replace("\n", " \r\n\r\n"), "utf-8-sig"),
        (BOARD.lower().replace(" ", "\t"), "utf-16"),
        (BOARD.replace("TH", "10♥").replace("TC", "10c"), "utf-8"),
        ("# Café\n" + BOARD.replace(" ", "\N{NO-BREAK SPACE}").replace("\nJD", "\n: JD"), "cp1252"),
        (json.dumps(pysol_deal(1)), "utf-8"),
        ("".join(f"{key} = {json.dumps(value)}\n" for key, value in pysol_deal(1).items()), "utf-8"),
    ],
)
def test_a_board_reads_the_same_however_it_was_saved(saved, text, encoding):
    assert read_board(saved(text, encoding)) == pysol_deal(1)


def test_with_no_foundation_any_card_starts(saved):
    board = read_board(saved(BOARD.replace("Foundations: TH", "Foundations: -").replace(": 8H", ": TH 8H")))
    assert (board["foundation"], board["stock"][:5]) == ("", "Th 8h")
    assert solve(board, best=True).score < solve(1, best=True).score


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BOARD.replace("KS", "KH"), "line 6: KH is on line 3 too, and KS is missing."),
        (BOARD.replace(" KS", " KS KS"), "line 6: KS is twice."),
        (BOARD.replace(" KS", ""), "line 6: KS is missing, and this line has 4 cards, not 5."),
        (BOARD.replace(" QS", ""), "line 1: QS is missing, and this line has 15 cards, not 16."),
        (BOARD.replace("7C QC JS QH 4S\n", ""), "line 8: 4S, 7C, JS, QC and QH are missing"),
        (BOARD.replace("KS", "1S"), "line 6: '1S' is not a card"),
        (BOARD.replace("KS", "Jo"), "line 6: 'Jo' is not a card"),
        (BOARD.replace("QH 4S", "QH\n4S"), "line 10: this is one column more"),
        (BOARD.replace("7S\n", "7S "), "it has 6 columns, not 7"),
        (BOARD.replace("Talon", "Freecells"), "line 1: 'Freecells' is no label"),
        (BOARD + TALON, "line 10: there is a Talon line already."),
        (TALON + COLUMNS, "no line that starts with Foundations"),
        ("\n", "there are no cards in it"),
        ('{"columns": 3}', "columns must be"),
        ("{" + " " * 70_000, "larger than 64 KiB"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bad_board_is_refused_with_its_place_and_cause(saved, text, cause):
    refused = run(saved(text))
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "deal.board: " in refused.stderr
    assert cause in refused.stderr


def test_json_has_a_line_for_each_file_and_deal(saved):
    done = run(saved(BOARD), "--deals", f"1-2,{10**20}", "--set", "king=wrap", "--best", "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [each["deal"] for each in lines] == [str(saved(BOARD)), 1, 2, 10**20]
    for each, number in zip(lines, (1, 1, 2, 10**20), strict=True):
        winnable, moves, score = solve(number, "golf-solitaire-wrap", best=True)
        assert each == {
            "deal": each["deal"],
            "winnable": winnable,
            "moves": [*map(str, moves)],
            "score": score,
        }
    assert json.loads(run("--deals", 1, "--json").stdout) == {"deal": 1, "winnable": False, "moves": []}


def test_the_summary_has_the_share_and_its_interval():
    assert run("--deals", "1-3", "--summary").stdout == (
        "Winnable: 1 of 3 deals, or 33.33%, with a 95% interval of 6.15% to 79.23%.\n"
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "Name a board file"),
        (("--deals", "0"), "from 1 up"),
        (("--deals", "9-3"), "lower number"),
        (("--deals", f"1-{10**20}"), "at most"),
        (("--deals", "1", "--rules", "golf-6"), "not Golf Solitaire"),
        (("nowhere.board",), "nowhere.board: No such file"),
    ],
)
def test_bad_arguments(arguments, cause):
    refused = run(*arguments)
    assert refused.exit_code == 2
    assert cause in refused.stderr
