"""The web page in Chromium, from a key press until its result shows."""

import shutil
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from figures import record
from generated import texts
from list_peers import made_up_join
from loading import empty
from measure import KILOLINK, scratch
from playwright.sync_api import Page, sync_playwright
from serving import listening

from kilolink import Store

_SIZES = (2_000, 20_000)  # of the list and of the table
_CORRECTIONS = 7


def _seconds(page: Page, act: Callable[[], object], *conditions: str) -> list[float]:
    """From the action until each JavaScript condition holds in turn, which is checked at every frame."""
    start, seconds = time.perf_counter(), []
    act()
    for condition in conditions:
        page.wait_for_function(condition, timeout=120_000)
        seconds.append(time.perf_counter() - start)
    return seconds


def _shows(id: str, text: str) -> str:
    return f"() => document.getElementById('{id}').textContent.includes('{text}')"


def _jobs(page: Page, store: Store, size: int) -> None:
    def note(job: str, seconds: float) -> None:
        record("page", job, {f"{size:,} rows": seconds})

    listed, table, _ = made_up_join(size)
    store.load(listed, kb="titles", replace=True)
    store.forget_corrections(store.corrections())
    page.reload()
    page.fill("#text", texts("wikinews-nil")[0])
    linking = partial(page.keyboard.press, "Control+Enter")
    note("Link a news text to the list", *_seconds(page, linking, _shows("linked-text", texts("wikinews-nil")[0][:12])))
    opening = partial(page.set_input_files, "#file", table)
    note("Link the table to the list", *_seconds(page, opening, _shows("counts", " 0 corrected")))
    corrections = []
    for _ in range(_CORRECTIONS):
        page.keyboard.press("n")
        page.wait_for_load_state("networkidle")
        before = page.locator("#counts").text_content()
        shown = f"() => document.getElementById('counts').textContent != {before!r}"
        saved = "() => !document.getElementById('saving').checkVisibility()"
        corrections.append(_seconds(page, partial(page.keyboard.press, "x"), shown, saved))
    for job, seconds in zip(["Show a correction", "Save it"], zip(*corrections, strict=True), strict=True):
        note(job, median(seconds))


def main() -> None:
    with Store(empty(scratch("first"))) as store, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with listening(*KILOLINK, "serve", "--port", 0, home=store.home) as port:
            for size in _SIZES:
                with browser.new_context() as context:
                    page = context.new_page()
                    page.goto(f"http://127.0.0.1:{port}")
                    _jobs(page, store, size)
        store.stop_database()
