"""Lists as teachers paste them and as schools' systems save them."""

import csv
import doctest
import io
import pickle
import zipfile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from testbed.workbook import xlsx
from tetris_core.protocol.names import tidy_name
from tetris_server.class_lists import cells, headings, pupil_names, reader, sheet
from tetris_server.class_lists.class_list import BadList, Choices
from tetris_server.class_lists.limits import MAX_BYTES, MAX_PUPILS, MAX_UNPACKED_BYTES
from tetris_server.class_lists.reader import read_class_list

TWO = ["Ada Lovelace", "Ben Okafor"]


def read(file, *columns, **choices):
    data = file.encode() if isinstance(file, str) else file
    return read_class_list(data, Choices(columns, **choices))


def names(file, *columns, **choices):
    return [it.name for it in read(file, *columns, **choices).pupils]


def refusal(file, *columns, **choices):
    with pytest.raises(BadList) as caught:
        read(file, *columns, **choices)
    return pickle.loads(pickle.dumps(caught.value))  # It comes from another process.


@pytest.mark.parametrize("module", [cells, headings, pupil_names, reader, sheet])
def test_the_examples_in_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\nBen Okafor",
        "\n  Ada\u00a0 Lovelace \r\n\r\n\u200eBen Okafor\r\n",
        "Ada Lovelace\rBen Okafor\r",
        "Ada Lovelace\vBen Okafor",
        "Ada Lovelace,\nBen Okafor,\n",
        "1. Ada Lovelace\n2) Ben Okafor",
        "Tuesday lot\n1. Ada Lovelace\n2. Ben Okafor",
        "1\tAda Lovelace\n2\tBen Okafor",
        "• Ada Lovelace\n- Ben Okafor",
        "Lovelace, Ada\nOkafor, Ben",
        "Name\nLovelace, Ada\nOkafor, Ben",
        'Name\n"Lovelace, Ada"\n"Okafor,Ben"',
        "1. Lovelace, Ada\n2. Okafor, Ben",
        "Ada Lovelace\nOkafor, Ben",
        "Class 5B\n\nAda Lovelace\nBen Okafor\n\nTotal: 2",
        "Mrs Patel's class\nAda Lovelace\nBen Okafor\n2 pupils",
        "Girls:\nAda Lovelace\nBoys\nBen Okafor",
        "Students\nName\nAda Lovelace\nBen Okafor",
        "Ada Lovelace <ada@school.example>\nBen Okafor <ben@school.example>",
        "Ada Lovelace, 5B\nBen Okafor, 5B",
        "Ada Lovelace,F,2015-12-10\nBen Okafor,M,2016-01-02",
        "1. **Lovelace, Ada**\n2. Ben&nbsp;Okafor\n",
        "Room 12 - Mrs Jones, Period 3\nAda Lovelace\nBen Okafor",
        "Name          Class\nAda Lovelace  5B\nBen Okafor    5B",
        "1.  Ada Lovelace\n2.  Ben Okafor",
        "Name:Class\nAda Lovelace:5B\nBen Okafor:5B",
        "Name,Class\nLovelace, Ada,5B\nBen Okafor,5B",
        "Name,Class\n\x1b[32mAda Lovelace\x1b[0m,5B\nBen&#32;Okafor,5B",
        "```\nAda Lovelace\nBen Okafor\n```",
        "| Name | Class |\n|---|---|\n| Ada Lovelace | 5B |\n| Ben Okafor | 5B |",
        "sep=^\nName^Class\nAda Lovelace^5B\nBen Okafor^5B",
        "Nimi;Luokka\nAda Lovelace;5B\nBen Okafor;5B",
        "Name;Class\nLovelace, Ada;5B\nOkafor, Ben;5B",
        "Surname, Forename\nLovelace, Ada\nOkafor, Ben",
        "Autumn, 2026; draft\n,,\n,Last,First\n,,\n,Lovelace,Ada\n,Okafor,Ben\n,,\nTotal,2,",
        "Teacher:,Mrs Patel\nName:,5B\n\nName,Class\nAda Lovelace,5B\nBen Okafor,5B",
        "Name,Class\nAda Lovelace,5B\nPage 1 of 2\nName,Class\nBen Okafor,5B",
        "Name,Class\nAda Lovelace,5B\nBen Okafor,5B\n\nDo not share outside the school",
        "Name,Class\nAda Lovelace,5B\n#N/A,5B\n,5B\nBen Okafor",
        "Parent name,Teacher,Child's name\nAnne Byron,Mr Ng,Ada Lovelace\nJo Obi,Mr Ng,Ben Okafor",
        "Name,Student Name\nAnne Byron,Ada Lovelace\nJo Okafor,Ben Okafor",
        "Parent,,Pupil,\nFirst,Last,First,Last\nAnne,Byron,Ada,Lovelace\nJo,Obi,Ben,Okafor",
        "Name,Role\nMrs Patel,Teacher\nAda Lovelace,Student\nBen Okafor,Student",
        "Name,Surname\nAda,Lovelace\nBen,Okafor",
        "Name,Surname\nAda Lovelace,Lovelace\nBen Okafor,Okafor",
        "Name,Nickname\nAda Lovelace,Countess\nBen Okafor,",
        "Name,Known as\nAugusta Lovelace,Ada\nBen Okafor,N/A",
        "Forename(s),Surname,Preferred name\nAugusta,Lovelace,Ada Lovelace\nBenjamin,Okafor,Ben",
        "Legal Surname,Legal Forename,Surname,Forename,Reg\nByron,Augusta,Lovelace,Ada,5B\n"
        "Okafor,Ben,,,5B",
        'Student_Number\tLastFirst\tGrade_Level\n1001\t"Lovelace, Ada"\t5\n1002\tOkafor, Ben\t5',
        "Last Name,First Name,Email Address,Quiz\nDate,,,3 Jan\nPoints,,,10\n"
        "Lovelace,Ada,a@school.example,9\nOkafor,Ben,b@school.example,8\nClass average,,,8.5",
        "studentFirstName,studentLastName,guardianFirstName\nAda,Lovelace,Anne\nBen,Okafor,Jo",
        "UPN,Name,Contact\nA1001,Ada Lovelace,Anne\nA1001,Ada Lovelace,George\nA1002,Ben Okafor,Jo",
        "Name;Vorname;Klassenlehrerin\nLovelace;Ada;Frau Alt\nOkafor;Ben;Frau Alt",
        "NOM;PRENOM;Nom du responsable\nLovelace;Ada;Byron\nOkafor;Ben;Obi",
        'Alumno/a;Tutor/a\n"Lovelace, Ada";Ruiz\n"Okafor, Ben";Ruiz',
        "Apellidos;Nombre\nLovelace;Ada\nOkafor;Ben",
    ],
)
def test_the_same_two_children(text):
    assert names(text) == TWO


