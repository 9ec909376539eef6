import io
import json
import random
import warnings
from dataclasses import replace
from xml.etree import ElementTree

import ipuz as validator
import puz as puzpy
import pytest
from pypdf import PdfReader

import formist
from formist.base.errors import FormistWarning, InputError
from formist.printing.options import SheetOptions
from formist.puzzles.crossword.document import Crossword
from formist.puzzles.crossword.files import ipuz, ipuz_writing, puz
from formist.puzzles.crossword.sheets.newspaper import draw_crossword
from formist.text.grid import Grid

SAMPLE = Crossword(
    Grid.parse(["#CAT", "HO.E", "AWE#"]),
    title='<b>&"amp; &amp;',
    author="Zoë",
    copyright="© A & B <ab@example.org>",
    notes="One\r\nTwo <br>",
    clues={"1A": "Pet", "4A": "Hearth & ___", "1D": "Moo <i>maker", "4D": "Laugh"},
    circles=frozenset({(0, 1), (1, 2)}),
    rebus={(1, 0): "HEART"},
)
SVG_TEXT = "{http://www.w3.org/2000/svg}text"


def through_puz(crossword):
    return puz.parse(puz.dump(crossword), "a.puz")


def through_ipuz(crossword):
    text = ipuz_writing.dump(crossword).decode()
    validator.read(text)
    return ipuz.parse(text, "a.ipuz")


def edited_ipuz(**fields):
    return ipuz.parse(json.dumps(json.loads(ipuz_writing.dump(SAMPLE)) | fields), "a.ipuz")


def edited_puz(**fields):
    puzzle = puzpy.load(puz.dump(SAMPLE))
    vars(puzzle).update(fields)
    return puz.parse(puzzle.tobytes(), "a.puz")


def numbered(corner):
    return [["#", corner, 2, 3], [4, 0, 0, 0], [5, 0, 0, "#"]]


either_format = pytest.mark.parametrize("through", [through_puz, through_ipuz])


def test_slots_have_standard_numbers():
    assert list(SAMPLE.slots) == ["1A", "4A", "5A", "1D", "2D", "3D", "4D"]
    assert list(SAMPLE.slots.values()) == SAMPLE.grid.across() + SAMPLE.grid.down()
    assert SAMPLE.answer("4A") == "HEARTO.E"
    assert Crossword(Grid.parse("A[EI]*.")).answer("1A") == "A..."


def test_only_clues_whose_answers_changed_are_reported():
    filled = SAMPLE.with_rows(["#CAT", "HOME", "AWE#"])
    assert replace(filled, grid=SAMPLE.grid) == SAMPLE
    assert filled.changed_clues(SAMPLE) == ["4A"]


@either_format
@pytest.mark.parametrize(
    "crossword",
    [
        SAMPLE,
        replace(SAMPLE, title="“Ω” 🔥\x93", rebus={(1, 0): "HÉ:Ж"}),
        Crossword(Grid.blank(31, 2)),
        Crossword(Grid.parse("ÉTÉ")),
        Crossword(Grid.parse("XXXXX"), rebus={(0, n): text for n, text in enumerate("#0?-.")}),
    ],
)
def test_everything_survives(through, crossword):
    assert through(crossword) == crossword


def test_puzpy_reads_what_is_written():
    puzzle = puzpy.load(puz.dump(SAMPLE))
    assert (puzzle.version, puzzle.solution, puzzle.fill) == (
        b"1.3",
        ".CATHO-EAWE.",
        ".----------.",
    )
    assert [clue.text for clue in puzzle.clue_numbering().down] == ["Moo <i>maker", "", "", "Laugh"]
    assert puzzle.rebus().get_rebus_solution(4) == "HEART"
    assert puzzle.markup().get_markup_squares() == [1, 6]


def test_puz_holds_other_alphabets_as_rebus_cells():
    crossword = Crossword(Grid.parse("ЖÉA"))
    with pytest.warns(FormistWarning, match="cannot hold Ж, É"):
        assert through_puz(crossword) == crossword


