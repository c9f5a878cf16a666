"""What a headless browser lacks: tabs in the background, notifications and a screen that sleeps."""

from playwright.sync_api import expect

_STAND_INS = """
Object.defineProperty(document, "hidden", { get: () => sessionStorage.hidden === "true" });
window.notified = [];
window.Notification = class {
    static permission = "granted";
    static requestPermission = async () => "granted";
    constructor(text) { notified.push(text); }
    close() {}
};
window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: async () => locks-- });
"""
_TURN = """hidden => {
    sessionStorage.hidden = hidden;
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class Tab:
    """Make it before the page is opened."""

    def __init__(self, visitor):
        self._visitor, self._page = visitor, visitor.page
        self._page.add_init_script(_STAND_INS)

    def hide(self):
        self._page.evaluate(_TURN, True)

    def show(self):
        self._page.evaluate(_TURN, False)

    def calls(self, text):
        expect(self._page).to_have_title(f"● {text}")
        assert "alert" in self.icon

    @property
    def icon(self):
        return self._page.locator("link[rel=icon]").get_attribute("href")

    @property
    def notifications(self):
        return self._page.evaluate("notified")

    def keeps_screen_awake(self, awake=True):
        self._visitor.until(lambda: self._page.evaluate("locks") == int(awake), "the wake lock")
