"""The `logitlab` command: one module for each part that has options of its own."""
