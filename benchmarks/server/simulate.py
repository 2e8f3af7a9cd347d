"""The simulator's long run. `testbed/simulation/sweep.py` describes the options."""

from testbed.simulation.sweep import main

if __name__ == "__main__":
    raise SystemExit(main())
