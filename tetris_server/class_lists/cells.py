"""What a cell's own text says it is: a name, a title or a note."""

import re
from typing import Final

from tetris_server.class_lists.headings import folded
from tetris_server.class_lists.limits import MAX_FULL_NAME

_NUMBERING: Final = re.compile(
    r"\A(?:[#(]?\d{1,4}(?:\s?[.):\u3001\uff0e\uff09]\s*|\s[-–]\s|-?\s)|[-–—*]\s|[•·◦▪●・☐①-⑳]\s*)"
)
_ADDRESS: Final = re.compile(r"[<(]?(?<![^\s<(])[^\s<(@]+@[^\s@]+\.[^\s@]+")
_BOLD: Final = re.compile(r"\*\*(.+?)\*\*")
_DATE: Final = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}")
_NOT_IN_NAMES: Final = re.compile(r"[\d@:/=_]")

# These patterns are matched against folded text, which has no accents, capitals or punctuation.
# untranslated: what files say
_PEOPLE: Final = (
    "pupils|students|children|learners|players|boys|girls|males|females|records|rows"
    "|alumnos|alumnas|estudiantes|eleves|filles|garcons|schuler|schulerinnen|jungen|madchen"
)
# untranslated: what files say
_NOTE: Final = re.compile(
    rf"((grand|sub) ?)?(totals?|totale?s?|totaux|gesamt|insgesamt|summe|anzahl|effectif)\b.*"
    rf"|(number of|no of|nombre d|numero de|end of|printed|generated|exported|imprime|edite le"
    rf"|impreso|gedruckt|erstellt)\b.*|(page|pagina|seite) \d.*|\d+ ({_PEOPLE})\b.*"
    rf"|({_PEOPLE}|count|sum|date|points|points possible|(class )?average|moyenne|promedio)( \d+)*"
    rf"|(合計|合计|總計|总计|小計|人数|以上|المجموع|الاجمالي|عدد ).*|[計共] ?\d.*"
)
# untranslated: what files say
_SECTION: Final = re.compile(
    r"(class|year|grade|form|group|table|team|room|period|clase|curso|grupo|classe|groupe|klasse"
    r"|gruppe) (\d+ ?\w{0,2}|[a-z])|\d+ ?年 ?\w{1,2} ?[組组班]"
)
# untranslated: what files say
_TITLE: Final = re.compile(
    r"\b(class|club|school|academy|primary|register|roster|term|(year|grade|room|period) \d+"
    r"|\d+\w* grade"
    r"|list of|(name|pupil|student|player)s? list|clase|curso|colegio|lista|listado|classe|liste"
    r"|ecole|college|klasse|\w*schule|(klassen|namens|schuler)liste|pupils|students|players|eleves"
    r"|alumnos|20\d\d)\b|\A\d\d?[a-z]\Z"
    r"|名簿|名单|名單|名册|学校|學校|年级|قايمة|كشف |مدرسة|الصف"
)


def without_numbering(text: str) -> str:
    """
    >>> without_numbering("12. Ada"), without_numbering("• Ben")
    ('Ada', 'Ben')
    """
    return _NUMBERING.sub("", text)


def name_in(cell: str) -> str:
    """The cell without what people type around a name, or "" if no name is left."""
    text = _BOLD.sub(r"\1", without_numbering(cell))
    if "@" in text:
        text = " ".join(_ADDRESS.sub("", text).split())
    text = text.strip(" ,;")
    return text if any(map(str.isalpha, text)) and not _DATE.search(text) else ""


def looks_like_name(cell: str) -> bool:
    """A stricter test than `name_in`, for when no heading says that the cell is a name."""
    text = name_in(cell.strip())
    is_code = len(text) < 2 and text.isascii()
    return not (is_code or _NOT_IN_NAMES.search(text)) and len(text) <= MAX_FULL_NAME


def is_note(cell: str) -> bool:
    """Whether the cell is a total, a label or the like, wherever in a list it stands."""
    text = folded(cell)
    is_label = re.search(r"[:\uff1a](\s|\Z)", without_numbering(cell))
    return bool(is_label or _NOTE.fullmatch(text) or _SECTION.fullmatch(text))


def is_title(cell: str) -> bool:
    """Whether the cell, at the top of a list with no header, names the list and not a child."""
    return cell.startswith("# ") or bool(_TITLE.search(folded(cell)))
