"""The workbench, which is the same in the page and in Jupyter, and the report that it downloads.

`bench` holds the open files and answers each request, `choosing` turns a change of a control into
choices, `form` and `results` write the markup, and `page` is what the site's worker calls.
"""
