"""The chapters as notebooks to take away, each with the library inside it."""
