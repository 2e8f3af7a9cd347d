"""Limits on how often a client may do something."""

import ipaddress
from collections import deque
from typing import Final

_MAX_ADDRESSES: Final = 10_000


def address_group(address: str) -> str:
    """What a limit on an address counts by. A machine on IPv6 can use any address in its /64."""
    ip = ipaddress.ip_address(address)
    if ip.version == 6 and ip.is_global:
        return str(ipaddress.ip_network((ip, 64), strict=False))
    return address


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


class TokenBucket:
    """So many at once, and then so many a second."""

    __slots__ = ("_burst", "_left", "_per_second", "_since")

    def __init__(self, per_second: float, burst: int, now: float) -> None:
        self._per_second = per_second
        self._burst = burst
        self._left = float(burst)
        self._since = now

    def available(self, now: float) -> bool:
        left = self._left + (now - self._since) * self._per_second
        self._left, self._since = left if left < self._burst else self._burst, now
        return self._left >= 1

    def spend(self, now: float) -> bool:
        if not self.available(now):
            return False
        self._left -= 1
        return True


class BucketsByAddress:
    """A bucket for each address, outlasting its connections. The longest unseen is forgotten."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second = per_second
        self._burst = burst
        self._buckets: dict[str, TokenBucket] = {}

    def of(self, address: str, now: float) -> TokenBucket:
        group = address_group(address)
        bucket = self._buckets.pop(group, None) or TokenBucket(self._per_second, self._burst, now)
        self._buckets[group] = bucket
        if len(self._buckets) > _MAX_ADDRESSES:
            del self._buckets[next(iter(self._buckets))]
        return bucket


class SlidingWindow:
    """So many times in any stretch of so many seconds."""

    __slots__ = ("_seconds", "_times")

    def __init__(self, times: int, seconds: float) -> None:
        self._seconds = seconds
        self._times: deque[float] = deque(maxlen=times)

    def available(self, now: float) -> bool:
        return len(self._times) != self._times.maxlen or now - self._times[0] >= self._seconds

    def spend(self, now: float) -> bool:
        if not self.available(now):
            return False
        self._times.append(now)
        return True
