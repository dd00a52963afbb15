"""The page in Chromium. One browser and one server, `nlg demo --fast` with a tiny checker, do for all tests."""

import csv
import json
import os
import re
import shutil
from urllib.parse import urlsplit

import pytest
from forest import EXAMPLES
from playground import free_port, playground
from playwright.sync_api import expect, sync_playwright

from nlg_recipes import Verbalizer

MARKUP = "<img src=x onerror=alert(1)> ${alert(2)} {{value}}"
KETTLE = [("Tarn Kettle", "weight", "380 g"), ("Tarn Kettle", "price", "£34"), ("Tarn Kettle", "colour", "green")]
PATIENCE = 180_000  # ms; a busy machine takes long to import torch


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """The server's working folder, and its folder for temporary files."""
    return tmp_path_factory.mktemp("demo")


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("install Chromium to test the playground")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture(scope="module")
def url(browser, home, tiny_checker):
    command = ["-m", "nlg_recipes", "demo", "--port", free_port(), "--fast", "--checker", tiny_checker]
    with playground(command, home / "log.txt", cwd=home, env=os.environ | {"TMPDIR": str(home)}) as address:
        yield address
    assert not list(home.glob("nlg-demo-*")), "uploads outlive the server"


@pytest.fixture(scope="module")
def mishaps():
    return []


@pytest.fixture(scope="module")
def visit(browser, url, mishaps):
    """Open the page as a new visitor."""

    def open_page(**options):
        page = browser.new_context(reduced_motion="reduce", **options).new_page()
        page.set_default_timeout(PATIENCE)
        page.on("request", lambda sent: sent.url.removeprefix("blob:").startswith(url) or mishaps.append(sent.url))
        page.on("dialog", lambda dialog: (mishaps.append(f"a script ran: {dialog.message}"), dialog.dismiss()))
        page.on("pageerror", lambda error: mishaps.append(str(error)))
        page.goto(url)
        return page

    return open_page


@pytest.fixture(scope="module")
def desktop(visit):
    return visit(viewport={"width": 1280, "height": 1000})


@pytest.fixture(autouse=True)
def _no_other_host_is_asked_and_no_script_is_run(mishaps):
    yield
    found, mishaps[:] = list(mishaps), []
    assert not found


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def region(within, name):
    return within.get_by_role("region", name=name, exact=True)


def text_of(within, name):
    return region(within, name).locator(".prose-text")


def paste(panel, facts, subject=""):
    panel.get_by_role("radio", name="Paste").check()
    panel.get_by_label("Pasted facts").fill(facts if isinstance(facts, str) else "\n".join(map(" | ".join, facts)))
    panel.get_by_label("--subject").fill(subject)


def expect_plan(panel, *sentences):
    """Each sentence holds these values in this order, both in its facts and in the text."""
    patterns = [re.compile(".*".join(values), re.DOTALL) for values in sentences]
    expect(panel.locator(".sentence ul")).to_have_text(patterns)
    expect(region(panel, "Draft").locator(".numbered")).to_have_text(patterns)


def test_an_example_is_one_click_and_ties_each_fact_to_its_sentence(desktop, url):
    assert url.startswith("http://127.0.0.1:")
    panel = tab(desktop, "Facts to text")
    button(panel, "A product").click()
    expect(text_of(panel, "Draft")).to_contain_text("1.2 litres")
    expect(panel.get_by_label("Value, row 3")).to_have_value("£34")
    expect(panel.locator(".fact .verdict")).to_have_text(["✓ stated"] * 5)
    panel.locator(".fact", has_text="£34").hover()
    expect(region(panel, "Draft").locator(".lit")).to_have_text([re.compile("£34")])


def test_the_text_follows_the_plan_by_keyboard_and_by_dragging(desktop):
    panel, keyboard = tab(desktop, "Facts to text"), desktop.keyboard
    paste(panel, KETTLE[:2])
    button(panel, "Write").click()
    expect(panel.locator(".fact .verdict")).to_have_text(["✓ stated"] * 2)
    planned = text_of(panel, "Draft").inner_text()

    down = button(panel, "Move down: Tarn Kettle weight 380 g")
    down.focus()
    while not down.get_attribute("aria-disabled"):  # to the very end, with the focus staying on the fact
        before = panel.locator(".plan").inner_html()
        keyboard.press("Enter")
        desktop.wait_for_function("(before) => document.querySelector('.plan').innerHTML != before", arg=before)
        expect(down).to_be_focused()
    expect_plan(panel, ["£34"], ["380 g"])
    keyboard.press("Shift+Tab")
    keyboard.press("Space")
    expect_plan(panel, ["£34", "380 g"])

    weight, price = (panel.locator(".fact", has_text=value) for value in ("380 g", "£34"))
    weight.drag_to(price, target_position={"x": 99, "y": 3})
    expect_plan(panel, ["380 g", "£34"])
    weight.drag_to(panel.locator(".new-sentence"))
    expect_plan(panel, ["£34"], ["380 g"])
    button(panel, "Move sentence 2 up").click()
    expect_plan(panel, ["380 g"], ["£34"])
    button(panel, "Reset").click()
    expect(text_of(panel, "Draft")).to_have_text(planned)


