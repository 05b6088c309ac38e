"""Reads a formula, typed as text or LaTeX, and says whether two agree. Nothing is executed."""

from logitlab.formulas.compare import same
from logitlab.formulas.errors import FormulaError

__all__ = ["FormulaError", "same"]
