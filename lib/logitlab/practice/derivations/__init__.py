"""Derivations that the learner writes line by line, and their judge. See docs/formulas.md."""

from logitlab.practice.derivations.items import Derivation, Stage, Step, WrongFormula

__all__ = ["Derivation", "Stage", "Step", "WrongFormula"]
