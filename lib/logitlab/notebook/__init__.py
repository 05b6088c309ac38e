"""Shows explorers, practice and the library's source in Jupyter."""

from logitlab.notebook.derivations import derive
from logitlab.notebook.exercises import check, exercise
from logitlab.notebook.explorer_view import explore
from logitlab.notebook.homework import homework
from logitlab.notebook.problems import problem
from logitlab.notebook.quizzes import quiz
from logitlab.notebook.source import show_source
from logitlab.notebook.spoilers import hold_back
from logitlab.notebook.style import use_course_style
from logitlab.notebook.workbench_view import workbench

__all__ = [
    "check",
    "derive",
    "exercise",
    "explore",
    "hold_back",
    "homework",
    "problem",
    "quiz",
    "show_source",
    "use_course_style",
    "workbench",
]
