"""Count `modern` placement sequences by pressing keys, and compare with cobra-movegen's counts.

    python -m benchmarks.bots.placement_counts

The tests go to depth 3. Depth 4 is too slow for them.
"""

import sys
import time

from testbed.placement_counts import counts

EXPECTED = (17, 153, 5_266, 188_374)


def main() -> int:
    began = time.perf_counter()
    found = counts(len(EXPECTED))
    for depth, (count, expected) in enumerate(zip(found, EXPECTED, strict=True), 1):
        print(f"depth {depth}: {count:>7,} (expected {expected:,})")
    print(f"{time.perf_counter() - began:.1f} s")
    return 0 if found == EXPECTED else 1


if __name__ == "__main__":
    sys.exit(main())
