"""What a widget's cell shows once its kernel has gone, in place of Jupyter's "model not found"."""

from IPython.core.getipython import get_ipython
from IPython.display import display

from logitlab.notebook.prose import render


def leave_note() -> None:
    """Call it in the cell that shows the widget. The note is hidden while the widget works."""
    if get_ipython():
        display({"text/html": render("restart.html")}, raw=True)
