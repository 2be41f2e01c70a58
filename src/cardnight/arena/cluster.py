"""The same games on a Dask cluster."""

import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

from cardnight import __version__
from cardnight.arena.contest import Contest
from cardnight.arena.faults import ArenaError
from cardnight.arena.running import Deals, in_order
from cardnight.core.words import quoted

PATIENCE = 10  # seconds for the scheduler to answer
PATIENCE_FOR_WORKERS = 60


def on_a_cluster(contest: Contest, address: str) -> Deals:
    dask = _distributed()
    place = f"--scheduler {quoted(address)}"
    try:
        client = dask.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ArenaError(f"{place}: no Dask scheduler answers there. {error}") from None
    with client:
        try:
            _prepare(client, place)
            yield from in_order(contest, client.get_executor(pure=False), sum(client.nthreads().values()))
        except dask.KilledWorker:
            raise ArenaError(f"{place}: workers died while playing. A bot may have crashed them.") from None
        except (OSError, CancelledError) as error:
            raise ArenaError(f"{place}: the cluster was lost. {error}") from None


def _distributed() -> Any:
    try:
        import distributed
    except ModuleNotFoundError:
        raise ArenaError(
            '--scheduler needs Dask, which comes with the extra "cluster": pip install "cardnight[cluster]"'
        ) from None
    return distributed


def _prepare(client: Any, place: str) -> None:
    def version() -> str | None:  # Local, so that it is sent whole, and runs where cardnight is missing.
        try:
            return str(__import__("cardnight").__version__)
        except ImportError:
            return None

    try:
        client.wait_for_workers(1, timeout=PATIENCE_FOR_WORKERS)
    except TimeoutError:
        raise ArenaError(f"{place}: no worker has joined in {PATIENCE_FOR_WORKERS} seconds.") from None
    for machine, found in {"the scheduler": client.run_on_scheduler(version), **client.run(version)}.items():
        if found != __version__:
            raise ArenaError(f"{place}: {machine} needs cardnight {__version__}, and has {found or 'none'}.")
    for path in _own_modules():
        try:
            # By name, so that it replaces the copy of an earlier run. Workers that join later get it too.
            client.register_plugin(_distributed().UploadFile(str(path)), name=f"cardnight-{path.name}")
        except Exception as error:
            raise ArenaError(f"{place}: {path.name} cannot be loaded on the cluster: {error!r}") from None


def _own_modules() -> Iterator[Path]:
    """The files in the current folder that the bots have imported, each after those that it imports."""
    for name, module in list(sys.modules.items()):
        path = Path(vars(module).get("__file__") or "") if hasattr(module, "__dict__") else Path()
        if path == Path.cwd() / f"{name}.py":
            yield path
