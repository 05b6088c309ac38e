"""What explorers are made of: controls, scenes and drawing helpers."""

from logitlab import lessons
from logitlab.explorers.explorer import Explorer


def find_explorer(name: str) -> Explorer:
    return lessons.find(name, Explorer)