def test_puz_from_other_editors():
    assert edited_puz(title="\x93Hi\x94").title == "“Hi”"
    assert edited_puz(solution=".cat1O?EAWE.") == SAMPLE
    with pytest.warns(FormistWarning, match="no solution"):
        assert edited_puz(solution_state=2).grid.rows == ("#...", "....", "...#")
    with pytest.warns(FormistWarning, match="a solver's progress"):
        assert edited_puz(fill=".C---------.") == SAMPLE
    with pytest.warns(FormistWarning, match="diagramless"):
        assert edited_puz(puzzletype=puzpy.PuzzleType.Diagramless) == SAMPLE


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"clues": ["One"] * 3}, "3 clues for 7 slots"),
        ({"width": 61, "solution": "A" * 183, "fill": "-" * 183}, "3x61"),
        ({"extensions": {b"GEXT": b"\x80"}}, "GEXT section"),
        ({"extensions": {b"GRBS": b"\0\2" + bytes(10)}}, "rebus at row 1, column 2"),
        ({"extensions": {b"RTBL": b"x:y;"}}, "rebus table"),
    ],
)
def test_bad_puz_is_refused(fields, message):
    with pytest.raises(InputError, match=message):
        edited_puz(**fields)


@pytest.mark.parametrize(
    "fields", [{"title": "a\0b"}, {"title": "\ud800"}, {"rebus": {(1, 0): "A;B"}}]
)
def test_what_puz_cannot_hold_is_refused(fields):
    with pytest.raises(InputError):
        puz.dump(replace(SAMPLE, **fields))


@either_format
@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"grid": Grid.parse(["#CAT", "HO*E", "AWE#"])}, "left empty: 1 cell"),
        ({"grid": Grid.parse(["#CAT", "HO[LM]E", "AWE#"])}, "left empty: 1 cell"),
        ({"clues": {**SAMPLE.clues, "9A": "Lost"}}, "no slot: '9A'"),
        ({"circles": SAMPLE.circles | {(0, 0)}}, "row 1, column 1"),
    ],
)
def test_what_is_not_written_is_reported(through, fields, message):
    with pytest.warns(FormistWarning, match=message):
        assert through(replace(SAMPLE, **fields)) == SAMPLE


def test_ipuz_text_is_html():
    assert json.loads(ipuz_writing.dump(SAMPLE))["title"] == '&lt;b&gt;&amp;"amp; &amp;amp;'
    with pytest.warns(FormistWarning, match="HTML formatting"):
        title = edited_ipuz(title="<i>Caf&eacute;</i><br/>R&B &notes <Enter>").title
    assert title == "Café\nR&B &notes <Enter>"


def test_ipuz_from_other_editors():
    assert ipuz.parse(f"\ufeffipuz({ipuz_writing.dump(SAMPLE).decode()});\n", "a.ipuz") == SAMPLE
    crossword = edited_ipuz(
        styles={"ring": {"shapebg": "circle"}},
        puzzle=numbered({"cell": "1", "style": "ring", "value": ""}),
        solution=None,
        showenumerations=True,
        clues={"Down:Down": [{"number": "1", "clue": "Moo", "enumeration": "1,2"}]},
    )
    assert crossword.grid.rows == ("#...", "....", "...#")
    assert (crossword.circles, crossword.clues) == ({(0, 1)}, {"1D": "Moo (1,2)"})


def test_ipuz_clues_follow_their_slots_when_renumbered():
    with pytest.warns(FormistWarning, match="its own numbering"):
        assert edited_ipuz(puzzle=numbered(7), clues={"Down": [[7, "Moo"]]}).clues == {"1D": "Moo"}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"editor": "Ed"}, "a.ipuz: not kept: 'editor'"),
        ({"puzzle": numbered({"cell": 1, "style": {"dotted": "T"}})}, "style 'dotted'"),
        ({"puzzle": [[None, 1, 2, 3], *numbered(1)[1:]]}, "omitted cells"),
        ({"clues": {"Across": [[2, "Lost"]], "Diagonal": [[1, "Too"]]}}, "'2 Across', '1 Diag"),
    ],
)
def test_what_ipuz_loses_is_reported(fields, message):
    with pytest.warns(FormistWarning, match=message):
        assert edited_ipuz(**fields).grid == SAMPLE.grid


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"kind": ["http://ipuz.org/sudoku#1"]}, "a.ipuz: not a crossword.*sudoku"),
        ({"dimensions": {"width": 10**9, "height": 3}}, "1 to 60 cells"),
        ({"dimensions": {"width": 3, "height": 4}}, "is not 4x3"),
        ({"puzzle": numbered({"style": {"barred": "X"}})}, "row 1, column 2: 'barred' is"),
        ({"puzzle": numbered("#")}, "a block has the solution 'C'"),
        ({"title": "\ud800"}, "half of a character"),
    ],
)
def test_bad_ipuz_is_refused(fields, message):
    with pytest.raises(InputError, match=message):
        edited_ipuz(**fields)


