"""Plurals and capitals."""


def counted(count: int, thing: str) -> str:
    """Such as "1 row", "1,000 rows" or "2 presses"."""
    ending = "" if count == 1 else "es" if thing.endswith("s") else "s"
    return f"{count:,} {thing}{ending}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]
