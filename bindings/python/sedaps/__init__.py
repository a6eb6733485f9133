"""Exact answers about the card game War.

>>> import sedaps
>>> game = sedaps.play(example="loop-520")
>>> game.outcome, game.period
('loop', 520)

Each command of the command line is a function here, its flags are keywords, and its JSON keys are fields.
`sedaps.distributed` runs long jobs on a Dask cluster.
"""

from . import distributed
from ._answers import Answer, Opening, Svg
from ._batch import Fates, play_batch
from ._checking import Claim, Claims, SpotCheck, Verdict, merge, reproduce, verify
from ._deals import Deals, card_names, deal
from ._jobs import Job, Shard, job
from ._lines import Line, play_lines
from ._native import __version__ as __version__
from ._options import Card, Progress
from ._past import (
    BitsNeeded,
    Extension,
    Finding,
    History,
    Origin,
    Past,
    PastDeals,
    Pasts,
    Present,
    Reach,
    Rewound,
    TurnDeals,
    decode_history,
    encode_history,
    extend,
    find,
    list_deals,
    past,
    reach,
)
from ._play import Account, Example, Examples, Fate, Game, Laid, Pardon, Played, Turn, examples, play
from ._position import Position, position
from ._record import Record, Working, decode_record, encode_record, pdf
from ._rule import Rule
from ._survey import Bin, Distribution, Quantile, Replay, Share, Spread, Survey, TopCards, survey
from ._symbolic import (
    Atlas,
    BuiltLoop,
    Census,
    Censuses,
    DeckCensus,
    DeckLoops,
    Estimate,
    Family,
    Longest,
    Loops,
    PrefixTest,
    atlas,
    build_loop,
    census,
    censuses,
    estimate_census,
    loops,
)
from .errors import CheckpointError, InputError, MergeError, PositionError, SedapsError, UndecidedError

__all__ = [
    "Account",
    "Answer",
    "Atlas",
    "Bin",
    "BitsNeeded",
    "BuiltLoop",
    "Card",
    "Census",
    "Censuses",
    "CheckpointError",
    "Claim",
    "Claims",
    "Deals",
    "DeckCensus",
    "DeckLoops",
    "Distribution",
    "Estimate",
    "Example",
    "Examples",
    "Extension",
    "Family",
    "Fate",
    "Fates",
    "Finding",
    "Game",
    "History",
    "InputError",
    "Job",
    "Laid",
    "Line",
    "Longest",
    "Loops",
    "MergeError",
    "Opening",
    "Origin",
    "Pardon",
    "Past",
    "PastDeals",
    "Pasts",
    "Played",
    "Position",
    "PositionError",
    "PrefixTest",
    "Present",
    "Progress",
    "Quantile",
    "Reach",
    "Record",
    "Replay",
    "Rewound",
    "Rule",
    "SedapsError",
    "Shard",
    "Share",
    "SpotCheck",
    "Spread",
    "Survey",
    "Svg",
    "TopCards",
    "Turn",
    "TurnDeals",
    "UndecidedError",
    "Verdict",
    "Working",
    "atlas",
    "build_loop",
    "card_names",
    "census",
    "censuses",
    "deal",
    "decode_history",
    "decode_record",
    "distributed",
    "encode_history",
    "encode_record",
    "estimate_census",
    "examples",
    "extend",
    "find",
    "job",
    "list_deals",
    "loops",
    "merge",
    "past",
    "pdf",
    "play",
    "play_batch",
    "play_lines",
    "position",
    "reach",
    "reproduce",
    "survey",
    "verify",
]
