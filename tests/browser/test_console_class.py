"""Class lists and their cards in the organiser's console, in Chromium."""

import re
from contextlib import closing

from playwright.sync_api import expect

from testbed.workbook import xlsx
from tests.browser.bare_device import BareDevice, turned_away, visit
from tests.browser.console_driver import api, go, open_console, rows
from tests.browser.menu_driver import check_screen, press

LONG_NAMES = [
    "Maximiliana-Wilhelmina Featherstonehaugh-Cholmondeley",
    "María de los Ángeles Guadalupe Fernández de Córdoba y Álvarez de Toledo y Montenegro",
    "Oluwadamilola Wojciechowska-Mwangi",
    "عبد الرحمن بن محمد بن عبد العزيز",
    "山田 太郎",
    "สมชาย ใจดี",
]
_DROP = """async (target, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "list.csv"));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  return !target.dispatchEvent(drop);
}"""
_CLASHES = """(cards) => cards.filter((card) => {
  const [name, picture, words, code] = [...card.children].map((it) => it.getBoundingClientRect());
  const { top, bottom } = card.getBoundingClientRect();
  const edges = [top, name.top, name.bottom, Math.min(picture.top, words.top)];
  edges.push(Math.max(picture.bottom, words.bottom), code.top, code.bottom, bottom);
  return edges.some((edge, at) => edge < edges[at - 1] - 2);
}).map((card) => card.innerText)"""


def open_class_tab(pages, server, device="laptop"):
    page = open_console(pages, server, device)
    go(page, "Class")
    return page


def listed(server):
    classes = api(server, "GET", "roster")["classes"]
    return {it["name"]: [pupil["listed_name"] for pupil in it["pupils"]] for it in classes}


def choose_file(page, data):
    file = {"name": "list.xlsx", "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label("Choose the school's file").set_input_files(file)


def test_pasted_names_are_checked_saved_and_loaded_again(server, pages):
    page = open_class_tab(pages, server, "phone")
    press(page, "Add a class list")
    page.get_by_label("Or paste the names").fill("Ada Lovelace\nSam Day\nSam Day\nBo Li")
    press(page, "Close")
    press(page, "Add a class list")
    check_screen(page, "Nothing is saved until")
    press(page, "Read the names")
    press(page, "Leave out: Bo Li")
    press(page, "Save 3 pupils")
    check_screen(page, "Give the class a name", "shares a name")
    assert listed(server) == {}
    page.keyboard.type("5B")
    press(page, "Save 3 pupils")
    expect(rows(page, "Pupils").locator("b")).to_have_text(
        ["Ada Lovelace", "Sam Day", "Sam Day (2)"]
    )

    api(server, "PATCH", "names", {"policy": "nicknames"})
    expect(rows(page, "Pupils").last).to_contain_text(re.compile(r"Sam Day \(2\)shown as"))

    press(page, "Add pupils")
    page.get_by_label("Or paste the names").fill("Ada Lovelace\nCy Young")
    press(page, "Read the names")
    check_screen(page, "keeps their card", "stay in the class")
    press(page, "Save 2 pupils")
    expect(rows(page, "Pupils")).to_have_count(4)
    assert listed(server) == {"5B": ["Ada Lovelace", "Sam Day", "Sam Day", "Cy Young"]}


def test_a_file_is_refused_or_asked_about_until_it_is_clear(server, pages):
    pages.allow("status of 400", "status of 413")
    page = open_class_tab(pages, server, "phone")
    press(page, "Add a class list")
    choose_file(page, bytes(20_000_000))
    check_screen(page, "at most 2 MB")
    choose_file(page, b"PK\x03\x04 and no more")
    check_screen(page, "damaged")
    table = [["Pat Hill", "Ada", "King"], ["Jo March", "Bo", "Li"]]
    choose_file(page, xlsx({"5A": [["Name"], ["Cy Young"]], "5B": table}))
    page.get_by_role("combobox", name="Sheet").select_option(label="5B")
    check_screen(page, "Which column has the pupils' names?", "Pat Hill")
    page.get_by_role("radio", name="Column B").check()
    page.get_by_label("Surnames").select_option(label="Column C")
    press(page, "Read the names")
    press(page, "Save 2 pupils")
    expect(rows(page, "Pupils")).to_have_count(2)

    assert page.locator("body").evaluate(_DROP, "Surname;First name;Class\nDay;Sam;6C")
    press(page, "Save 1 pupil")
    expect(rows(page, "Pupils").locator("b")).to_have_text(["Sam Day"])
    assert listed(server) == {"5B": ["Ada King", "Bo Li"], "6C": ["Sam Day"]}


def test_who_has_come_is_shown_and_a_card_is_replaced_or_ended(server, pages):
    ada, bo, _ = api(server, "POST", "roster?class=5B", b"Ada King\nBo Li\nCy Young")["players"]
    page = open_class_tab(pages, server, "phone")
    with closing(BareDevice(server, ada["code"], "iPad")):
        check_screen(page, "1 of 3 here now")
        page.get_by_label("Not here (2)").check()
        expect(rows(page, "Pupils").locator("b")).to_have_text(["Bo Li", "Cy Young"])

    press(page, "Card: Bo Li")
    code = page.get_by_role("dialog").locator(".code b")
    expect(code).to_have_text(bo["code"])
    press(page, "Replace the card")
    press(page, "Replace")
    expect(code).not_to_have_text(bo["code"])
    assert turned_away(server, bo["code"], "Mac") == "bad_name"
    assert visit(server, code.inner_text(), "Mac") == "Bo Li"
    expect(page.locator("#paper .code b")).to_have_text([code.inner_text()])
    press(page, "Take off the list")
    press(page, "Take off")
    expect(rows(page, "Pupils").first).to_contain_text("off the list")
    assert listed(server) == {"5B": ["Ada King", "Cy Young"]}
    expect(page.locator("#paper")).to_have_count(0)


def test_cards_are_printed_whole_and_alone_on_either_paper(server, pages):
    names = [*LONG_NAMES, *(f"Pupil {letter}" for letter in "ABCDEFGHIJK")]
    pupils = api(server, "POST", "roster?class=5B", "\n".join(names).encode())["players"]
    page = open_class_tab(pages, server)
    press(page, "Print the cards")
    expect(page.get_by_text("17 cards · 3 pages")).to_be_visible()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3
    page.emulate_media(media="print")
    expect(page.locator("body > :visible")).to_have_id("paper")
    cards = page.locator("#paper .pupil-card")
    expect(cards.locator(".code b")).to_have_text([it["code"] for it in pupils])
    expect(cards.first).to_contain_text(f"club.test:{server.port}")
    assert cards.evaluate_all(_CLASHES) == []


def test_the_class_that_is_shown_is_the_one_that_is_forgotten(server, pages):
    for name, pupil in ("5A", b"Ada King"), ("5/B", b"Bo Li"), ("", b"Cy Young"):
        api(server, "POST", f"roster?class={name}", pupil)
    page = open_class_tab(pages, server)
    for label, left in ("5/B", ["5A", ""]), ("Class with no name", ["5A"]):
        page.get_by_role("combobox", name="Class").select_option(label=label)
        press(page, "Forget the class")
        page.get_by_role("switch").check()
        press(page, "Forget for good")
        check_screen(page, "Done.")
        press(page, "Close")
        expect(rows(page, "Pupils").locator("b")).to_have_text(["Ada King"])
        assert list(listed(server)) == left
