"""read_page.py PAGE: works through the report of html.test as a reader would."""

import os
import shutil
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

ODD_NAME = "<img src=x onerror=alert(1)>.cpp"


def start_browser() -> WebDriver:
    options = webdriver.ChromeOptions()
    for flag in (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-sync "
        "--disable-background-networking --disable-component-update"
    ).split():
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    driver = shutil.which("chromedriver")
    assert driver, "chromedriver is not on the PATH"
    return webdriver.Chrome(service=Service(driver), options=options)


class Page:
    def __init__(self, browser: WebDriver) -> None:
        self.browser = browser

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        found = self.browser.find_elements(By.CSS_SELECTOR, selector)
        return [each.text for each in found if each.is_displayed()]

    def clear(self) -> None:
        self.find("[type=reset]").click()
        WebDriverWait(self.browser, 60).until(
            lambda _: self.texts("#count") == ["4 findings"]
        )


def check_filters(page: Page) -> None:
    assert page.texts("#findings h2") == [
        "async-discarded-task (1)",
        "async-lock-across-await (2)",
        "awaitlint-nolint (1)",
    ]
    page.find("[name=check][value=async-lock-across-await]").click()
    assert page.texts("#count") == ["2 of 4 findings"]
    assert page.texts("[data-facet=check] output") == ["1", "2", "1"]
    assert page.texts("[data-facet=folder] output") == ["1", "1"]
    page.find("[name=folder][value=net]").click()
    assert page.texts(".place") == ["net/save.cpp:5"]
    page.clear()
    page.find("[name=level][value=remark]").click()
    assert page.texts(".place") == [f"{ODD_NAME}:6"]
    page.clear()
    page.find("[name=text]").send_keys("NEVER save")
    assert page.texts(".place") == ["net/save.cpp:8"]
    page.clear()
    Select(page.find("[name=group]")).select_by_visible_text("folder")
    assert page.texts("#findings h2") == [". (2)", "net (2)"]


def check_path_and_fix(page: Page) -> None:
    page.find("[data-folder=net][data-check=async-lock-across-await] summary").click()
    assert page.texts("[open] .step a") == ["2", "1"]
    assert page.texts("[open] .row:has(+ .step) mark") == ["guard", "co_await flush()"]
    page.find("[open] .step.first a").click()
    assert page.texts(":target span") == ["the lock is taken here"]
    assert page.texts("[open] .removed code") == [
        "  std::lock_guard guard(Mutex);",
        "  ++count;",
    ]
    assert page.texts("[open] .added code") == [
        "  {",
        "    std::lock_guard guard(Mutex);",
        "    ++count;",
        "  }",
    ]


def check_text_stays_text(page: Page) -> None:
    page.find("#toggle").click()
    shown = page.find("#findings").text
    assert '</script></code><script>document.title = "&amp;"</script>' in shown
    assert "// {{project}}" in shown and "// caf\N{REPLACEMENT CHARACTER}" in shown
    assert page.browser.title.endswith(": awaitlint")
    assert not page.browser.find_elements(By.CSS_SELECTOR, "img, b")


def check_coverage(page: Page) -> None:
    assert "not analysed" in page.find(".alert").text
    coverage = page.find("#coverage").text
    assert "broken/source.cpp:1: cannot initialize" in coverage
    assert "work is given to 'give'" in coverage


def main(report: str) -> None:
    with start_browser() as browser:
        browser.get(Path(report).resolve().as_uri())
        page = Page(browser)
        check_filters(page)
        check_path_and_fix(page)
        check_text_stays_text(page)
        check_coverage(page)
        assert browser.get_log("browser") == []


if __name__ == "__main__":
    main(*sys.argv[1:])
