"""Times the page in Chromium, from an action to the frame that shows its result.

python benchmarks/page.py [--rules paper,classic] [--picture FILE] [BOARD...]

Boards are files under the paper's rules; without any, the page's own examples are used.
"""

import argparse
import shutil
import signal
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

# Does something to an element, then waits until nothing that matches `busy` is waiting for the server.
TIMER = """async (target, [action, busy]) => {
  const start = performance.now(), frame = () => new Promise(requestAnimationFrame);
  if (action === "click") target.click();
  else if (typeof action === "number") Object.assign(target, { value: action }).dispatchEvent(new Event("input"));
  else target.dispatchEvent(new KeyboardEvent("keydown", { key: action }));
  const times = [];
  for (const selector of busy) {
    do await frame(); while (document.querySelector(`${selector}[aria-busy=true]`));
    times.push(performance.now() - start);
  }
  return times;
}"""
QUESTIONS = ["Is the purple ship horizontal?", "How many ship tiles are in row 3?", "Do the red and blue ships touch?"]
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
times = defaultdict(list)


def timed(target, action, *stages):
    found = target.evaluate(TIMER, [action, [".belief", ""][-len(stages) :]])
    for stage, milliseconds in zip(stages, found, strict=True):
        times[stage].append(milliseconds)


def settle(page):
    page.wait_for_timeout(100)
    page.locator("body:not(:has([aria-busy=true]))").wait_for()


def explore(page, rules, boards):
    ui = page.locator("[data-part=explore]")
    ui.locator("[name=rules]").select_option(rules)
    for board in boards or ["Example", "Opening", "Middle game", "Endgame"]:
        settle(page)
        if boards:
            ui.locator("[name=file]").set_input_files(board)
        else:
            ui.locator("[name=example]").select_option(label=board)
        settle(page)
        for _ in range(2):
            unsure = ui.locator("td").filter(has_text="%").filter(has_not_text="100%").first
            timed(unsure, "w", f"{rules}: paint, heat map", f"{rules}: paint, suggestions too")
        for question in QUESTIONS:
            ui.locator("[name=question]").fill(question.replace("row 3", "row 3" if rules == "paper" else "row C"))
            timed(ui.locator("form button"), "click", f"{rules}: score a typed question")
        timed(ui.locator(".suggestions button").first, "click", f"{rules}: score a suggestion")
        timed(ui.locator(".answers button").first, "click", f"{rules}: answer, heat map", f"{rules}: answer, all")
        timed(ui.locator("[name=informative]"), 0.5, f"{rules}: slide towards informative")
        ui.locator("[name=informative]").fill("0")


def play(page, rules):
    ui = page.locator("[data-part=play]")
    ui.locator("[name=rules]").select_option(rules)
    ui.locator("[name=hints]").check()
    settle(page)
    while ui.locator("[name=step]").is_enabled():
        timed(ui.locator("[name=step]"), "click", f"{rules}: askwell's move, with heat map")


def photograph(page, path):
    page.locator("[data-part=explore] [name=question]").fill("how many blocks is the red ship")
    page.keyboard.press("Enter")
    settle(page)
    page.evaluate("document.activeElement.blur()")
    page.screenshot(path=path, full_page=True, animations="disabled")


def measure(page, address, options):
    start = time.perf_counter()
    page.goto(address)
    page.locator(".suggestions button").first.wait_for()
    times["first load"].append(1000 * (time.perf_counter() - start))
    if options.picture:
        return photograph(page, options.picture)
    for rules in options.rules:
        explore(page, rules, options.boards if rules == "paper" else [])
    page.get_by_role("link", name="Play").click()
    for rules in options.rules:
        play(page, rules)
    page.get_by_role("link", name="Twenty questions").click()
    settle(page)
    while page.locator("[name=no]").is_enabled():
        timed(page.locator("[name=no]"), "click", "twenty questions: answer")
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", type=Path)
    parser.add_argument("--picture", help="only save a screenshot")
    parser.add_argument("--rules", type=lambda names: names.split(","), default="paper,collaborative,classic")
    options = parser.parse_args()
    command = [sys.executable, "-m", "askwell", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
            scale = 1.5 if options.picture else 1
            page = browser.new_page(viewport={"width": 1160, "height": 740}, device_scale_factor=scale)
            page.set_default_timeout(120_000)
            measure(page, server.stdout.readline().split()[3], options)
        finally:
            server.send_signal(signal.SIGINT)
    print(f"{'milliseconds':48}{'median':>8}{'worst':>8}{'runs':>6}")
    for stage, found in times.items():
        print(f"{stage:48}{statistics.median(found):8.0f}{max(found):8.0f}{len(found):6}")


if __name__ == "__main__":
    main()