def test_other_files_are_refused():
    with pytest.raises(InputError, match=r"not a \.puz file"):
        puz.parse(ipuz_writing.dump(SAMPLE), "a.puz")
    for text in ("", "[]", "{}", "[" * 100_000, "9" * 5_000, "CAT\nDOG"):
        with pytest.raises(InputError, match=r"^a\.ipuz"):
            ipuz.parse(text, "a.ipuz")


def accepts(parse, content):
    """Any exception but an InputError that names the file fails the test."""
    with warnings.catch_warnings(action="ignore", category=FormistWarning):
        try:
            parse(content, "file")
        except InputError as error:
            assert str(error).startswith("file")
            return False
    return True


def test_truncation_is_noticed_wherever_it_can_be():
    data, text = puz.dump(SAMPLE), ipuz_writing.dump(SAMPLE).decode().strip()
    accepted = [size for size in range(len(data)) if accepts(puz.parse, data[:size])]
    assert accepted == [data.index(b"GRBS"), data.index(b"GEXT")]
    assert not any(accepts(ipuz.parse, text[:size]) for size in range(len(text)))


def test_flipped_bytes_raise_only_input_errors():
    chance = random.Random(1)
    for data, parse in [
        (puz.dump(SAMPLE), puz.parse),
        (puz.dump(replace(SAMPLE, title="Ω")), puz.parse),
        (ipuz_writing.dump(SAMPLE), lambda data, name: ipuz.parse(data.decode("latin-1"), name)),
    ]:
        flipped = [
            data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :]
            for at in range(len(data))
        ]
        assert {accepts(parse, damaged) for damaged in flipped} == {True, False}


def with_one_replaced(node, odd):
    """Every copy of a JSON value that has `odd` in the place of one part."""
    yield odd
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            for child in with_one_replaced(node[key], odd):
                copy = node.copy()
                copy[key] = child
                yield copy


@pytest.mark.parametrize("odd", [None, True, -1, 1.5, "", "x", [], [[], {}], {"style": [1]}])
def test_wrong_types_raise_only_input_errors(odd):
    documents = with_one_replaced(json.loads(ipuz_writing.dump(SAMPLE)), odd)
    assert {accepts(ipuz.parse, json.dumps(document)) for document in documents} == {True, False}


def test_the_solution_has_a_page_of_its_own():
    pages = PdfReader(io.BytesIO(draw_crossword(".pdf", SAMPLE, SheetOptions()))).pages
    puzzle, solution = (" ".join(page.extract_text().split()) for page in pages)
    for text in (SAMPLE.title, SAMPLE.author, SAMPLE.copyright, "Two <br>", *SAMPLE.clues.values()):
        assert text in puzzle
    assert "HEART" in solution and "HEART" not in puzzle
    assert draw_crossword(".svg", SAMPLE, SheetOptions()).count(b"<circle") == 2
    assert draw_crossword(".svg", SAMPLE, SheetOptions(svg_keys=True)).count(b"<circle") == 4


@pytest.mark.parametrize("sides", [(3, 3), (15, 15), (31, 31), (31, 2), (2, 31)])
def test_no_clue_is_cut_off(sides):
    bare = Crossword(Grid.blank(*sides), notes="note " * 900)
    crossword = replace(bare, clues={name: f"c{name} " * 30 for name in bare.slots})
    root = ElementTree.fromstring(draw_crossword(".svg", crossword, SheetOptions(paper="letter")))
    texts = list(root.iter(SVG_TEXT))
    words = [word for text in texts for word in (text.text or "").split()]
    expected = " ".join([crossword.notes, *crossword.clues.values()]).split()
    assert [word for word in words if word[0] in "cn"] == expected
    assert all(45 <= float(text.get("y")) <= 792 - 45 for text in texts)


def test_a_title_too_long_to_print_is_refused():
    with pytest.raises(InputError, match="title is too long"):
        draw_crossword(".svg", replace(SAMPLE, title="x" * 501), SheetOptions())


def test_a_wrong_checksum_is_a_warning():
    data = puz.dump(SAMPLE)
    for at in (0, 0x0E, 0x10, data.index(b"GEXT") + 6):
        with pytest.warns(FormistWarning, match="a checksum is wrong"):
            assert puz.parse(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :], "a.puz") == SAMPLE


def test_text_around_a_puz_is_named():
    data = puz.dump(SAMPLE)
    assert puz.parse(data + b"\r\n" * 9, "a.puz") == SAMPLE
    for text in (b"x", b"Made with an editor\r\n", b"\n<!-- served -->" * 9000):
        for where, content in ("after", data + text), ("before", text + data):
            with pytest.warns(FormistWarning, match=f"not kept: the text .* {where} the puzzle"):
                assert puz.parse(content, "a.puz") == SAMPLE


