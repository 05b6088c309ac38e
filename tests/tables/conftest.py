from argparse import ArgumentParser

import pytest

from logitlab.cli import fit as fit_command


@pytest.fixture
def fit(tmp_path, capsys, monkeypatch):
    """Runs `logitlab fit table.csv` on this text, in a folder of its own."""
    monkeypatch.chdir(tmp_path)

    def run(text, *options):
        (tmp_path / "table.csv").write_text(text, encoding="utf-8-sig")
        parser = ArgumentParser()
        fit_command.add_arguments(parser)
        fit_command.run(parser.parse_args(["table.csv", *options]))
        return capsys.readouterr().out

    return run
