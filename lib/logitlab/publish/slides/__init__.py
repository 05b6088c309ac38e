"""A reveal.js deck for each chapter. web/src/slides/ lays it out and runs it."""
