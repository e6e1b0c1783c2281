"""In real Chromium."""

import shutil

import pytest
from conftest import ROOT
from playwright.sync_api import expect, sync_playwright

import tomn

STORY = (ROOT / "docs" / "endurance.txt").read_text("utf-8")
HOSTILE = "</script><img src=x onerror=alert(1)> 😀 <!-- We met on 3 May 2020 & left \"</textarea><b>'"


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """No script fails, and nothing is fetched but the page."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 800}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog))
    page.on("request", lambda request: request.resource_type == "document" or faults.append(request.url))
    yield page
    page.close()
    assert not faults


def show(page, text):
    found = tomn.timeline(text, domain="narrative")
    page.set_content(found.to_html())
    expect(page.locator(".graph li")).to_have_count(len(found))
    return found


def ticks(page):
    return page.locator(".tick").all_text_contents()


def test_pointing_at_one_view_lights_the_others(page):
    show(page, STORY)
    page.locator("mark", has_text="21 November").hover()
    expect(page.locator(".tip")).to_contain_text("1915-11-21")
    expect(page.locator("li[data-light=lit] b")).to_have_text("sank")
    expect(page.locator(".bar.lit")).to_contain_text("sank")
    page.locator(".bar tspan", has_text="rescued").hover()
    expect(page.locator("mark[data-light=lit]")).to_have_text(["rescued", "30 August 1916"])
    expect(page.locator("mark", has_text="rescued")).to_be_in_viewport()


def test_it_works_by_keyboard(page):
    found = show(page, STORY)
    whole = ticks(page)
    for key in ["Tab"] * 4 + ["+", "+"]:
        page.keyboard.press(key)
    assert ticks(page) != whole
    page.keyboard.press("0")
    assert ticks(page) == whole
    for key in ("Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".tip")).to_contain_text("1914-08-08")
    for key in ("Tab", "End"):
        page.keyboard.press(key)
    expect(page.locator("mark.event[data-light=lit]")).to_have_text(found.timeline[-1].text)


def test_the_wheel_zooms_and_a_drag_moves(page):
    show(page, STORY)
    seen = [ticks(page)]
    page.mouse.move(600, 240)
    for _ in range(4):
        page.mouse.wheel(0, -400)
    expect(page.locator(".tick").first).not_to_have_text(seen[0][0])
    seen.append(ticks(page))
    page.mouse.down()
    page.mouse.move(100, 240, steps=3)
    assert ticks(page) not in seen


def test_a_long_history_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    text = "\n\n".join(STORY.replace("191", str(decade)) for decade in range(170, 195))
    assert len(text.split()) > 5000
    show(page, text)
    page.locator("li").last.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("document.querySelector('.text').scrollTop") > 1000


def test_text_stays_text_in_a_file_of_tomn_tag(page, run, tmp_path):
    (tmp_path / "<i>.txt").write_text(HOSTILE, "utf-8")
    run("tomn-tag", "<i>.txt", "--text", "Nothing here.", "-o", "out.html")
    page.goto((tmp_path / "out.html").as_uri())
    expect(page.locator(".bar")).to_have_text("3 May 2020")
    expect(page.locator(".text")).to_have_text(["Nothing here.", HOSTILE])
    expect(page.locator("h1")).to_have_text(["text", "<i>.txt"])
    assert page.locator("img, .text b, .graph").count() == 0


def test_a_notebook_shows_it_in_a_frame(page):
    page.set_content(tomn.timeline(HOSTILE)._repr_html_())
    frame = page.frame_locator("iframe")
    expect(frame.locator(".text")).to_have_text(HOSTILE)
    expect(frame.locator(".bar")).to_contain_text("3 May 2020")


def test_the_server_has_an_input_box(page, server):
    page.goto(server.address)
    page.get_by_label("Text").fill(f"The ship sank yesterday. {HOSTILE}")
    page.get_by_label("Written on").fill("2024-03-13")
    page.get_by_label("Domain").select_option("social")
    page.get_by_role("button").click()
    expect(page.locator("li[data-id=e1]")).to_contain_text("12 Mar 2024")
    expect(page.locator("textarea")).to_have_value(f"The ship sank yesterday. {HOSTILE}")
    expect(page.locator("select")).to_have_value("social")
