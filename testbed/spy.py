"""Runs one of the window's commands unchanged, and keeps a file of the text that it last drew.

Usage: spy.py FILE MODULE ARGUMENT...
"""

import importlib
import json
import sys
from pathlib import Path

from tetris_client.ui.app import App


def main():
    path, module, *arguments = sys.argv[1:]
    draw, last = App.draw, []

    def draw_and_record(app, canvas):
        draw(app, canvas)
        drawn = [text for layer in canvas.layers for text in layer.texts]
        texts = [[t.text, t.x, t.y + canvas.top, t.size] for t in drawn]
        if texts != last:
            last[:] = texts
            Path(path + ".new").write_text(json.dumps(texts))
            Path(path + ".new").replace(path)

    App.draw = draw_and_record
    return importlib.import_module(module).main(arguments)


if __name__ == "__main__":
    raise SystemExit(main())
