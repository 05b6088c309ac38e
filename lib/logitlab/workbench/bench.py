"""An open table, and its analysis under the reader's choices."""

from dataclasses import dataclass, field

from logitlab.datasets import data_file
from logitlab.tables import Analysis, Table, TableError, analyse, prepare, read_table
from logitlab.tables.messages import printable
from logitlab.workbench.choices import EXAMPLES, Choices, settle
from logitlab.workbench.results import Result, failure, present


@dataclass
class Bench:
    name: str
    table: Table
    _last: tuple[Choices, Analysis] | None = field(default=None, repr=False)

    @classmethod
    def open(cls, name: str, data: bytes | None, decimal: str = "", encoding: str = "") -> "Bench":
        """Read a file's bytes, or without any, the example of that name."""
        if data is None:
            data = data_file(name)
        table = read_table(data, "." if decimal == "." else "," if decimal else None, encoding)
        return cls(printable(name), table)

    def first_choices(self, is_example: bool) -> Choices:
        return settle(self.table, EXAMPLES[self.name].choices if is_example else None)

    def result(self, choices: Choices, threshold: float = 0.5) -> Result:
        """What to show. Moving only the threshold does not fit again."""
        if self._last is None or self._last[0] != choices:
            columns = [name for name in choices.columns if name != choices.target]
            try:
                design = prepare(
                    self.table,
                    choices.target,
                    columns,
                    categorical=choices.categorical,
                    positive=choices.positive or None,
                )
                self._last = choices, analyse(design, choices.l2)
            except TableError as error:
                return failure(self.name, error)
        passed_over = [
            column.left_out_note
            for column in self.table.columns
            if column.doubt and column.name not in {choices.target, *choices.columns}
        ]
        return present(self.name, self._last[1], threshold, passed_over)
