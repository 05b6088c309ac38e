"""Reads who submitted a file from the file name that Canvas or Moodle gives it."""

import re
from typing import NamedTuple

MOODLE = re.compile(r"(?:^|/)([^/_]*)_(\d+)_assignsubmission_")
# After the learner comes the file's number, or text.html or link.html if nothing was uploaded.
TAIL = r"_(?:[1-9]\d*_|text\.html$|link\.html$)"
CANVAS = re.compile(rf"(?:^|/)([^\sA-Z/.]*?)_(LATE_)?([1-9]\d*){TAIL}[^/]*$")
CANVAS_ANONYMOUS = re.compile(rf"(?:^|/)(LATE_)?(anon_[A-Za-z0-9]+){TAIL}[^/]*$")


class Sender(NamedTuple):
    system: str = ""
    id: str = ""
    name: str = ""
    late: bool = False


def sender_of(path: str) -> Sender:
    if found := MOODLE.search(path):
        return Sender("Moodle", found[2], found[1])
    if found := CANVAS_ANONYMOUS.search(path):
        return Sender("Canvas", found[2], found[2], bool(found[1]))
    if found := CANVAS.search(path):
        return Sender("Canvas", found[3], found[1], bool(found[2]))
    return Sender()
