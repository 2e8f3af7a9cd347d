"""`tetris-server` with short waits around its matches.

Usage: quick_server.py TIMINGS ARGUMENT..., where TIMINGS is a `Timings` in JSON.
"""

import json
import sys

from tetris_server.cli import main
from tetris_server.match.timings import Timings

if __name__ == "__main__":
    raise SystemExit(main(sys.argv[2:], Timings(**json.loads(sys.argv[1]))))
