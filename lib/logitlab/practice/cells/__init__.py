"""Runs learners' code: a page's editable cells, and what the exercises share with them."""
