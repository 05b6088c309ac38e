import socket

import pytest

from logitlab.publish.site import server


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
