"""Marks a class's hand-ins, and says what to reteach. docs/grading.md describes it."""
