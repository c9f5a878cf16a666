"""A race in each of the engines that the other tests do not use, and a phone's first visit."""

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.outsiders import short_win
from tests.browser.pocket import CACHES, Line
from tests.browser.table import _TOP_STRIP
from tests.browser.webdriver import firefox, webkit
from tests.support.peek import stored_moves
from tests.support.processes import PATIENCE_S

GAME = "canister"
_AIM = f"return ({_TOP_STRIP})(arguments[0]).map(Math.round)"


class Window:
    def __init__(self, driver, pointer="mouse"):
        self.driver = driver
        self._pointer = pointer
        stale = [StaleElementReferenceException]
        self.until = WebDriverWait(driver, PATIENCE_S, 0.05, stale).until

    def find(self, selector):
        return self.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector), selector)

    def sees(self, text):
        self.until(lambda driver: text in driver.find_element(By.TAG_NAME, "body").text, text)

    def press(self, label):
        path = f"//*[self::button or self::a][starts-with(normalize-space(), '{label}')]"

        def click(driver):
            shown = [each for each in driver.find_elements(By.XPATH, path) if each.is_displayed()]
            return shown and not shown[0].click()

        self.until(click, label)

    def stroke(self, start, *onwards):
        """Presses on the first element, moves over any others, and lets go."""
        actions = ActionBuilder(self.driver, PointerInput(self._pointer, self._pointer), duration=0)
        pointer = actions.pointer_action
        pointer.move_to_location(*self.driver.execute_script(_AIM, start)).pointer_down()
        for selector in onwards:
            pointer.move_to_location(*self.driver.execute_script(_AIM, selector))
        pointer.pointer_up()
        actions.perform()

    def play(self, move, *, tap=False):
        if move == "S":
            return self.stroke('.slot[data-slot="stock"]')
        pile = move[1] if move[3] == "F" else move[3]
        card = f'.card[data-card="{move[:2]}"]'
        self.find(card)
        self.stroke(card, *([] if tap else [f'.slot[data-slot="{pile}"]']))
        return self.find(f'{card}[data-pile="{pile}"]')


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_guest_joins_wins_by_dragging_and_looks_back(site, start):
    deal, line = short_win(GAME)
    host = site.new_player("Host")
    race = site.new_race(host, GAME, deal=deal)
    with start() as driver, site.seated(race, host) as seat:
        window = Window(driver)
        driver.set_window_size(1280, 850)
        driver.get(f"{site.url}/r/{race}")
        window.press("Join")
        window.press("I’m ready")
        window.find(".play-area.active")
        paper = window.find(".card[data-card]").value_of_css_property("background-color")
        assert paper.startswith(("rgb(2", "rgba(2"))
        for move in line[:-1]:
            window.play(move)
        window.press("Finish")
        window.sees("You won!")
        seat.play(line[:3])
        seat.send("resign")
        window.sees("Rematch")
        guest = next(each for each in site.race(race)["players"] if each["id"] != host["id"])
        assert stored_moves(site.redis.url, race, guest["id"]) == line

        driver.get(f"{site.url}/replay/{race}")
        for player in host, guest:
            window.find(f'figure[data-player="{player["id"]}"] .card[data-card]')
        driver.get(f"{site.url}/review/{race}/{host['id']}")
        window.sees("It could still be won")
        window.find(".framed.win .card.better")


def test_in_webkit_a_newcomer_is_guided_and_then_wins_a_race_by_touch(site):
    """WebKitGTK's driver takes a finger's actions, but hands them to the page as a mouse's."""
    deal, line = short_win(GAME)
    host = site.new_player("Host")
    race = site.new_race(host, GAME, deal=deal)
    with webkit() as driver, site.seated(race, host):
        window = Window(driver, "touch")
        driver.set_window_size(390, 850)
        driver.get(f"{site.url}/learn/klondike-1")
        window.find(".play-area.active")
        for step, move in enumerate(["AH-F", "5D-2", "6S-1", "S", "3C-4", "6H-3", "KS-2"], 1):
            window.sees(f"Step {step} of 7")
            window.play(move, tap=move in ("AH-F", "3C-4"))
        window.sees("That’s all you need")

        driver.get(f"{site.url}/r/{race}")
        window.press("Join")
        window.press("I’m ready")
        window.find(".play-area.active")
        for move in line[:-1]:
            window.play(move)
        window.press("Finish")
        window.sees("You won!")
        guest = next(each for each in site.race(race)["players"] if each["id"] != host["id"])
        assert stored_moves(site.redis.url, race, guest["id"]) == line


@pytest.mark.parametrize("start", [firefox, webkit])
def test_after_one_visit_practice_opens_with_no_server(site, start):
    with Line(site.server.port) as line, start() as driver:
        window = Window(driver)
        driver.set_window_size(1280, 850)
        driver.get(f"{line.url}/link")
        window.until(lambda _: "/backs/" in str(driver.execute_script(f"return ({CACHES})()")))
        line.fail("cut")
        driver.get(f"{line.url}/play/klondike-1/144")
        window.find(".play-area.active")
        window.play("5D-2")
        line.fail(502)
        driver.get(f"{line.url}/link")
        window.sees("No connection")
        line.mend()
        window.find(".sign-in")
