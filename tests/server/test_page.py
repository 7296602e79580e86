"""The web page, in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from kilolink.demo.dumps import DATA, load_demo

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
expect.set_options(timeout=30_000)


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        page, errors = playwright.chromium.launch(executable_path=CHROMIUM).new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []


def test_text_neighbours_and_cypher(page, serving, demo_store):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    with serving(demo_store) as address:
        page.goto(address)
        page.fill("#text", "<img src=x> " + (DATA / "texts" / "story.txt").read_text())
        page.click("#link-text")
        expect(page.locator("#text-summary")).to_contain_text("holmes")
        expect(page.locator("#linked-text")).to_contain_text("<img src=x>")
        page.locator("#linked-text").get_by_text("Lestrade").click()
        expect(page.locator("#picture")).to_contain_text("Sherlock Holmes")
        page.get_by_role("tab", name="Cypher").click()
        page.fill("#query", "RETURN 6 * 7 AS answer")
        page.click("#run")
        expect(page.locator("#rows")).to_contain_text("42")
    assert all(url.startswith(address) for url in requested)


def test_a_correction_is_kept_and_downloaded(page, serving, store):
    load_demo(store)
    table = DATA / "tables" / "countries.csv"
    with serving(store) as address:
        page.goto(address)
        page.get_by_role("tab", name="Table").click()
        page.set_input_files("#file", table)
        page.click("#cell-0-1-0")
        page.get_by_role("button", name="It names no entity").click()
        expect(page.locator("#cell-0-1-0")).to_contain_text("corrected")
        with page.expect_download() as download:
            page.get_by_role("button", name="CSV").click()
        assert download.value.path().read_text().splitlines()[1].startswith("France,Paris,,,,Paris")
    assert store.link_table(table)[1, 0].corrected


def test_the_picture_of_a_neighbourhood_is_one_file(page, demo_cli, tmp_path):
    demo_cli("neighbours", "oz:Toto", "-o", tmp_path / "toto.html")
    page.goto((tmp_path / "toto.html").as_uri())
    expect(page.locator("#picture")).to_contain_text("Dorothy Gale")
