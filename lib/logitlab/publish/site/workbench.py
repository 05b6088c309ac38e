"""What the workbench shows before Python has started: its first example, fitted."""

from typing import Any

from logitlab.publish.typeset.stills import still
from logitlab.tables import limits
from logitlab.workbench import choices, page
from logitlab.workbench.bench import Bench


def workbench_parts() -> dict[str, Any]:
    bench = Bench.open(choices.FIRST_EXAMPLE, None)
    chosen = bench.first_choices(is_example=True)
    result = bench.result(chosen)
    assert result.scene, "The first example has held-out checks."
    return {
        "result": result,
        "still": still(result.scene, "workbench"),
        "form": page.form_html(bench.table, chosen),
        "titles": {name: example.title for name, example in choices.EXAMPLES.items()},
        "select": page.select_html,
        "choices": choices,
        "limits": limits,
    }
