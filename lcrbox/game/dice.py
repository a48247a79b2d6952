"""Derives the stream of dice from a seed. docs/dice.md is its specification."""

import hashlib
import hmac
from dataclasses import dataclass

SEED_BYTES = 32
# This is the largest multiple of 6 in a byte. Using higher bytes would favour four sides.
FAIR_BYTES = 252


def fingerprint(seed: bytes) -> str:
    """Return 16 hex digits that identify a seed, but do not give it away."""
    return hashlib.sha256(seed).hexdigest()[:16]


def block(seed: bytes, index: int) -> bytes:
    """Return the 32 bytes at this place in a seed's stream."""
    return hmac.digest(seed, index.to_bytes(8, "big"), "sha256")


@dataclass(frozen=True)
class Dice:
    """A position in a seed's stream of dice."""

    seed: bytes
    blocks_read: int = 0
    unused: bytes = b""

    def throw(self, count: int, sides: str) -> tuple[str, "Dice"]:
        """Return the next `count` faces of a die with these sides, and the position after them."""
        blocks_read = self.blocks_read
        unused = self.unused
        while len(unused) < count:
            unused += bytes(byte for byte in block(self.seed, blocks_read) if byte < FAIR_BYTES)
            blocks_read += 1
        faces = "".join(sides[byte % 6] for byte in unused[:count])
        return faces, Dice(self.seed, blocks_read, unused[count:])
