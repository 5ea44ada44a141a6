"""Downloads are tested against a server on the loopback interface."""

import gzip
import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from reading import first_contacts

from cliquedb import catalogue
from cliquedb.errors import InputError
from cliquedb.readers import ReadOptions, read

TEXT = "".join(f"{n} {n + 1} {n}\n" for n in range(1000)).encode()
CHECKSUM = hashlib.sha256(TEXT).hexdigest()
PACKED = gzip.compress(TEXT, mtime=0)
HALF = TEXT[: TEXT.index(b"500 501")]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv(catalogue.CACHE_VARIABLE, str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(catalogue, "_BACKOFF_SECONDS", 0)
    return tmp_path


@pytest.fixture
def server(cache):
    """Gives each request the next of its `replies`: status, length, body and any encoding."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, length, body, *encodings = server.replies.pop(0)
            self.send_response(status)
            if length is not None:
                self.send_header("Content-Length", length)
            for encoding in encodings:
                self.send_header("Content-Encoding", encoding)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def served_at(port, checksum, name="path.txt"):
    url = f"http://127.0.0.1:{port}/{name}"
    return catalogue.Dataset("path", "", url, "", 1001, 1000, ReadOptions("1,2,3"), checksum)


@pytest.mark.parametrize("checksum", [CHECKSUM, None])
@pytest.mark.parametrize("length", [len(TEXT), None])
def test_downloads_once(server, capsys, checksum, length):
    server.replies = [(200, length, TEXT)]
    dataset = served_at(server.server_port, checksum)
    assert catalogue.fetch(dataset).read_bytes() == TEXT
    assert catalogue.fetch(dataset).read_bytes() == TEXT
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("checksum", "reply", "message"),
    [
        (CHECKSUM, (200, len(TEXT), HALF), "cut short"),
        (CHECKSUM, (200, len(HALF), HALF), "wrong checksum"),
        (CHECKSUM, (404, 0, b""), "404"),
        (None, (200, len(TEXT), HALF), "cut short"),
        (None, (200, None, HALF), "cut short"),
        (None, (200, len(HALF), HALF), "500 of 1,000 edges"),
        (CHECKSUM, (200, None, PACKED[:-9], "gzip"), "cut short"),
        (CHECKSUM, (200, None, TEXT, "gzip"), "not that network"),
        (None, (200, None, PACKED[:-9]), "cut short"),
        (None, (200, 12, b"<html>Log in"), "not that network"),
    ],
)
def test_a_failed_download_leaves_nothing(server, cache, checksum, reply, message):
    server.replies = [reply, (200, len(TEXT), TEXT)]
    dataset = served_at(server.server_port, checksum)
    with pytest.raises(InputError, match=message):
        catalogue.fetch(dataset)
    assert not list(cache.iterdir())
    assert catalogue.fetch(dataset).read_bytes() == TEXT


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize(
    ("name", "content", "sent"),
    [
        ("path.txt", TEXT, PACKED),
        ("path.txt.gz", PACKED, PACKED),
        ("path.txt.gz", PACKED, gzip.compress(PACKED, mtime=0)),
    ],
    ids=["packed by the server", "only labelled", "packed twice"],
)
def test_a_reply_may_be_encoded(server, known, name, content, sent):
    server.replies = [(200, len(sent), sent, "gzip")]
    checksum = hashlib.sha256(content).hexdigest() if known else None
    assert catalogue.fetch(served_at(server.server_port, checksum, name)).read_bytes() == content


def test_a_busy_server_is_asked_again_but_not_for_ever(server):
    dataset = served_at(server.server_port, CHECKSUM)
    server.replies = [(503, 0, b"")] * 5 + [(502, 0, b""), (429, 0, b""), (200, len(TEXT), TEXT)]
    with pytest.raises(InputError, match="503"):
        catalogue.fetch(dataset)
    assert catalogue.fetch(dataset).read_bytes() == TEXT


def test_no_connection(cache):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="no connection"):
            catalogue.fetch(served_at(deaf.getsockname()[1], None))


def test_a_damaged_copy_in_the_cache_is_replaced(server):
    server.replies = [(200, len(TEXT), TEXT)]
    dataset = served_at(server.server_port, CHECKSUM)
    catalogue.cache_path(dataset).write_bytes(HALF)
    assert catalogue.fetch(dataset).read_bytes() == TEXT


def test_find():
    assert len(catalogue.datasets()) == 11
    assert catalogue.find("collegemsg").name == "CollegeMsg"
    assert catalogue.find("nothing") is None


@pytest.mark.parametrize(
    "name", ["CollegeMsg", "email-Eu-core-temporal", "soc-sign-bitcoinalpha", "sx-mathoverflow"]
)
def test_entries_describe_the_public_files(reference, name):
    dataset = catalogue.find(name)
    path = reference / "temporal" / dataset.url.rpartition("/")[2]
    edges = first_contacts(read(path, dataset.options))
    assert (len(frozenset().union(*edges)), len(edges)) == (dataset.nodes, dataset.edges)
    assert dataset.checksum in (None, hashlib.sha256(path.read_bytes()).hexdigest())
