"""The calls that web/src/workbench makes to its worker, which serves one workbench."""

import json
from base64 import b64encode

from logitlab.workbench.bench import Bench

_bench = Bench()
load, view = _bench.load, _bench.view


def connect(channel: str) -> None:
    """Send progress on this broadcast channel, since a busy worker answers no call."""
    from pyodide.code import run_js  # type: ignore[import-not-found,unused-ignore]

    sender = run_js(f"new BroadcastChannel({json.dumps(channel)})")
    _bench.progress = lambda doing, share: sender.postMessage(f"{doing}… {share:.0%}")


def download(kind: str) -> dict[str, str]:
    name, data = _bench.download(kind)
    return {"name": name, "base64": b64encode(data).decode()}
