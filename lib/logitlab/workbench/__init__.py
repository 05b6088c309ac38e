"""The workbench's logic, which the page and Jupyter both drive.

`bench` holds the open table, `choices` what can be chosen for it, and `results` what is shown.
`page` is the side of it that the site calls.
"""
