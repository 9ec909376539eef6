"""The table that shows how words are read, and corrects that."""

import openpyxl
import pytest
from playwright.sync_api import expect

import formist
from support.web_helpers import MARKUP

pytestmark = pytest.mark.xdist_group("web-word-table")
# Each row that is read, without its skipped cells, and with the roles of any columns before them.
SHOWN = """(table) => {
    const roles = [...table.querySelectorAll("th [aria-pressed=true]")].map((x) => x.textContent);
    const rows = [...table.querySelectorAll("tbody tr[class='']")].map((row) =>
        [...row.querySelectorAll("td span, td:not(.skip, :has(span))")].map((x) => x.textContent));
    return [roles.filter((role) => role !== "Skip"), ...rows]
        .filter((row) => row.length).map((row) => row.join("|")).join(" / "); }"""
LISTS = {
    "Spanish,English / el perro,dog / el gato,cat": "Word|Clue / el perro|dog / el gato|cat",
    "Vocabulary Word→Definition / cat→A pet": "Word|Clue / cat|A pet",
    "Key Term,Meaning / cat,A pet": "Word|Clue / cat|A pet",
    "Palabra,Pista / gato,Maúlla": "Word|Clue / gato|Maúlla",
    "Word,Length,Score / area,4,60": "Word|Score / area|60",
    "Word,Clue,Score / area,Region,60": "Word|Clue|Score / area|Region|60",
    "#→Word→Part of speech→Definition / 1→cat→noun→A pet": "Word|Clue / cat|A pet",
    "la→7.4 / l.a→3.1": "Word|Score / la|7.4 / l.a|3.1",
    "1,cat / 2,dog / 4,hen": "Word / cat / dog / hen",
    "Word,Score / area, / ball, / lady,70": "Word|Score / area| / ball| / lady|70",
    "area,60 / ball,70 / Total,307.5": "Word|Score / area|60 / ball|70",
    "1. cat / Challenge Words / 2. dog": "cat / dog",
    "Spelling Words: Week 5 / Name: ____ / 12/3/2025 / 1. cat / 2. dog": "cat / dog",
    "a) cat: It purrs / b) dog: It barks": "Word|Clue / cat|It purrs / dog|It barks",
    "#1 because / #2 friend": "because / friend",
    "otter It floats. / heron A tall bird.": "Word|Clue / otter|It floats. / heron|A tall bird.",
    "ネコ→ひげのある動物 / ラクダ→こぶがある動物": (
        "Word|Clue / ネコ|ひげのある動物 / ラクダ|こぶがある動物"
    ),
    "cat→noun→It purrs / run→verb→To go": "Word|Clue / cat|It purrs / run|To go",
    "It purrs a lot,cat / It barks,dog": "Clue|Word / It purrs a lot|cat / It barks|dog",
    "cat→dog / hen→owl": "Word|Word / cat|dog / hen|owl",
    "cat    dog / hen    owl": "Word|Word / cat|dog / hen|owl",
    "CAT COW HEN": "CAT|COW|HEN",
    "قطة، كلب، حصان": "Word|Word|Word / قطة|كلب|حصان",
    "goril·la / llop": "goril·la / llop",
    "page_title / Snow_leopard / Saturn_(planet)": "Snow leopard / Saturn",
    "#RANK  WORD  COUNT  SHARE / 1  cat  9,120,400  4.10% / 2  hen  712,090  0.32%": (
        "Word|Score / cat|9,120,400 / hen|712,090"
    ),
    'cat,"Pet, often" / dog,Barks;': "Word|Clue / cat|Pet, often / dog|Barks;",
    f"cat→{MARKUP} purrs / dog→It barks": f"Word|Clue / cat|{MARKUP} purrs / dog|It barks",
}


class Table:
    def __init__(self, user):
        self.user, self.box = user, user.editor.get_by_role("group", name="Read as")

    def pastes(self, written):
        self.user.field("Words").fill(written.replace(" / ", "\n").replace("→", "\t"))

    def shown(self):
        expect(self.box).to_have_attribute("aria-busy", "false")
        return self.box.evaluate(SHOWN)

    def chooses(self, group, button):
        self.box.get_by_role("group", name=group).get_by_role("button", name=button).click()

    def ticks(self, name):
        self.box.get_by_role("checkbox", name=name).click()


def kept(user):
    user.unfold("Paper and files")
    return formist.load_puzzle(user.downloads("JSON"))


