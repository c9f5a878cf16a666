"""The version of the stored format."""

from saratoga._base.errors import OperatorError
from saratoga._store import keys
from saratoga._store.driver.database import Database

FORMAT_VERSION = 1


def check_readable(version: object, what: str) -> None:
    if str(version) != str(FORMAT_VERSION):
        raise OperatorError(
            f"{what} is in format {version}, and this Saratoga reads format {FORMAT_VERSION}."
            " Upgrade Saratoga; the data has not been touched."
        )


async def claim_format(database: Database) -> None:
    """Stamps an empty store, and refuses one written by a later release."""
    if await database.call("GET", keys.FORMAT) is None:
        await database.call("SET", keys.FORMAT, FORMAT_VERSION, "NX")
    check_readable(await database.call("GET", keys.FORMAT), "The data in Redis")
