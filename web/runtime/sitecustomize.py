"""Runs as Python starts, ahead of Pyodide's own set-up. `boot.py` undoes both of its changes."""

import gc
import sys
from types import ModuleType

# The imports to come leave no garbage, so looking for it only costs time.
gc.disable()

# Nothing here awaits, and an event loop needs a quarter of all that Pyodide imports.
for name in ("asyncio", "pyodide.webloop"):
    sys.modules[name] = ModuleType(name)
vars(sys.modules["pyodide.webloop"])["_initialize_event_loop"] = lambda: None