def test_facts_are_typed_into_the_table_and_a_bad_row_stays(desktop):
    panel, keyboard = tab(desktop, "Facts to text"), desktop.keyboard
    panel.get_by_role("radio", name="Table").check()
    while panel.get_by_label("Subject, row 1").input_value():
        button(panel, "Remove, row 1").click()
    panel.get_by_label("Subject, row 1").focus()
    for cell, key in [("Mill Bridge", "Tab"), ("motto", "Tab"), (MARKUP, "Enter"), ("Mill Bridge", "Tab")]:
        keyboard.insert_text(cell)
        keyboard.press(key)
    button(panel, "Write").click()
    expect(panel.locator(".fields").get_by_role("alert")).to_have_text("Error: table:2: the predicate is empty")
    expect(panel.get_by_label("Value, row 1")).to_have_value(MARKUP)

    desktop.context.grant_permissions(["clipboard-read", "clipboard-write"])
    desktop.evaluate("navigator.clipboard.writeText('Mill Bridge\\tlength\\t40 m\\r\\nMill Bridge\\ttoll\\t\\r\\n')")
    panel.get_by_label("Subject, row 2").press("ControlOrMeta+v")
    button(panel, "Write").click()
    expect(panel.locator(".fields").get_by_role("alert")).to_have_count(0)
    expect(panel.locator(".fact", has_text="toll")).to_contain_text("no value")
    expect(text_of(panel, "Draft")).to_contain_text(MARKUP)
    button(region(panel, "Draft"), "Copy").click()
    assert desktop.evaluate("navigator.clipboard.readText()") == text_of(panel, "Draft").inner_text()


def test_a_file_of_sets_is_written_and_downloaded_and_no_file_is_served(desktop, url, home):
    panel = tab(desktop, "Facts to text")
    panel.get_by_role("radio", name="File").check()
    expect(panel.get_by_text("At most 5 MB")).to_be_visible()
    panel.locator("input[type=file]").set_input_files(EXAMPLES / "products.csv")
    expect(panel.locator(".fields").get_by_role("alert")).to_contain_text(re.compile("Error: products.csv.*--subject"))
    button(panel, re.compile("More options")).click()
    # Typed key by key, since a value that is set at once in a field that has only just opened may not be sent.
    panel.get_by_label("--subject").fill("name")
    panel.get_by_label("--columns").click()
    panel.get_by_label("--columns").press_sequentially("price", delay=200)
    expect(panel.get_by_label("--columns")).to_have_value("price")
    panel.get_by_label("--subject").press("Enter")
    expect(region(panel, "Sets")).to_contain_text("3 of 3 sets written")
    expect(panel.get_by_role("progressbar")).to_have_attribute("value", "3")
    region(panel, "Sets").get_by_text("Petrel 40").click()
    expect_plan(panel, ["119 EUR"])
    panel.get_by_label("--columns").clear()

    def download(kind):
        with desktop.expect_download() as started:
            button(panel, f"Download as {kind}").click()
        return started.value.path().read_text().splitlines()

    texts = download("Text")
    assert texts[0] == "Fellside 2 has a price of 249.90 EUR."
    assert [json.loads(line)["text"] for line in download("JSON")] == texts
    assert [row["text"] for row in csv.DictReader(download("CSV"))] == texts

    [upload] = home.glob("nlg-demo-*/*/products.csv")
    for file in (upload, home / "log.txt", "log.txt"):
        assert desktop.request.get(f"{url}gradio_api/file={file}").status == 403
    large = {"files": {"name": "large.csv", "mimeType": "text/csv", "buffer": b"x" * (5 * 2**20 + 1)}}
    assert desktop.request.post(f"{url}gradio_api/upload", multipart=large).status == 413