@pytest.mark.parametrize(
    "lines",
    [
        ["Ada"],
        ["Nick", "Nia", "Reg"],
        ["Nia", "Ben"],
        ["Luc Parent", "Julia Child", "Summer Page"],
        ["Elise Schüler", "Anna List", "Calliste Roy"],
        ["Student A", "Student B", "Student D"],
        ["Player 1", "Player 2"],
        ["Sam", "Sam", "Ada", "Sam"],
        ["Ada (year 5)", "Ben (year 6)"],
        ["Ada", "Ben", "Cy", "Nome", "Dee"],
        ["=1+cmd|x", "<b>Bo</b>", "O'Neil", 'Rob "Bob" Day'],
        ["李", "王伟"],
    ],
)
def test_a_child_is_not_taken_for_a_heading_or_a_note(lines):
    assert names("\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        ("Name\nZoë Smith\nBen Okafor\n", "cp1252", ["Zoë Smith", "Ben Okafor"]),
        ("Name\tClass\nZoë\t5B\n", "utf-16", ["Zoë"]),
        ("Name,Class\nZoe\u0308,5B\n", "utf-8-sig", ["Zoë"]),
        ("Élève;Né(e) le\nDUPONT Éloïse;01/02/2015\n", "cp1252", ["DUPONT Éloïse"]),
        ("Nom;Prénom\nDUPONT;Éloïse\nROY;Léo\n", "mac-roman", ["Éloïse DUPONT", "Léo ROY"]),
        ("Primer apellido;Segundo apellido;Nombre\nMuñoz;Gil;José", "cp1252", ["José Muñoz Gil"]),
        ("Imię;Nazwisko\nŁukasz;Wiśniewski\n", "cp1250", ["Łukasz Wiśniewski"]),
        ("\n".join(["Имя;Фамилия", "Иван;Петров"]), "cp1251", ["Иван Петров"]),
        (
            "番号,氏名,ふりがな,保護者氏名\n1,髙橋花子,たかはしはなこ,髙橋一郎\n",
            "cp932",
            ["髙橋花子"],
        ),
        ("姓,名\n山田,太郎\n", "utf-8", ["山田 太郎"]),
        ("学号,学生姓名,家长姓名\n1,王伟,王强\n2,李娜,李军\n合计,2,\n", "gbk", ["王伟", "李娜"]),
        ("名,姓\n伟,王\n", "utf-8", ["王伟"]),
        ("اسم ولي الأمر,اسم الطالب\nعلي حسن,محمد علي\n", "cp1256", ["محمد علي"]),
        ("Ada, Ben, Cy", "utf-8", ["Ada", "Ben", "Cy"]),
        ("King, Jr., Martin\nDay, Al\nRoy, Bo", "utf-8", ["Martin King Jr.", "Al Day", "Bo Roy"]),
        ("First,Last\nAiko,Date\nBo,Total", "utf-8", ["Aiko Date", "Bo Total"]),
    ],
)
def test_languages_and_encodings(text, encoding, expected):
    assert names(text.encode(encoding)) == expected


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Ada,Lovelace\nBen,Okafor", ["A", "b"]),
        ("Students\nLovelace\tAda\nOkafor\tBen", ["2", "1"]),
        ("Oppilas,Huoltaja\nAda Lovelace,Anne Byron\nBen Okafor,Jo Obi", ["oppilas"]),
        ("Suku,Etu\nLovelace,Ada\nOkafor,Ben", ["Etu", "Suku"]),
        ("Nm,Pa\nAda Lovelace,Anne Byron\nBen Okafor,Jo Obi", ["Nm"]),
        ("a,b\nAnne Byron,Ada Lovelace\nJo Obi,Ben Okafor", ["b"]),
        ("Name,Name\nAnne Byron,Ada Lovelace\nJo Obi,Ben Okafor", ["B"]),
        ("Parent,Age\nAda Lovelace,36\nBen Okafor,40", ["Parent"]),
        ("Last name,First name,Student\nLovelace,Ada,Cy Day\nOkafor,Ben,Di Roy", ["A", "B"]),
    ],
)
def test_an_unclear_column_is_asked_about_and_can_be_chosen(text, columns):
    assert refusal(text).phrase.code == "list_column_unclear"
    assert names(text, *columns) == TWO


