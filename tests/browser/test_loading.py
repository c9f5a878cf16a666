"""What a visit fetches. How long that takes is for `saratoga bench --only first-visit`."""

import re
from urllib.parse import urlsplit


def traffic(visitor):
    """Fills with each request and socket, leaving out pictures, and with ids shortened."""
    seen = []

    def note(method, url):
        path = re.sub(r"^/static/\w+/|(?<=/races/)\w+", "", urlsplit(url).path)
        if not path.endswith((".svg", ".png", ".json")):
            seen.append(f"{method} {path}")

    visitor.page.on("request", lambda request: note(request.method, request.url))
    visitor.page.on("websocket", lambda socket: note("SOCKET", socket.url))
    return seen


def test_a_first_deal_asks_for_each_thing_once_and_for_no_code_afterwards(visit):
    visitor = visit()
    seen = traffic(visitor)
    visitor.practise("klondike-1", 144)
    visitor.press("Menu", "How to play")
    visitor.sees("Tips and questions")
    visitor.until(lambda: "SOCKET /ws/inbox" in seen, "the inbox's socket")
    assert sorted(seen) == [
        "GET /api/races/",
        "GET /api/site",
        "GET /play/klondike-1/144",
        "GET css/main.css",
        "GET js/first-paint.js",
        "GET js/main.js",
        "GET js/recover.js",
        "POST /api/players",
        "POST /api/races",
        "POST /api/recovery",
        "PUT /api/recovery",
        "SOCKET /ws/inbox",
        "SOCKET /ws/races/",
    ]


def test_recovery_and_the_socket_do_not_wait_for_what_they_do_not_need(visit):
    visitor = visit()
    seen = traffic(visitor)
    script, race = visitor.hold("**/main.js"), visitor.hold("**/api/races/*")
    visitor.page.goto("/play/klondike-1", wait_until="commit")
    visitor.until(lambda: "POST /api/recovery" in seen, "recovery, ahead of the script")
    script().continue_()
    visitor.until(lambda: "SOCKET /ws/races/" in seen, "the socket, ahead of the race")
    race().continue_()
    visitor.table.wait_for_deal()
    assert seen.count("SOCKET /ws/races/") == 1


def test_an_early_socket_that_has_closed_is_replaced(visit):
    visitor = visit()
    sockets = []

    def drop_the_first(socket):
        sockets.append(socket.connect_to_server() if sockets else socket.close())

    visitor.page.route_web_socket("**/ws/races/*", drop_the_first)
    race = visitor.hold("**/api/races/*")
    visitor.open("/play/klondike-1").until(lambda: sockets, "the early socket")
    race().continue_()
    visitor.table.wait_for_deal()
    assert len(sockets) == 2
