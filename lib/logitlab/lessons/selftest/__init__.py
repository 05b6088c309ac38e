"""What only a self-test asks. It has no chapter."""
