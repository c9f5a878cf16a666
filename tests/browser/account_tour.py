"""The accounts' leg of the tour, and Chromium's virtual authenticator."""


class Authenticator:
    """Makes and uses passkeys for a visitor's page, with nobody there to approve them."""

    def __init__(self, visitor):
        self._session = visitor.context.new_cdp_session(visitor.page)
        self._session.send("WebAuthn.enable")
        options = {"protocol": "ctap2", "transport": "internal", "hasResidentKey": True}
        options |= {"hasUserVerification": True, "isUserVerified": True}
        self._id = self._session.send("WebAuthn.addVirtualAuthenticator", {"options": options})

    def passkeys(self):
        return self._session.send("WebAuthn.getCredentials", self._id)["credentials"]

    def add(self, passkey):
        self._session.send("WebAuthn.addCredential", self._id | {"credential": passkey})

    def clear(self):
        self._session.send("WebAuthn.clearCredentials", self._id)


def named(site):
    """The site's address with a host name, which passkeys need."""
    return site.url.replace("127.0.0.1", "localhost")


def accounts(site, visitor, rival):
    visitor.open("/link").sees("Bring your games")
    yield "sign-in"
    visitor.open("/me").press("Get a recovery code")
    visitor.sees("It cannot be shown again")
    yield "dialog-recovery-code"
    visitor.press("Close", "Sign out everywhere else")
    visitor.sees("Tick what you want to keep")
    yield "dialog-sign-out-elsewhere"
    visitor.press("Close")
