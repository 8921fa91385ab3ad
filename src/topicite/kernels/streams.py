"""Random numbers by position: the n-th of a stream is a hash of the stream's key and n.

There is no state to save or share, so neither threads nor resuming can change a result.
"""

import hashlib

import numpy as np

from topicite.kernels.vectors import Value


def stream_key(*path: int | str) -> np.uint64:
    """The key of the stream that a path such as (seed, sweep, block) names."""
    digest = hashlib.blake2b("/".join(map(str, path)).encode(), digest_size=8).digest()
    return np.uint64(int.from_bytes(digest, "little"))


def generator(*path: int | str) -> np.random.Generator:
    """NumPy's generator for a path, for draws outside the kernels."""
    return np.random.Generator(np.random.SFC64(stream_key(*path)))


def uniform_pair(key: Value, positions: Value) -> tuple[Value, Value]:
    """Two numbers strictly between 0 and 1 for a 32-bit position, or two vectors for a vector of them."""
    bits = _hash(key, positions * 2)
    return _to_uniform(bits), _to_uniform(_mix(bits))


def _hash(key: Value, positions: Value) -> Value:
    """Two rounds of mixing, each after one half of the key. In 32 bits, eight of them fill a vector."""
    return _mix(_mix(positions + key.as_int()) ^ (key >> 32).as_int())


def _to_uniform(bits: Value) -> Value:
    return ((bits >> 9).as_float() + 0.5) * 2.0**-23


def _mix(bits: Value) -> Value:
    # The multipliers are from hash-prospector's search for mixers of low bias.
    bits = (bits ^ (bits >> 16)) * 0x21F0AAAD
    bits = (bits ^ (bits >> 15)) * 0x735A2D97
    return bits ^ (bits >> 15)
