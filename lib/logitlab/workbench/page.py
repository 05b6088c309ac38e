"""The calls that web/src/workbench makes to its worker, which serves one workbench."""

import json
from base64 import b64encode
from typing import Any

from logitlab.workbench.bench import Bench

_bench = Bench()


def connect(channel: str) -> None:
    """A busy worker answers no call, so its progress goes out on a channel of its own."""
    from pyodide.code import run_js  # type: ignore[import-not-found,unused-ignore]

    sender = run_js(f"new BroadcastChannel({json.dumps(channel)})")
    _bench.progress = lambda doing, share: sender.postMessage(f"{doing}… {share:.0%}")


def load(**file: Any) -> None:
    _bench.load(**file)


def view(**request: Any) -> dict[str, Any]:
    return _bench.view(**request)


def download(kind: str) -> dict[str, str]:
    name, data = _bench.download(kind)
    return {"name": name, "base64": b64encode(data).decode()}
