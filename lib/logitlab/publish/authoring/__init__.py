"""Tools for an author: start a chapter, and bring the stored notebooks up to date."""
