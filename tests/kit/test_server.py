import socket
from urllib.request import urlopen

import pytest

from logitlab.publish.site import server
from tests.browser.server import serving


@pytest.fixture
def bound(monkeypatch):
    """The address of each server's socket. The servers stop before they answer anyone."""
    addresses = []
    monkeypatch.setattr(
        server.BookServer, "serve_forever", lambda self: addresses.append(self.socket.getsockname())
    )
    return addresses


def test_only_this_computer_is_served_by_default(tmp_path, bound, capsys):
    server.serve(tmp_path, 0)
    assert bound[0][0] == "127.0.0.1"
    assert "Others" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("addresses", "told"),
    [
        (["127.0.0.1", "192.0.2.7"], "can open http://192.0.2.7:{}/\n"),
        (["127.0.0.1"], "on no network"),
    ],
)
def test_a_classroom_is_told_where_to_go(tmp_path, bound, capsys, monkeypatch, addresses, told):
    monkeypatch.setattr(server, "own_addresses", lambda: addresses)
    server.serve(tmp_path, 0, classroom=True)
    ((host, port),) = bound
    assert host == "0.0.0.0"
    assert told.format(port) in capsys.readouterr().out


def test_addresses_come_from_the_interfaces():
    assert "127.0.0.1" in server.own_addresses()


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(OSError, match="--port"):
        server.serve(tmp_path, taken.getsockname()[1])


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("_static/logitlab/python-6d45341862/numpy.pack", True),
        ("_static/logitlab/practice-4812bada16.pack", True),
        ("_static/logitlab/KaTeX_Main-Bold-YP5VVQRP.woff2", True),
        ("_static/logitlab/library.pack", False),
        ("_static/logitlab/marker-worker.js", False),
        ("_static/logitlab/review/descent-gradient.html", False),
        ("chapters/python-basics/UNIT-OVERVIEW.html", False),
    ],
)
def test_only_a_file_named_by_its_contents_is_kept_for_good(tmp_path, name, kept):
    (tmp_path / name).parent.mkdir(parents=True)
    (tmp_path / name).touch()
    with serving(tmp_path) as host, urlopen(host.url + name) as response:
        assert ("immutable" in response.headers["Cache-Control"]) == kept
