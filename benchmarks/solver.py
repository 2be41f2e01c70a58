"""The solver beside black-hole-solver, on the same deals and one core.

Usage: solver.py PATH [--deals N] [--first N]

PATH is the program multi-bhs-solver, or a folder that holds it. Both are timed in CPU seconds, in turns, a
few deals at a time, so that a busy machine slows them alike. It needs a Unix.
"""

import argparse
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from cardnight.solver import pysol_deal, solve, solve_many

FLAGS = {
    "golf-solitaire": [],
    "golf-solitaire-queens": ["--queens-on-kings"],
    "golf-solitaire-wrap": ["--wrap-ranks"],
}
AT_A_TIME = 50
PROGRAM = "multi-bhs-solver"


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def run(command: list[str], **environment: str) -> Run:
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | environment
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    return Run(usage.ru_utime + usage.ru_stime, megabytes(usage), output)


def write_board(number: int, folder: Path) -> str:
    deal = pysol_deal(number)
    columns = "".join(f"{column.upper()}\n" for column in deal["columns"])
    path = folder / f"{number}.board"
    path.write_text(f"Talon: {deal['stock'].upper()}\nFoundations: {deal['foundation'].upper()}\n{columns}")
    return str(path)


def compare(program: Path, rules: str, numbers: range, folder: Path) -> str:
    ours = theirs = 0.0
    for start in range(0, len(numbers), AT_A_TIME):
        some = numbers[start : start + AT_A_TIME]
        boards = [write_board(number, folder) for number in some]
        peer = run([str(program), "--game", "golf", *FLAGS[rules], "--quiet", *boards])
        started = time.process_time()
        solutions = list(solve_many(some, rules, jobs=1))
        ours, theirs = ours + time.process_time() - started, theirs + peer.seconds
        verdicts = [
            word == "Solved" for word in re.findall(r"^(Solved|Unsolved)!", peer.output, re.MULTILINE)
        ]
        if verdicts != [each.winnable for each in solutions]:
            sys.exit(f"{rules}: the two disagree, somewhere in deals {some[0]} to {some[-1]}.")
    each = 1000 / len(numbers)
    return f"| `{rules}` | {theirs * each:.0f} ms | {ours * each:.2f} ms | {theirs / ours:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path", type=Path)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--first", type=int, default=1, help="the first deal's number")
    arguments = parser.parse_args()
    folders = (arguments.path, arguments.path / "bin", arguments.path.parent)
    program = next((each / PROGRAM for each in folders if (each / PROGRAM).is_file()), None)
    if program is None:
        parser.error(f"{PROGRAM} is not at {arguments.path}")

    with tempfile.TemporaryDirectory() as name:
        one_deal = [sys.executable, "-m", "cardnight", "solve", "--deals", "1"]
        first, later = (run(one_deal, NUMBA_CACHE_DIR=name) for _ in range(2))
        print(f"Start-up: {later.seconds:.1f} s and {later.megabytes:.0f} MB.")
        print(f"Compiling, once: {first.seconds - later.seconds:.1f} s more, and {first.megabytes:.0f} MB.")
        solve(1)
        print("| Rules | black-hole-solver, a deal | cardnight | Times as fast |\n|---|---|---|---|")
        for rules in FLAGS:
            numbers = range(arguments.first, arguments.first + arguments.deals)
            print(compare(program.resolve(), rules, numbers, Path(name)), flush=True)
    print(f"Peak memory: {megabytes(resource.getrusage(resource.RUSAGE_SELF)):.0f} MB.")


if __name__ == "__main__":
    main()
