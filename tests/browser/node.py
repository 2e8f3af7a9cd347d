"""Running the browser client's modules in Node."""

import json
import shutil
import subprocess
from pathlib import Path

from tests.skipping import skip_outside_ci

ROOT = Path(__file__).parents[2]
WEB = ROOT / "tetris_client" / "web"


def run_node(script, data=None, *, timeout=300):
    """Run a module with `data` as JSON on its standard input, and return the JSON that it prints.

    `script` is a `Path`, or source text, whose imports are relative to `tetris_client/web/`.
    A script that throws, as `node:assert` does, fails the test.
    """
    node = shutil.which("node") or skip_outside_ci("this test needs Node.js")
    source = [script] if isinstance(script, Path) else ["--input-type=module", "--eval", script]
    done = subprocess.run(
        [node, *source],
        input=json.dumps(data),
        cwd=WEB,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
    )
    assert done.returncode == 0, done.stderr or done.stdout
    return json.loads(done.stdout) if done.stdout.strip() else None
