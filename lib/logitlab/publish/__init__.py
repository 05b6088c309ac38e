"""Turns the book into a site, decks, a guide, handouts and a PDF."""
