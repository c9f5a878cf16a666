"""Deflated text, as text. Finished races are most of what is stored, and are seldom read."""

import zlib
from base64 import b64decode, b64encode, b85decode, b85encode

_RAW_DEFLATE = -15
_MEMORY = 5  # Enough for texts this short, and quicker to set up than the usual 8.
# Words that deflate may refer to without having seen them. Part of the format: never change it.
_DICTIONARY = (
    b'"bot":true,"pace":"ghost_of":"ghost_from":"assisted":true,"day":"secret_until":"daily"'
    b'"rating":{"before":,"after":,"mu_gain":"paired_at":"match""rematch":"series":"round":'
    b'"timed_out""resigned"{"id":"","game":"canfield-","deal":,"kind":"casual","capacity":2,'
    b'"countdown_ms":3000,"seats":[{"id":"","ready":true,"socket":"","tab":"","gone_since":'
    b',"status":"won","ended_ms":,"personal_best":true,"move_count":,"home":52,"reserve_count":'
    b',"percent":100,"last_move_ms":}],"attended_at":,"state":"over","host":"","hints":true,'
    b'"time_limit_s":900,"grace_s":120,"starts_at":,"ends_at":'
)


def deflate(text: str) -> str:
    packer = zlib.compressobj(wbits=_RAW_DEFLATE, memLevel=_MEMORY, zdict=_DICTIONARY)
    return b85encode(packer.compress(text.encode()) + packer.flush()).decode()


def inflate(packed: str) -> str:
    unpacker = zlib.decompressobj(wbits=_RAW_DEFLATE, zdict=_DICTIONARY)
    return unpacker.decompress(b85decode(packed)).decode()


def compress(text: str) -> str:
    """For what is rewritten often: about a tenth larger than `deflate`, and ten times as quick."""
    packer = zlib.compressobj(wbits=_RAW_DEFLATE, memLevel=_MEMORY)
    return b64encode(packer.compress(text.encode()) + packer.flush()).decode()


def decompress(packed: str | None) -> str:
    """What is not stored gives an empty text."""
    return zlib.decompress(b64decode(packed), _RAW_DEFLATE).decode() if packed else ""
