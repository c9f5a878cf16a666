"""RFC 6455 has a server close on a frame without a mask, which aiohttp's reader lets through."""

MASKED = 0x80
_LENGTH_BYTES = {126: 2, 127: 8}
_MASK_BYTES = 4


class MaskCheck:
    """Follows the frames' headers through a stream, however it is cut up."""

    __slots__ = ("_header", "_to_skip")

    def __init__(self) -> None:
        self._header = b""  # The start of one whose length has yet to come.
        self._to_skip = 0

    def passes(self, more: bytes) -> bool:
        data, at = self._header + more, self._to_skip
        while at + 2 <= len(data):
            if not data[at + 1] & MASKED:
                return False
            size = data[at + 1] ^ MASKED
            end = at + 2 + _LENGTH_BYTES.get(size, 0)
            if end > len(data):
                break
            if size in _LENGTH_BYTES:
                size = int.from_bytes(data[at + 2 : end])
            at = end + _MASK_BYTES + size
        self._header, self._to_skip = data[at:], max(0, at - len(data))
        return True
