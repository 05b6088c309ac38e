"""Chapter 5's exercises, in its two halves."""

from logitlab.lessons.descent.exercises.deriving import *
from logitlab.lessons.descent.exercises.running import *
