"""Why a question has no answer. Each message names the cause."""


class SedapsError(Exception):
    """The base of this package's exceptions."""


class InputError(SedapsError, ValueError):
    """Bad input: what gives exit code 2 on the command line."""


class PositionError(InputError):
    """Some cards are not a game. The message names the card and its place."""


class MergeError(InputError):
    """A shard is missing, repeated, damaged or from another job."""


class CheckpointError(SedapsError, OSError):
    """A checkpoint could not be written. Any earlier one is whole."""


class UndecidedError(SedapsError):
    """The budget ended where there is no partial answer to give, as in the middle of a list."""
