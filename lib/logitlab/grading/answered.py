"""Whether saved work holds an answer. A file with none must not displace an older one's."""

import json

from logitlab.practice import find_exercise
from logitlab.practice.exercises.answers import SourceAnswer, is_starter
from logitlab.practice.record import Work


def is_answered(work: Work) -> bool:
    """Opened help, new numbers, the starter and work that has been reset are not answers."""
    if work.done or work.choice:
        return True
    if work.kind in ("problem", "goal"):
        return bool(answers_by_seed(work))
    if not (code := (work.code or "").strip()):
        return False
    try:
        if work.kind == "exercise":
            return not is_starter(SourceAnswer(find_exercise(work.name), code))
        stages = json.loads(code).values()
        return any(line.strip() for stage in stages for line in stage.get("lines", []))
    except (ValueError, TypeError, AttributeError, RecursionError):
        return True  # the marker will say why it cannot be read


def answers_by_seed(work: Work) -> dict[int, str]:
    """A problem's latest answer for each set of numbers. The current answer comes last."""
    answers = {one.seed or 0: one.answer for one in work.attempts if one.answer}
    others = (work.state or {}).get("answers")
    for pair in [*(others if isinstance(others, list) else []), [work.seed or 0, work.answer]]:
        match pair:
            case [int(seed), str(answer)] if answer.strip():
                answers.pop(seed, None)
                answers[seed] = answer
    return answers
