"""What the judge returns. The names of verdicts are permanent, because saved work has them."""

from dataclasses import dataclass
from typing import Literal

from logitlab.practice.derivations.messages import Remark
from logitlab.practice.derivations.slips import Slip

# The judge reads on after a line that is right, an aside, a new name or blank.
LineName = Literal["right", "aside", "named", "blank", "wrong", "gains", "unreadable", "unchecked"]
StageName = Literal["finished", "unfinished", "empty", "wrong", "unreadable", "pick", "wrong-pick"]
STOPS = ("wrong", "gains", "unreadable")


@dataclass(frozen=True)
class LineVerdict:
    """`reason` names the message. `position` counts characters, for a line that is unreadable."""

    verdict: LineName
    reason: str = ""
    message: str = ""
    latex: str = ""
    position: int | None = None
    slip: str | None = None
    misconception: str | None = None


@dataclass(frozen=True)
class StageVerdict:
    """`stopped_at` is the place in `lines`, from 0, of the first wrong or unreadable one.

    `flaw` is the verdict on the picked line of a flawed attempt, once the pick is right.
    """

    verdict: StageName
    reason: str
    message: str
    lines: tuple[LineVerdict, ...] = ()
    stopped_at: int | None = None
    flaw: LineVerdict | None = None


def wrong(remark: Remark, slip: Slip | None = None) -> LineVerdict:
    if not slip:
        return LineVerdict("wrong", *remark)
    message = f"{remark.message} {slip.message}"
    return LineVerdict(
        "wrong", remark.name, message, slip=slip.name, misconception=slip.misconception
    )