def test_the_table_shows_each_kind_of_list_as_it_is_read(visit):
    table, shown = Table(visit("wordfind")), {}
    for written in LISTS:
        table.pastes("")  # The first words are read at once, and later ones after a pause.
        expect(table.box).to_be_hidden()
        table.pastes(written)
        shown[written] = table.shown()
    assert shown == LISTS


@pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True, scope="module")
def test_one_click_corrects_a_title_a_header_or_a_role(visit):
    table = Table(user := visit("wordfind", viewport={"width": 360, "height": 640}))
    table.pastes("pets / fr,en / chat,cat / chien,dog")
    table.ticks("pets is a title")
    expect(user.field("Title")).to_have_attribute("placeholder", "pets")
    table.ticks("fr,en is the header")
    assert "fr" not in table.shown()
    table.chooses("Column 1", "Clue")
    assert table.shown() == "Clue|Word / chat|cat / chien|dog"
    assert user.page.evaluate("document.documentElement.scrollWidth") <= 360
    user.press("Make puzzle")
    user.sees("Hid 2 words")
    user.page.reload()
    puzzle = kept(user)
    assert (puzzle.title, puzzle.clues) == ("pets", {"CAT": "chat", "DOG": "chien"})
    expect(user.warnings).to_have_count(0)


def test_corrections_are_undone_and_lapse_with_their_words(visit):
    table = Table(user := visit("solver"))
    table.pastes("ice cream")
    user.sees("Line 1: each space is read as the end of a word")
    table.chooses("A space", "Joins a phrase")
    assert table.shown() == "ice cream"
    expect(table.box).not_to_contain_text("each space")
    expect(table.box.get_by_role("button", name="Joins a phrase")).to_be_focused()
    user.field("Grid").fill("ICECREAM\nXXXXXXXX")
    user.press("Solve")
    user.sees("Match 1 of 1: ICECREAM")
    table.pastes("ice creams")
    assert table.shown() == "ice creams"
    table.pastes("Word,Clue / hen,It lays")
    table.ticks("is the header")
    assert table.shown().endswith("Word|Clue / hen|It lays")
    expect(table.box).to_contain_text("Read as 2 words")
    table.pastes("Term / owl / yak")
    table.ticks("Term is the header")
    assert table.shown() == "owl / yak"
    table.pastes("Pets / 1. cat / 2. dog")
    table.ticks("Pets is a title")
    assert table.shown() == "Pets / cat / dog"
    user.press("Undo")
    assert table.shown() == "cat / dog"
    expect(user.button("Forget my corrections")).to_be_hidden()


def test_a_box_takes_a_spreadsheet_or_a_file_in_any_encoding(visit, tmp_path):
    table = Table(user := visit("wordfind"))
    book = openpyxl.Workbook()
    for row in ["Clue", "Word"], ["It purrs", "cat"]:
        book.active.append(row)
    book.save(path := tmp_path / "pets.xlsx")
    user.chooses("From a file…", path)
    user.sees("Took the words from pets.xlsx")
    assert table.shown() == "Clue|Word / It purrs|cat"
    (path := tmp_path / "food.txt").write_text("café\ncrêpe", "cp1252")
    user.chooses("From a file…", path)
    user.status.get_by_role("link", name="Text encoding").press("Enter")
    user.field("Text encoding", "combobox").select_option("cp1252")
    expect(user.field("Words")).to_have_value("café\ncrêpe")
    path.write_text("cat\ndog", "utf-16")
    user.chooses("From a file…", path)
    expect(user.field("Words")).to_have_value("cat\ndog")
    expect(user.field("Text encoding", "combobox")).to_be_hidden()


def test_a_refused_upload_is_corrected_and_stays_one_list_for_all_its_work(visit, tmp_path):
    table = Table(user := visit("solver"))
    user.field("Grid").fill("AREA\nNOUN")
    user.unfold("The list")
    (path := tmp_path / "mine.csv").write_text("area,noun,60\nball,noun,70\n")
    user.chooses("Upload a list…", path)
    user.sees("the score must be the second field")
    table.chooses("Column 3", "Score")
    user.sees("Read 3 words from mine.csv")
    user.press("New")
    user.field("Grid").fill("BALL")
    table.chooses("Column 2", "Skip")
    user.sees("Read 2 words from mine.csv")
    user.page.reload()
    user.shelf().filter(has_text="AREA").press("Enter")
    user.unfold("The list")
    menu = user.field("Word list", "combobox")
    expect(menu.locator("option", has_text="mine")).to_have_text(["mine.csv"])
    expect(menu.locator(":checked")).to_have_text("mine.csv")
    user.press("Solve")
    user.sees("Match 1 of 1: AREA")