def test_a_question_shows_the_columns_that_could_be_names():
    error = refusal("Kid,Pal,DOB,Address\nAda,Cy,2015-12-10,Elm Road\nBen,Di,2016-01-02,Oak Lane")
    assert [(it.letter, it.heading, it.samples) for it in error.columns] == [
        ("A", "Kid", ("Ada", "Ben")),
        ("B", "Pal", ("Cy", "Di")),
    ]
    assert str(error).endswith("Choose from: Kid, Pal.")


def test_a_choice_overrides_what_was_understood():
    text = "First name,Last name\nAda,Lovelace\nBen,Okafor"
    assert names(text, "first NAME") == ["Ada", "Ben"]
    assert names(text, skip=frozenset({2})) == ["Ben Okafor"]
    assert refusal(text, "Pupil").phrase.code == "list_no_such_column"
    assert refusal(text, "C").phrase.code == "list_no_such_column"
    assert refusal("Name,Name\nAda,Ben", "Name").phrase.code == "list_heading_repeated"


SCHOOL = [
    ["Oak Primary"],
    [],
    [None, "Adno", "Surname", "Forename", "Reg", "DOB", "Address"],
    [None, 4101, "Lovelace", "Ada", "5B", date(2015, 12, 10), "1 Elm Road"],
    [None, 4103, None, None, "5B", date(2015, 6, 7), "3 Elm Road"],
    [None, 4102, "Okafor", "Ben", "5C", date(2016, 1, 2), "2 Elm Road"],
    ["Total", 2],
]


def test_what_was_understood_holds_nothing_private():
    found = read(xlsx({"Report": SCHOOL}))
    assert [(it.row, it.name, it.class_name) for it in found.pupils] == [
        (4, "Ada Lovelace", "5B"),
        (6, "Ben Okafor", "5C"),
    ]
    it = found.understood
    assert (it.header_row, it.name_columns, it.class_column) == (3, ("D", "C"), "E")
    assert [(s.row, s.reason) for s in it.skipped] == [(1, "title"), (5, "no_name"), (7, "note")]
    assert not any(secret in repr(found) for secret in ("4101", "2015", "Elm"))


def test_an_id_is_the_same_in_csv_and_in_a_workbook():
    text = 'Adno,Name\n="004101",Ada Lovelace\n004102,Ben Okafor'
    marks = [it.mark for it in read(text).pupils]
    assert marks == [it.mark for it in read(xlsx({"Report": SCHOOL})).pupils]
    assert len(set(marks)) == 2


def test_the_one_sheet_of_pupils_is_found():
    others = {"Cover": [["Oak Primary"]], "Empty": [], "Staff": [["Name"], ["Mrs Patel"]]}
    book = xlsx({**others, "Old": [["Name"], ["Cy"]], "5B": SCHOOL}, hidden=["Old"])
    assert names(book) == TWO


