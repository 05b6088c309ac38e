"""The derived parts of the teaching guide."""
