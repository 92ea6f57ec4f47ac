import re

import numpy as np
from playwright.sync_api import expect

import askwell

MARKUP = "<img src=x onerror=alert(1)>"


def tile(page, name):
    return page.get_by_role("gridcell", name=re.compile(f"^{name}:"))


def part(page, role):
    return page.locator(f"main:visible [data-role={role}]")


def expect_worlds(page, belief):
    expect(part(page, "belief")).to_contain_text(f"{len(belief):,} worlds are possible, with {belief.entropy:.2f} bits")


def send(page, name, content):
    page.locator("main:visible [type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})


def test_a_question_is_read_scored_answered_and_taken_back(page):
    page.goto("/")
    belief, question = askwell.belief(), "(== (orient Red) H)"
    expect_worlds(page, belief)
    chance = np.average(belief.worlds[:, 1, 3] > 0, weights=belief.weights)
    expect(tile(page, "2D")).to_have_text(f"{chance:.0%}")

    page.get_by_role("textbox", name="Try a question").fill("Is the red ship horizontal?")
    page.keyboard.press("Enter")
    expect(part(page, "reading")).to_contain_text(f"{belief.score(question).eig:.2f} bits{question}")
    page.get_by_role("button", name=f"no {belief.distribution(question)[False]:.0%}").click()
    expect_worlds(page, belief.given(question, False))
    page.get_by_label("Chance of").first.select_option("Red")
    expect(tile(page, "2D")).to_have_text("0%")

    page.get_by_role("button", name="Take back").click()
    expect_worlds(page, belief)


def test_painting_and_asking_need_only_the_keyboard(page):
    page.goto("/")
    expect_worlds(page, askwell.belief())
    while page.evaluate("document.activeElement.role") != "gridcell":
        page.keyboard.press("Tab")
    for key in ["ArrowUp", "p", "ArrowDown", "Space", "End", "ArrowLeft", "Delete"]:
        page.keyboard.press(key)
    painted = askwell.belief("PHWHHH/WHHHHH/WHHHHH/HBHWHH/HHHHHW/HHWHHH")
    expect_worlds(page, painted)
    expect(tile(page, "1A")).to_have_accessible_name("1A: Purple")
    expect(tile(page, "1A")).to_have_text("P")

    best = askwell.ask(painted)[0]
    expect(part(page, "suggestions").get_by_role("button").first).to_contain_text(f"{best.english}{best.eig:.2f} bits")
    while not page.evaluate("document.activeElement.closest('.suggestions') !== null"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(part(page, "answers").get_by_role("button").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(part(page, "given")).to_contain_text(best.english)


def test_mistakes_are_explained_as_text_and_can_be_mended(page, tmp_path):
    page.goto("/")
    expect_worlds(page, askwell.belief())
    page.get_by_role("textbox", name="Try a question").fill("(size <b>Red</b>)")
    page.keyboard.press("Enter")
    expect(part(page, "question-problem")).to_contain_text("<b>Red</b>")

    tile(page, "6F").press("r")
    expect(part(page, "board-problem")).to_contain_text("Red")
    expect(part(page, "suggestions")).to_be_hidden()

    page.get_by_text("Prior, noise and files").click()
    send(page, "ragged.csv", b"H,H,H\nH,H,H\nH,H")
    expect(part(page, "board-problem")).to_contain_text("line 3: the board is ragged")
    send(page, "mine.csv", ("b;b;w;h;h;h\n" + "h;h;w;h;h;h\n" * 5 + "sunk: blue").encode("utf-16"))
    tile(page, "1A").and_(page.get_by_label("1A: Blue")).wait_for()
    tile(page, "6D").hover()
    page.mouse.down()
    tile(page, "6E").hover()
    page.mouse.up()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save this board").click()
    assert saved.value.path().read_text() == "B,B,W,H,H,H\n" + "H,H,W,H,H,H\n" * 4 + "H,H,W,W,W,H\nsunk: Blue\n"
    expect_worlds(page, askwell.belief(saved.value.path()))


def test_a_match_is_played_to_its_end(page):
    page.goto("/#play")
    tile(page, "3C").click()
    expect(part(page, "log")).to_contain_text("Shot at 3C")
    page.get_by_label("Your question").fill("(== (orient Red) H)")
    page.keyboard.press("Enter")
    expect(part(page, "log").get_by_role("listitem").first).to_contain_text(re.compile(r"horizontal\?(yes|no).* bits"))
    page.get_by_label("Show chances").check()
    expect(tile(page, "1A")).to_contain_text("%")
    page.get_by_role("button", name="Let askwell finish").click()
    expect(part(page, "end")).to_contain_text("Every ship is sunk")
    shots, hits = map(int, part(page, "tally").locator("dd").all_inner_texts()[:2])
    assert page.locator("main:visible td.ship").count() == hits
    expect(part(page, "end")).to_contain_text(f"F1 is {2 * hits / (shots + hits) + 1e-9:.2f}")


def test_twenty_questions_finds_a_row_of_the_visitors_table(page):
    page.goto("/#twenty")
    expect(part(page, "count")).to_contain_text("Question 1")
    send(page, "<i>pets.csv", f"name;furry\n{MARKUP};yes\n<i>fish;no\n".encode())
    expect(part(page, "name")).to_have_text("<i>pets.csv")
    expect(part(page, "question")).to_contain_text("furry")
    page.keyboard.press("y")
    expect(part(page, "question")).to_contain_text("It is")
    first = part(page, "question").inner_text()
    assert page.locator("main img, main i").count() == 0
    page.keyboard.press("u")
    expect(part(page, "count")).to_contain_text("Question 1")
    page.get_by_role("button", name="No", exact=True).click()
    expect(part(page, "question")).to_contain_text("It is")
    assert {first, part(page, "question").inner_text()} == {f"It is {MARKUP}.", "It is <i>fish."}


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/")
    expect(part(page, "suggestions")).to_contain_text("bits")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