def test_a_sheet_for_each_class_is_asked_about():
    book = xlsx({"5B": [["Name"], ["Ada"]], "5C": [["Ben"], ["Cy"], ["Di"]]})
    assert refusal(book).sheets == refusal(book, sheet="6A").sheets == ("5B", "5C")
    assert [(it.name, it.class_name) for it in read(book, sheet="5b").pupils] == [("Ada", "5B")]


def test_a_class_s_letter_gets_its_year():
    assert read("学年,組,氏名\n5,2,山田太郎").pupils[0].class_name == "5-2"


def test_namesakes_with_one_number_in_two_classes_are_two_children():
    assert names("ID,Name,Class\n1,Sam,5A\n1,Sam,5B") == ["Sam", "Sam"]


def test_middle_names_are_used_only_to_tell_namesakes_apart():
    text = "First,Middle,Last\nSam,Lee,Day\nSam,Jo,Day\nAda,May,Roy"
    assert names(text) == ["Sam Lee Day", "Sam Jo Day", "Ada Roy"]


@pytest.mark.parametrize(
    ("cell", "short"),
    [
        ("Alexandra Montgomery-Featherstone", "Alexandra M."),
        ("Smith, Christopher James Alexander", "Christopher Smith"),
        ("María del Carmen García López", "María del Carmen G. L."),
        ("Maximiliaan van der Westhuizen", "Maximiliaan W."),
        ("DE LA FONTAINE-DUBOIS Jean-Baptiste", "Jean-Baptiste DE LA F."),
        ("Oluwatobilobaoluwaseunfunmilayo", "Oluwatobilobaoluwaseunf…"),
    ],
)
def test_a_long_name_is_shortened_for_the_screen_only(cell, short):
    (pupil,) = read(f'Name\n"{cell}"').pupils
    assert (pupil.short_name, len(pupil.name) > 24) == (short, True)


def rezipped(data, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return file.getvalue()


BOOK = xlsx({"5B": [["Name"], ["Ada"], ["Ben"]]})
BAD = {
    "list_empty": [b"", b" \n,,\n", b"Name,Class\n", b"1\n2\n3", b"a@b.example\nc@d.example"],
    "list_unreadable": [
        b"%PDF-1.4\nAda",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        BOOK[:300],
        b"\xd0\xcf\x11\xe0" + bytes(600),
    ],
    "list_is_markup": [b"<html><table><td>Ada", b"{\\rtf1 Ada}", b'{"names": ["Ada"]}'],
    "list_stray_quote": [b'Name,Note\nAda,"tall\nBen,\nCy,'],
    "list_too_large": [bytes(MAX_BYTES + 1)],
    "list_too_many_pupils": [b"Ada\n" * (MAX_PUPILS + 1)],
    "list_too_wide_or_long": [
        b"Ada\n" * 10_001,
        b"Name" + b"," * 256 + b"x\nAda",
        rezipped(BOOK, lambda xml: xml.replace(b'r="A3"', b'r="XFD1048576"')),
    ],
    "list_unpacks_too_large": [rezipped(BOOK, lambda xml: xml + b" " * MAX_UNPACKED_BYTES)],
}


@pytest.mark.parametrize("code", BAD)
def test_a_file_that_gives_no_list_is_refused_with_the_cause(code):
    assert [refusal(file).phrase.code for file in BAD[code]] == [code] * len(BAD[code])


def check_any_answer(data, *columns):
    try:
        pupils = read(data, *columns).pupils
    except BadList as error:
        assert error.phrase.code.startswith("list_")
    else:
        assert pupils and all(tidy_name(it.short_name) == it.short_name for it in pupils)


CELLS = st.text(max_size=40) | st.sampled_from(
    ["", "Name", "First", "Last", "Known as", "Middle", "ID", "Class", "Total", "Day, Al", "1."]
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(CELLS, max_size=4), max_size=5), st.lists(CELLS, max_size=2))
def test_any_table_gives_names_that_a_player_can_have_or_a_refusal(rows, columns):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    check_any_answer(file.getvalue())
    check_any_answer(file.getvalue(), *columns)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.binary(max_size=60), st.integers(0, len(BOOK)))
def test_any_bytes_and_any_damage_give_names_or_a_refusal(junk, at):
    check_any_answer(junk)
    check_any_answer(BOOK[:at] + junk + BOOK[at + len(junk) :])
    check_any_answer(rezipped(BOOK, lambda xml: xml[: at % len(xml)] + junk + xml[at % len(xml) :]))
