"""Builds the browser's files into the package, so that only building from source needs Node."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NEEDS_NODE = "Building logitlab from source needs Node.js 20 or newer, with npm."


class BrowserFiles(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit(NEEDS_NODE)
        environment = os.environ | {"PYTHON": sys.executable}
        for command in (["ci", "--ignore-scripts", "--no-audit", "--no-fund"], ["run", "build"]):
            subprocess.run([npm, *command], cwd=root / "web", env=environment, check=True)
        # An editable install reads the book from the checkout.
        if version != "editable":
            sources = [root / "_config.yml", root / "_toc.yml", *root.glob("chapters/**/*.*")]
            for path in sources:
                name = path.relative_to(root).as_posix()
                # A forced file would get past .gitignore, which lists saved work.
                if "/." not in name and not self.build_config.path_is_excluded(name):
                    build_data["force_include"][str(path)] = f"logitlab/course/{name}"
