import json

from logitlab.explorers.wire import encode_frame
from tests.contents import EXPLORERS
from tests.pyodide_runner import run_in_pyodide

DRAW_ALL = """
import json, sys
from logitlab.explorers.wire import frame
sentences = [frame(name, {{}})["sentence"] for name in {names}]
fetched = sorted(sys.meta_path[0].unpacked)
import encodings.cp1252, json.tool, numpy.polynomial  # later parts of packages that start early
print(json.dumps([sentences, fetched]))
"""


def test_explorers_draw_without_the_packs_for_practice():
    code = DRAW_ALL.format(names=[explorer.name for explorer in EXPLORERS])
    sentences, fetched = json.loads(run_in_pyodide(code))
    assert sentences == [encode_frame(explorer, {})["sentence"] for explorer in EXPLORERS]
    names = {file.split("/")[-1].removesuffix(".pack").partition("-")[0] for file in fetched}
    assert "random" in names
    assert names <= {"random", "masked", "common", "estimator"}
