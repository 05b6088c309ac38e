"""Maths, Markdown, code and figures as HTML, and the templates that they fill."""
