"""Which pupils of a list are on the server's lists already, so that loading again makes no doubles.

The surest evidence is used first, and each line goes to one pupil at most. Giving one child's card
to another is worse than a double, which can be merged. So a namesake in another class is another
child, unless an id says otherwise or the list as a whole is that class again.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from tetris_core.protocol.names import name_key
from tetris_server.class_lists.class_list import Line, Pupil
from tetris_server.class_lists.headings import folded
from tetris_server.class_lists.marks import alias_of, conflict, is_firm

_Rule = Callable[[Pupil, Line], bool]


def match(pupils: Sequence[Pupil], lines: Sequence[Line]) -> list[str | None]:
    """The id of each pupil's line. Namesakes that nothing tells apart are paired in order."""
    return _Matcher(pupils, lines).run()


class _Matcher:
    def __init__(self, pupils: Sequence[Pupil], lines: Sequence[Line]) -> None:
        self._pupils, self._lines = pupils, lines
        self._found: list[str | None] = [None] * len(pupils)
        self._taken: set[str] = set()
        self._class_key = cache(name_key)
        self._shared = self._shared_names()
        self._sizes = Counter(line.class_name for line in lines)
        self._trusts_ids = self._ids_agree()

    def run(self) -> list[str | None]:
        self._pair(self._firm_mark, self._firm_mark, _same_name)
        for is_near in (self._same_class, self._same_group):
            self._pair_by_name(is_near, _exact, _exact)
            self._pair_by_name(is_near, _pupil_aliases, _line_aliases)
            # "Thomas James" is "James Thomas" only in a list that is plainly the same one again.
            self._pair_by_name(is_near, _loose, _loose, needs_reload=True)
        self._pair(self._firm_mark, self._firm_mark, _share_a_word)
        return self._found

    def _pair_by_name(
        self,
        is_near: _Rule,
        of_pupil: Callable[[Pupil], Iterable[str]],
        of_line: Callable[[Line], Iterable[str]],
        *,
        needs_reload: bool = False,
    ) -> None:
        def may_be(pupil: Pupil, line: Line) -> bool:
            if self._trusts_ids and conflict(pupil.mark, line.mark):
                return False
            return is_near(pupil, line) and (not needs_reload or self._is_reload(line.class_name))

        self._pair(of_pupil, of_line, lambda one, it: one.mark == it.mark != "" and may_be(one, it))
        self._pair(of_pupil, of_line, may_be)

    def _pair(
        self,
        of_pupil: Callable[[Pupil], Iterable[str]],
        of_line: Callable[[Line], Iterable[str]],
        rule: _Rule,
    ) -> None:
        """Give each pupil with no line the first free one that shares a key and fits the rule."""
        by_key = defaultdict(list)
        for line in self._lines:
            for key in () if line.id in self._taken else of_line(line):
                by_key[key].append(line)
        for at, pupil in enumerate(self._pupils):
            if self._found[at] is None:
                alike = (line for key in of_pupil(pupil) for line in by_key[key])
                free = (it.id for it in alike if it.id not in self._taken and rule(pupil, it))
                if id := next(free, None):
                    self._found[at] = id
                    self._taken.add(id)

    def _firm_mark(self, one: Pupil | Line) -> list[str]:
        return [one.mark] if self._trusts_ids and is_firm(one.mark) else []

    def _same_class(self, pupil: Pupil, line: Line) -> bool:
        return self._class_key(pupil.class_name) == self._class_key(line.class_name)

    def _same_group(self, pupil: Pupil, line: Line) -> bool:
        """Whether the line's class may be the pupil's, under another name or none."""
        if pupil.class_name and line.class_name:
            return self._is_reload(line.class_name)
        return " " in pupil.name or self._is_reload(line.class_name, fewest=1)

    def _is_reload(self, class_name: str, fewest: int = 2) -> bool:
        """Whether most of the list is in that class, or most of that class is in the list."""
        shared, smaller = self._shared[class_name], min(self._sizes[class_name], len(self._pupils))
        return shared >= fewest and 2 * shared > smaller

    def _shared_names(self) -> Counter[str]:
        """For each class, how many of its names the list has."""
        wanted = Counter(key for pupil in self._pupils for key in _loose(pupil))
        held = Counter((it.class_name, key) for it in self._lines for key in _loose(it))
        shared = Counter[str]()
        for (class_name, key), count in held.items():
            shared[class_name] += min(count, wanted[key])
        return shared

    def _ids_agree(self) -> bool:
        """False if most of the known names have new ids, as when a sheet's rows are numbered."""
        marks = defaultdict(set)
        for line in self._lines:
            if self._is_reload(line.class_name):
                marks[line.name].add(line.mark)
        known = [it for it in self._pupils if it.name in marks]
        changed = sum(all(conflict(it.mark, old) for old in marks[it.name]) for it in known)
        return 2 * changed <= len(known)


def _exact(one: Pupil | Line) -> list[str]:
    return [alias_of(one.name)]


def _pupil_aliases(pupil: Pupil) -> list[str]:
    return [alias_of(pupil.name), alias_of(pupil.plain_name)]


def _line_aliases(line: Line) -> list[str]:
    return [alias_of(line.name), *filter(None, [line.alias])]


def _loose(one: Pupil | Line) -> list[str]:
    """The same whatever the order of the words, their accents and their punctuation."""
    return ["".join(sorted(folded(one.name).split()))]


def _same_name(pupil: Pupil, line: Line) -> bool:
    return _exact(pupil) == _exact(line)


def _share_a_word(pupil: Pupil, line: Line) -> bool:
    return not set(folded(pupil.name).split()).isdisjoint(folded(line.name).split())
