"""The report in headless Chromium, driven through its DevTools pipe."""

import json
import os
import select
import shutil
import subprocess

import pytest

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM or os.name != "posix", reason="it needs chromium")

FLAGS = [
    "--headless",
    "--no-sandbox",  # The sandbox refuses root, and these pages are our own.
    "--no-first-run",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
]


class Browser:
    def __init__(self, profile):
        # Chromium reads commands from descriptor 3, and answers on 4.
        shell = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "-"]
        command = [*shell, CHROMIUM, *FLAGS, f"--user-data-dir={profile}", "about:blank"]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        self.events, self.unread, self.session = [], b"", {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **tab, flatten=True)
        for domain in ("Page", "Network", "Log", "Runtime"):
            self.call(f"{domain}.enable")

    def call(self, method, **params):
        message = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        while "id" not in (reply := self.receive()):
            pass
        return reply["result"]

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], 120)[0], "Chromium is silent"
            chunk = self.process.stdout.read(1 << 20)
            assert chunk, "Chromium ended"
            self.unread += chunk
        message, _, self.unread = self.unread.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, path, width):
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **screen)
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def value(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        return reply["result"]["value"]

    def requests(self):
        urls = {event["request"]["url"] for event in self.seen("Network.requestWillBeSent")}
        return {url for url in urls if not url.startswith("data:")}

    def errors(self):
        return self.seen("Log.entryAdded") + self.seen("Runtime.exceptionThrown")

    def close(self):
        self.session = {}
        self.call("Browser.close")
        self.process.communicate(timeout=60)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    opened = Browser(tmp_path_factory.mktemp("profile"))
    yield opened
    opened.close()


@pytest.mark.parametrize("width", [1280, 360])
def test_it_shows_without_errors_or_outside_requests(browser, studied, page, width):
    browser.open(page, width)
    assert browser.value("document.querySelector('h1').innerText") == studied.name
    widths = browser.value("[...document.images].map(image => image.naturalWidth)")
    assert len(widths) > 10
    assert all(widths)
    assert browser.value("document.documentElement.scrollWidth") <= width
    assert browser.requests() == {page.as_uri()}
    assert browser.errors() == []


def test_a_faulty_page_would_be_noticed(browser, tmp_path):
    page = tmp_path / "faulty.html"
    page.write_text('<img src="absent.png"><script>undefinedName</script>')
    browser.open(page, 800)
    assert browser.value("document.images[0].naturalWidth") == 0
    assert (tmp_path / "absent.png").as_uri() in browser.requests()
    assert len(browser.errors()) == 2