def test_a_loading_model_says_so_and_a_text_is_marked_in_place(desktop):
    panel = tab(desktop, "Check a text")
    paste(panel, [("Mill Bridge", "length", "40 m"), KETTLE[1]])
    button(panel, "Check").click()
    expect(panel.locator(".fields").get_by_role("alert")).to_have_text("Error: there is no text to check")
    # Rules settle both sentences, whatever the tiny model thinks: one is a draft, and one has a wrong number.
    [right] = Verbalizer.from_pretrained(fast=True)([[KETTLE[1]]])
    wrong = f"Mill Bridge has a length of 7 {MARKUP}."
    panel.get_by_role("textbox", name="Text", exact=True).fill(f"{right}\n{wrong}")
    button(panel, "Check").click()
    expect(panel.get_by_role("status")).to_contain_text("Loading the model")
    checked = region(panel, "Checked text")
    expect(checked.get_by_role("heading")).to_have_text("✗ Not faithful")
    expect(checked.locator("mark")).to_have_text([wrong])
    expect(checked.locator("mark")).to_have_css("text-decoration-line", "underline")
    expect(checked).to_contain_text(f"{right}✓ states 2")
    verdicts = [re.compile("missing|contradicted"), "✓ stated"]
    expect(region(panel, "Verdicts").locator(".verdict")).to_have_text(verdicts)


def test_a_tree_is_drawn_and_its_sentence_follows_a_change(desktop):
    panel = tab(desktop, "Trees to sentences")
    button(panel, "A shallow tree").click()
    expect(panel.locator(".tree li li:has(> .word b:text-is('loaf')) li b")).to_have_text(["warm", "a"])
    button(panel, "nsubj baker NOUN").press("Enter")
    expect(panel.get_by_label("Lemma")).to_have_value("baker")
    panel.get_by_label("Lemma").fill("woman")
    panel.get_by_label("Lemma").press("Enter")
    expect(text_of(panel, "Draft")).to_contain_text("The woman sells")
    button(panel, "Plur").click()
    expect(text_of(panel, "Draft")).to_contain_text("The women sell ")
    expect(region(panel, "Other orders").get_by_role("listitem").first).to_contain_text("women")
    button(panel, "Undo").click()
    expect(button(panel, "Sing")).to_have_attribute("aria-pressed", "true")

    cycle = "1\tdog\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tbark\t_\tVERB\t_\t_\t1\troot\t_\t_"
    panel.get_by_role("textbox", name="Tree").fill(cycle)
    button(panel, "Realize").click()
    expect(panel.locator(".fields").get_by_role("alert")).to_contain_text("tree:1: the tree has no root")
    expect(panel.get_by_role("textbox", name="Tree")).to_have_value(cycle)


def test_a_second_visitor_on_a_dark_phone_has_a_page_of_their_own(desktop, visit):
    first = tab(desktop, "Facts to text")
    paste(first, KETTLE)
    button(first, "Write").click()
    expect(text_of(first, "Draft")).to_contain_text("green")

    phone = visit(viewport={"width": 360, "height": 700}, color_scheme="dark")
    for name, example in [
        ("Trees to sentences", "A deep tree"),
        ("Check a text", "A wrong dose"),
        ("Facts", "A person"),
    ]:
        panel = tab(phone, name)
        expect(panel.locator(".view .empty")).to_be_visible()
        button(panel, example).click()
        expect(panel.locator(".result")).to_be_in_viewport()
        expect(panel.locator(".status:not(.busy)")).not_to_be_empty()
        assert panel.locator(".view .panel, .fact-table").evaluate_all(
            "(parts) => parts.every((part) => part.getBoundingClientRect().right <= 360)"
        )
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
    colours = panel.locator(".result").evaluate(
        "(node) => [getComputedStyle(node.querySelector('p')).color, getComputedStyle(node).backgroundColor]"
    )
    ink, paper = (sum(map(int, re.findall(r"\d+", colour)[:3])) / 3 for colour in colours)
    assert (ink > 200, paper < 60) == (True, True)

    button(first, "Suggest another").click()
    expect(button(first, "Reset")).to_be_enabled()
    expect(text_of(first, "Draft")).to_contain_text("green")
    expect(panel).not_to_contain_text("Kettle")


def test_a_port_that_is_taken_gets_one_line(nlg, url):
    port = urlsplit(url).port
    done = nlg("demo", "--fast", "--port", port, check=False, preload=())
    assert (done.returncode, done.stderr) == (1, f"error: the port {port} cannot be opened; name another with --port\n")
