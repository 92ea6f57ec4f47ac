import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
expect.set_options(timeout=60_000)  # the first request may compile kernels


@pytest.fixture(scope="package")
def serving():
    """Runs the real command on a free port, and gives its address."""

    @contextmanager
    def serve(*words):
        command = [sys.executable, "-m", "askwell", "serve", "--port", "0", "--no-browser", *words]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield server.stdout.readline().split()[3]
            finally:
                server.terminate()

    return serve


@pytest.fixture(scope="package")
def address(serving):
    with serving() as address:
        yield address


@pytest.fixture(scope="package")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=QUIET) as chromium:
        yield chromium


@pytest.fixture
def page(browser, address):
    """A test fails if the page throws, breaks its security policy or asks another host for anything."""
    faults = []
    with browser.new_context(base_url=address, reduced_motion="reduce") as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: address[:-1] in request.url or faults.append(request.url))
        page.on("response", lambda response: response.status >= 500 and faults.append(response.url))
        yield page
    assert faults == []
