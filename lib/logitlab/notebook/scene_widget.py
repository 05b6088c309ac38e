"""Shows scenes in Jupyter with the same renderer as the site."""

from importlib.resources import files

import anywidget
import traitlets

from logitlab.explorers.scene import Scene
from logitlab.explorers.wire import encode_scene

ASSETS = files("logitlab") / "assets"


class SceneWidget(anywidget.AnyWidget):
    _esm = (ASSETS / "widget.js").read_text(encoding="utf-8")
    _css = (ASSETS / "widget.css").read_text(encoding="utf-8")

    frame = traitlets.Dict().tag(sync=True)
    goals = traitlets.Unicode().tag(sync=True)
    # The goals that have been earned, by name.
    done = traitlets.List(traitlets.Unicode()).tag(sync=True)
    # Each slider's range and label, by name, and the values that a dragged point asks for.
    sliders = traitlets.Dict().tag(sync=True)
    dragged = traitlets.Dict().tag(sync=True)

    def show(self, scene: Scene) -> None:
        self.frame = encode_scene(scene)
