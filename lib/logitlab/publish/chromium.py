"""Starts a Chromium: one that is already on this computer, or else one that Playwright installs."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Browser, Playwright

CANDIDATES = (
    "chromium-headless-shell",  # it has no browser around the page, so it has less to do
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def launch_chromium(playwright: Playwright, options: Sequence[str] = ()) -> Browser:
    found = os.environ.get("LOGITLAB_CHROMIUM") or next(
        filter(None, map(shutil.which, CANDIDATES)), ""
    )
    if not found and not Path(playwright.chromium.executable_path).exists():
        install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        if subprocess.run(install, check=False).returncode != 0:
            raise FileNotFoundError(
                "Chromium or Chrome is needed. Install one, or set LOGITLAB_CHROMIUM to its path."
            )
    return playwright.chromium.launch(
        executable_path=found or playwright.chromium.executable_path,
        # The headless shell would round letters to whole pixels, which spaces formulas unevenly.
        args=["--font-render-hinting=none", *options],
    )
