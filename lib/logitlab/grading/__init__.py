"""Marks a class's submissions, and says what to reteach. docs/grading.md describes it."""
