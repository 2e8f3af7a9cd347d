"""The first release, installed from the clone's own history into a venv of its own."""

import subprocess
import sys
from pathlib import Path

from benchmarks.support.first_release import first_release
from testbed.commands import environment

# A bot plays a whole game in this time, even on a busy machine.
PATIENCE = 180


class Installation:
    """The commands in one venv."""

    def __init__(self, bin_folder):
        self.bin_folder = bin_folder

    def run(self, home, name, *arguments):
        env = environment(home)
        env.pop("PYTHONPATH", None)  # It could put today's code ahead of the release's.
        return subprocess.run(
            [self.bin_folder / name, *map(str, arguments)],
            env=env,
            cwd=home,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )


TODAY = Installation(Path(sys.executable).parent)


def install_first_release(venv):
    # Today's pip does the work, which saves the seconds that installing another would take.
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin" / "python"]
    with first_release() as source:
        subprocess.run([*pip, "install", "--quiet", "--no-compile", source], check=True)
    return Installation(venv / "bin")
