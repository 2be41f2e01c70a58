"""Environments for learning: PettingZoo for every game, and Gymnasium for batches and lone play."""

try:
    import gymnasium
    import pettingzoo  # type: ignore[import-untyped]  # noqa: F401
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f'cardnight.rl needs {missing.name}, which comes with the extra "rl". '
        'In cardnight\'s folder: pip install ".[rl]"',
        name=missing.name,
    ) from None

from cardnight.engine.catalogue import MANIFESTS
from cardnight.rl.aec import Env, env
from cardnight.rl.policy import Policy
from cardnight.rl.vector import VectorEnv, vector_env

__all__ = ["Env", "Policy", "VectorEnv", "env", "vector_env"]

for _manifest in MANIFESTS.values():
    for _id, _arguments in _manifest.gymnasium_ids.items():
        gymnasium.register(_id, "cardnight.rl.solo:SoloEnv", kwargs=dict(_arguments))
