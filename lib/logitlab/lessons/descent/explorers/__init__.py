"""Chapter 5's explorers."""

from logitlab.lessons.descent.explorers.chain import nudged
from logitlab.lessons.descent.explorers.five_cases import FIVE_X, FIVE_Y, pulls, steps
from logitlab.lessons.descent.explorers.flights import records, scaling

__all__ = ["FIVE_X", "FIVE_Y", "nudged", "pulls", "records", "scaling", "steps"]
