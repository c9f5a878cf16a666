"""The version of the stored format."""

from saratoga._platform.errors import OperatorError
from saratoga._platform.redis.database import Database
from saratoga._platform.redis.keys import PREFIX
from saratoga._platform.redis.memory import even_if_full

FORMAT = PREFIX + "format"  # string: the format version
MIGRATING = PREFIX + "migrating"  # string: the process that is migrating, while its lease lasts

FORMAT_VERSION = 4
RESTORING = "restoring"  # No server of any release serves this stamp, or a half migrated one.


def half_migrated(version: int) -> str:
    return f"{version}-to-{version + 1}"


_EARLIER = range(1, FORMAT_VERSION)
_READABLE = {str(FORMAT_VERSION), *map(str, _EARLIER), *map(half_migrated, _EARLIER)}


def check_readable(version: object, what: str) -> None:
    if version == RESTORING:
        raise OperatorError(
            "A restore into this Redis did not finish. Run `saratoga admin restore FILE` again."
        )
    if str(version) not in _READABLE:
        raise OperatorError(
            f"{what} is in format {version}, and this Saratoga reads up to {FORMAT_VERSION}."
            " Upgrade Saratoga; the data has not been touched."
        )


async def claim_format(database: Database) -> bool:
    """Stamps an empty store, and refuses one of a later release. False if it needs migrating."""
    if await database.call("GET", FORMAT) is None:
        with even_if_full():
            await database.call("SET", FORMAT, FORMAT_VERSION, "NX")
    version: str = await database.call("GET", FORMAT)
    check_readable(version, "The data in Redis")
    return version == str(FORMAT_VERSION)