def test_a_scrambled_puz_gives_its_grid_and_clues():
    with pytest.warns(FormistWarning, match="scrambled"):
        crossword = edited_puz(solution_state=4)
    assert (crossword.grid.rows, crossword.clues) == (("#...", "....", "...#"), SAMPLE.clues)


@pytest.mark.parametrize("block", ".:")
def test_a_diagramless_puz_has_its_clues_on_their_slots(block):
    solution = ".CATHO-EAWE.".replace(".", block)
    with pytest.warns(FormistWarning, match="diagramless"):
        assert edited_puz(puzzletype=0x401, solution=solution, fill="-" * 12) == SAMPLE


@pytest.mark.parametrize("first", [[1, 2, 3, 4], [0, 1, 0, 0], [0, 0, 0, 0]])
def test_a_diagramless_ipuz_has_its_clues_on_their_slots(first):
    with pytest.warns(FormistWarning, match="not kept: the kind 'diagramless'$"):
        kind = ["http://ipuz.org/crossword/diagramless#1"]
        assert edited_ipuz(kind=kind, puzzle=[first, [0] * 4, [0] * 4]).clues == SAMPLE.clues
    assert edited_ipuz(puzzle=[first, [0] * 4, [0] * 4]).clues == SAMPLE.clues


@pytest.mark.parametrize("kind", [int, str])
def test_cell_numbers_in_a_solution_are_empty_cells(kind):
    solution = [[cell if cell == "#" else kind(cell) for cell in row] for row in numbered(1)]
    solution[1][1] = "O"
    crossword = edited_ipuz(solution=solution)
    assert (crossword.grid.rows, crossword.rebus) == (("#...", ".O..", "...#"), {})
    solution[0][1] = kind(7)
    assert edited_ipuz(solution=solution).rebus[0, 1] == "7"


@pytest.mark.parametrize(("shown", "clue"), [(True, "Pet (3,2,5)"), (False, "Pet")])
@pytest.mark.parametrize("lengths", ["3 2 5", "(3 2 5)", "3,2,5"])
def test_enumerations_survive(lengths, shown, clue):
    record = {"number": 1, "clue": "Pet", "enumeration": lengths}
    crossword = edited_ipuz(showenumerations=shown, clues={"Across": [record]})
    assert crossword.clues == {"1A": clue}
    assert json.loads(ipuz_writing.dump(crossword))["clues"]["Across"][0] == record
    assert through_ipuz(crossword) == crossword


def test_version_2_is_explained(tmp_path):
    with pytest.warns(FormistWarning, match="version 2.0.*'→' in the clue for 1A"):
        formist.save_puzzle(replace(SAMPLE, clues={"1A": "It’s → a pet"}), tmp_path / "a.puz")


def test_letters_of_several_code_points_survive():
    crossword = Crossword(Grid.parse(["किताब", "Ж#Q̈"]))
    assert through_ipuz(crossword) == crossword
    with pytest.warns(FormistWarning, match="cannot hold कि, ता"):
        assert through_puz(crossword) == crossword
    drawn = ElementTree.fromstring(draw_crossword(".svg", crossword, SheetOptions())).iter(SVG_TEXT)
    assert {"कि", "ता", "ब", "Ж", "Q̈"} <= {text.text for text in drawn}
    assert b"NotoSansDevanagari" in draw_crossword(".pdf", crossword, SheetOptions())


@pytest.mark.parametrize(
    "puzzle",
    [["AB"], None, SAMPLE.grid, Crossword(["AB"]), replace(SAMPLE, clues={"1A": 5})],
)
def test_only_a_puzzle_can_be_saved(puzzle, tmp_path):
    with pytest.raises(InputError):
        formist.save_puzzle(puzzle, tmp_path / "a.ipuz")


def test_only_a_path_names_a_file():
    for call in (lambda: formist.save_puzzle(SAMPLE, None), lambda: formist.load_puzzle(5)):
        with pytest.raises(InputError, match="a file is named by"):
            call()


def test_a_label_on_a_block_is_named(tmp_path):
    formist.save_puzzle(Crossword(formist.Grid.parse("AB\nC#")), path := tmp_path / "a.ipuz")
    document = json.loads(path.read_text())
    document["puzzle"][1][1] = "star"
    path.write_text(json.dumps(document))
    with pytest.warns(formist.FormistWarning, match="the label 'star' on a block"):
        assert formist.load_puzzle(path).grid.rows == ("AB", "C#")
