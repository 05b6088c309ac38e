"""What the workbench shows before Python has started: its first example, fitted."""

from typing import Any

from logitlab.tables.limits import MAX_BYTES
from logitlab.workbench.bench import Bench
from logitlab.workbench.choosing import FIRST_EXAMPLE


def workbench_parts() -> dict[str, Any]:
    bench = Bench()
    bench.load("table", FIRST_EXAMPLE)
    return {"html": bench.view(live=False)["html"], "max_bytes": MAX_BYTES}
