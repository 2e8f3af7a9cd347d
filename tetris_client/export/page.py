"""The browser's viewer and a replay's frames, as one file that needs no server or network."""

import base64
import hashlib
import re
from importlib import resources
from typing import BinaryIO, Final

from tetris_client.export.bundle import bundle
from tetris_client.export.clip import Clip, Progress
from tetris_client.export.page_review import page_review
from tetris_client.settings.palette import PALETTES
from tetris_core.replay.frames import frames_of
from tetris_core.translation import current_language
from tetris_core.words.pages import translated_page
from tetris_core.words.replays import names_of

_ICON: Final = re.compile(r'(?<=<link rel="icon" href=")[^"]+')
_STYLE_SHEET: Final = re.compile(r' *<link rel="stylesheet" href="([^"]+)" />\n')
_SCRIPT: Final = re.compile(r'<script type="module" src="([^"]+)"></script>')
_CHARSET: Final = '<meta charset="utf-8" />'
_FRAMES_SHARE: Final = 0.1
"""Of the progress bar. The review takes the rest."""


def write_page(clip: Clip, file: BinaryIO, progress: Progress) -> None:
    """All that comes from the replay is inside the base64, so none of it can become markup."""
    names = names_of(clip.replay.header)
    first, span = clip.first, clip.last - clip.first
    share = _FRAMES_SHARE if clip.reviewer else 1

    def report(done: float) -> None:
        progress(first + round(span * done))

    frames = frames_of(
        clip.replay, names, first, clip.last,
        progress=lambda tick: report(share * (tick - first) / max(1, span)),
    )  # fmt: skip
    palette = next(name for name, colours in PALETTES.items() if colours == clip.colours)
    seat = "" if clip.seat is None else clip.seat
    data = (
        f'<script id="frames" type="application/gzip" data-seat="{seat}" '
        f'data-speed="{clip.speed:g}" data-palette="{palette}">{_base64(frames)}</script>'
    )
    if clip.reviewer:
        review = page_review(clip, clip.reviewer, lambda done: report(share + (1 - share) * done))
        data += f'\n<script id="review" type="application/gzip">{_base64(review)}</script>'
    file.write(_page_with(data).encode())


def _page_with(data: str) -> str:
    page = translated_page(_read("/viewer/index.html"), "viewer", current_language())
    style = "".join(map(_read, _STYLE_SHEET.findall(page)))
    top, entry, bottom = _SCRIPT.split(_STYLE_SHEET.sub("", page))
    script = bundle(entry, _read)
    policy = (
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"require-trusted-types-for 'script'; style-src {_hash(style)}; script-src {_hash(script)}"
    )
    top = _ICON.sub(lambda it: f"data:image/svg+xml;base64,{_base64(_read(it[0]).encode())}", top)
    top = top.replace(
        _CHARSET, f'{_CHARSET}\n<meta http-equiv="Content-Security-Policy" content="{policy}" />'
    ).replace("</head>", f"<style>{style}</style>\n</head>")
    return f'{top}{data}\n<script type="module">{script}</script>{bottom}'


def _read(path: str) -> str:
    return resources.files("tetris_client").joinpath(f"web{path}").read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _hash(source: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(source.encode()).digest())}'"
