"""The static site: its pages, its build and the library that it sends to the browser."""
