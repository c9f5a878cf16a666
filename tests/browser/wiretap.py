"""A place to stand between a page and its server."""

import json
import re


class Wiretap:
    """Sits in the sockets of a page's game, where it can hold or rewrite what the page sends."""

    def __init__(self, page):
        self.held = None
        # Unless it is set, pings pass while all else is held, so the line seems sound.
        self.silent = False
        self.rewrite = lambda message: message
        self.sockets = 0
        page.route_web_socket(re.compile("/ws/(?!inbox)"), self._connect)

    def _connect(self, socket):
        self.sockets += 1
        self.to_page, self._to_server = socket, socket.connect_to_server()
        socket.on_message(self._pass_on)

    def _pass_on(self, text):
        if self.held is None or ('"ping"' in text and not self.silent):
            self._to_server.send(json.dumps(self.rewrite(json.loads(text))))
        else:
            self.held.append(text)

    def release(self):
        held, self.held = self.held, None
        for text in held:
            self._pass_on(text)
