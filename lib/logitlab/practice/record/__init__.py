"""The record of a learner's attempts, the files that hold it, and each learner's homework seed."""

from logitlab.practice.record.attempts import Attempt, Record, Work, export
from logitlab.practice.record.files import RecordError, read_export, read_notebook

__all__ = ["Attempt", "Record", "RecordError", "Work", "export", "read_export", "read_notebook"]
