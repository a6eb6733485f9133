"""Checking results: certificates, published claims, and the shards of a job."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Unpack

from . import _native
from ._answers import Answer, opened
from ._jobs import Job, Shard, command
from ._options import File, Keywords, LongWork, Whole, Work, text_of
from ._past import Extension, Reach
from ._survey import Survey
from ._symbolic import Atlas, Census, Censuses, Loops


@dataclass(frozen=True)
class SpotCheck:
    """A check of some ``cases`` out ``of`` all, drawn by ``seed``. It found no fault, and proves nothing."""

    cases: int
    of: int
    seed: int
    claim: str


@dataclass(frozen=True)
class Verdict(Answer):
    """The answer of `verify`. It is true only if the certificate is valid."""

    valid: bool | None
    """``None`` if the budget ended first, or after a spot check."""
    kind: str | None
    statement: str | None
    obligation: str | None
    reason: str | None
    spot_check: SpotCheck | None

    def __bool__(self) -> bool:
        return self.valid is True


# The answer of each long command: for one deck, and last for a range of them.
_LONG_ANSWERS: dict[str, tuple[type, ...]] = {
    "census": (Census, Censuses),
    "extend": (Extension,),
    "loops": (Loops, Atlas),
    "reach": (Reach,),
    "survey": (Survey,),
    "verify": (Verdict,),
}


@command
def verify(
    certificate: Answer | Mapping[str, Any] | str | os.PathLike[str],
    *,
    sample: Whole | None = None,
    sample_seed: Whole | None = None,
    **options: Unpack[LongWork],
) -> Job[Verdict]:
    """Check a certificate or a ledger: an answer's, a dictionary, its text, or a file.

    With ``sample``, only that many of a proof's cases are checked, and the answer is a spot check.

    >>> import sedaps
    >>> verify(sedaps.play(example="loop-520")).valid
    True
    """
    work = Keywords(options, LongWork).of(LongWork)
    evidence = certificate.prove(threads=work.get("threads")) if isinstance(certificate, Answer) else certificate
    if isinstance(evidence, str) and "{" not in evidence and "\n" not in evidence:
        evidence = Path(evidence)
    request = {"certificate": text_of(evidence), "sample": sample, "sample_seed": sample_seed}
    return Job("verify", request, Verdict, work)


@dataclass(frozen=True)
class Claim:
    """A published statement beside its computed value."""

    id: str
    claim: str
    expected: str
    computed: str
    holds: bool | None
    standing: Literal["certified", "computed", "sampled", "undecided"]
    source: str
    command: str


@dataclass(frozen=True)
class Claims(Answer):
    """The answer of `reproduce`."""

    claims: tuple[Claim, ...]


@command
def reproduce(only: str | None = None, **options: Unpack[Work]) -> Job[Claims]:
    """Recompute the published figures, or ``only`` those whose id contains some text.

    >>> [(claim.computed, claim.holds) for claim in reproduce("turn-32-deals").claims]
    [('484,731,472', True)]
    """
    return Job("reproduce", {"only": only}, Claims, Keywords(options, Work).of(Work))


def merge(*shards: Shard | File) -> Any:
    """Add up every shard of one job, given as objects or as files, and give the job's answer.

    Raises `MergeError` for a shard that is missing, repeated, damaged or from another job.
    """
    named = [
        (f"shard {each.name}", each.text) if isinstance(each, Shard) else (os.fspath(each), _native.read(each))
        for each in shards
    ]
    envelope = _native.merge(named)
    kinds = _LONG_ANSWERS[json.loads(named[0][1])["work"]["job"]["command"]]
    return opened(envelope, kinds[-1] if "decks" in json.loads(envelope)[0] else kinds[0])
