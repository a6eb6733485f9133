"""Exact answers about the card game War.

>>> import sedaps
>>> game = sedaps.play(example="loop-520")
>>> game.outcome, game.period
('loop', 520)

Each command of the command line is a function here, its flags are keywords, and its JSON keys are fields.
`sedaps.distributed` runs long jobs on a Dask cluster.
"""

from ._native import __version__ as __version__

# The `sedaps` command passes through this file, and should not wait for NumPy, or even for `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._api import *  # noqa: F403
else:

    def _load():
        import importlib

        api = importlib.import_module("._api", __name__)
        # It has no `__all__` yet if its own imports have led back here.
        if hasattr(api, "__all__"):
            globals().update({name: getattr(api, name) for name in ["__all__", *api.__all__]})
        return globals()

    def __getattr__(name):
        if name not in _load():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        return list(_load())
