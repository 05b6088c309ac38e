"""Your own table: the one reader behind the workbench and `logitlab fit`.

bytes -> `read_table` -> `Table` -> `prepare` -> `Design` -> `analyse` -> `Analysis`
-> `Analysis.predict` -> `Scored`
"""

from logitlab.tables.design import Design, prepare
from logitlab.tables.features import Features
from logitlab.tables.fitting import Analysis, analyse
from logitlab.tables.messages import TableError
from logitlab.tables.scored import Scored
from logitlab.tables.table import Table, read_table

__all__ = [
    "Analysis",
    "Design",
    "Features",
    "Scored",
    "Table",
    "TableError",
    "analyse",
    "prepare",
    "read_table",
]
