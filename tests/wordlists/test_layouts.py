"""Each kind of list that people have, read alike by the library, the command and the routes.

In an input, ` / ` parts lines and `→` is a tab.
"""

import base64
import json
import warnings
from itertools import product

import pytest

import formist
from formist.web.routes import word_table as routes
from formist.web.routes.crosswords import open_file
from formist.web.routes.word_box import WordBox, brief_in
from formist.web.schema import Request, checked
from formist.web.work import Work
from formist.wordlists.clues import with_clues
from formist.wordlists.given import read_words
from formist.wordlists.options import ListOptions

PETS = {"cat": "It purrs", "dog": "It barks"}
THREE = ["cat", "dog", "hen"]


def text_of(written):
    return written.replace(" / ", "\n").replace("→", "\t") + "\n"


def heard(call, *arguments, **options):
    with warnings.catch_warnings(record=True, action="always") as caught:
        return call(*arguments, **options), "\n".join(str(each.message) for each in caught)


def request(text, **fields):
    return checked({"data": base64.b64encode(text.encode()).decode(), **fields}, Request)


def clued(path, **options):
    given, clues = with_clues(read_words(None, ListOptions(path, **options)), True)
    return {spelling: clues.get(word, "") for word, spelling in given.spellings()[0].items()}


@pytest.mark.parametrize(
    ("written", "clues", "named"),
    [
        (
            "Spanish,English / el perro,dog / el gato,cat",
            {"el perro": "dog", "el gato": "cat"},
            "Spanish",
        ),
        ("Deutsch;Englisch / Hund;dog / Katze;cat", {"Hund": "dog", "Katze": "cat"}, "Deutsch"),
        (
            "Country→Capital / Peru→Lima / Mali→Bamako",
            {"Peru": "Lima", "Mali": "Bamako"},
            "Country",
        ),
        ("Vocabulary Word→Definition / cat→It purrs / dog→It barks", PETS, "Vocabulary Word"),
        ("Key Term,Meaning / cat,It purrs / dog,It barks", PETS, "Key Term"),
        ("Palabra,Pista / cat,It purrs / dog,It barks", PETS, "Palabra"),
        ("Слово;Значение / cat;It purrs / dog;It barks", PETS, "Слово"),
        ("Creature,Noise made / cat,It purrs / dog,It barks", PETS, "--no-header"),
        ("Animal,Description / Cat,Purrs / Dog,Barks", {"Cat": "Purrs", "Dog": "Barks"}, "Animal"),
        ("WORD - MEANING / cat - It purrs / dog - It barks", PETS, "WORD"),
        ("Word / cat,It purrs / dog,It barks", PETS, "'Word'"),
        ("Clue,Word / [Meow],cat", {"cat": "[Meow]"}, "Clue"),
        (
            "Mode,The commonest / Mean,Sum over 2",
            {"Mode": "The commonest", "Mean": "Sum over 2"},
            "",
        ),
        ("Question,Answer / It purrs,cat / It barks,dog", PETS, "Question"),
        ("Word,Clue,Score / cat,It purrs,60 / dog,It barks,7", PETS, "Word,Clue"),
        (
            "#→Word→Part of speech→Definition / 1→cat→noun→It purrs / 2→dog→noun→It barks",
            PETS,
            "'noun'",
        ),
        ("No.→Word→Clue / 1.→cat→It purrs / 2.→dog→It barks", PETS, "No."),
        (",Word,Clue / 0,cat,It purrs / 1,dog,It barks", PETS, "Word,Clue"),
        ("Word,Clue,Word,Clue / cat,It purrs,dog,It barks", PETS, "Word,Clue"),
        ("| Word | Clue | / |---|---| / | **cat** | It purrs | / | dog | It barks |", PETS, "Word"),
        ("Pets, /  / cat,It purrs / dog,It barks", PETS, "title 'Pets,'"),
        ("Our Pets / cat: It purrs / dog: It barks", PETS, "title 'Our Pets'"),
        ("cat,It purrs / dog,It barks / Total,2", PETS, "Total,2"),
        ("a) cat: It purrs / b) dog: It barks", PETS, ""),
        ("A. cat - It purrs / B. dog - It barks", PETS, ""),
        ("i. cat = It purrs / ii. dog = It barks", PETS, ""),
        ("#1 cat: It purrs / #2 dog: It barks", PETS, ""),
        ("1 cat: It purrs / 2 dog: It barks", PETS, ""),
        ("1. **cat**: It purrs / 2. **dog**: It barks", PETS, ""),
        ("cat It purrs / dog It barks", PETS, ""),
        ("cat     It purrs / dog     It barks", PETS, ""),
        ("cat -> It purrs / dog => It barks", PETS, ""),
        ("cat→noun→It purrs / dog→noun→It barks", PETS, "'noun'"),
        ("cat,n.,It purrs / dog,n.,It barks", PETS, "'n.'"),
        ("Pets,cat,It purrs / Pets,dog,It barks", PETS, "'Pets'"),
        ("Vocab,What it means / cat,It purrs / dog,It barks", PETS, "Vocab"),
        ("Element,Symbol / Gold,Au / Iron,Fe", {"Gold": "Au", "Iron": "Fe"}, "Element"),
        (
            "small furry pet→cat / loyal friend→dog",
            {"cat": "small furry pet", "dog": "loyal friend"},
            "--columns",
        ),
        ("word,A unit of language / tip,Hint", {"word": "A unit of language", "tip": "Hint"}, ""),
        ("It purrs,cat / It barks,dog", PETS, "--columns word,clue"),
        ("1. It purrs - cat / 2. It barks - dog", PETS, "--columns word,clue"),
        (
            "Purrs, and hunts mice,cat / Barks at the door,dog",
            {"cat": "Purrs, and hunts mice", "dog": "Barks at the door"},
            "--columns",
        ),
        (
            "sea otter It floats, often. / heron A tall bird.",
            {"sea otter": "It floats, often.", "heron": "A tall bird."},
            "",
        ),
        (
            "ネコ→ひげのある小さな動物 / ラクダ→背中にこぶがある動物",
            {"ネコ": "ひげのある小さな動物", "ラクダ": "背中にこぶがある動物"},
            "",
        ),
        (
            "熊猫：黑白相间，爱吃竹子 / 老虎：森林之王",
            {"熊猫": "黑白相间，爱吃竹子", "老虎": "森林之王"},
            "",
        ),
        (
            "cat,Purrs; / dog,The #1 pet [so they say]",
            {"cat": "Purrs;", "dog": "The #1 pet [so they say]"},
            "",
        ),
        ("cat: The ___ in the hat / dog: It barks", PETS | {"cat": "The ___ in the hat"}, ""),
    ],
)
def test_words_with_clues(cli, saved, written, clues, named):
    path = saved(text := text_of(written))
    found, said = heard(clued, path)
    assert (found, named in said, bool(said)) == (clues, True, bool(named))
    assert list(heard(formist.load_lexicon, path)[0]) == list(formist.Lexicon([*clues]))
    assert heard(WordBox(Request(text=text)).clues)[0] == clues
    placed = json.loads(cli("hide", "-w", path, "--clues", "-f", "json").out)["placements"]
    assert {each["display"]: each["clue"] for each in placed} == clues


@pytest.mark.parametrize(
    ("written", "scores", "named"),
    [
        ("Word,Length,Score / area,4,60 / hen,3,7", {"AREA": 60, "HEN": 7}, "Word,Length"),
        ("Word,Length / area,4 / hen,3", {"AREA": 50, "HEN": 50}, "Word,Length"),
        ("Word,Clue,Score / area,A region,60 / hen,Lays, daily,7", {"AREA": 60, "HEN": 7}, "Word"),
        ("Score→Entry→Count / 60→area→3 / 7→hen→9", {"AREA": 60, "HEN": 7}, "Score"),
        ("word freq / area 60 / hen 7", {"AREA": 60, "HEN": 7}, "word freq"),
        ("1 birthday 60 / 2 market 2025 / 3 may 7", {"BIRTHDAY": 60, "MARKET": 2025, "MAY": 7}, ""),
        ("birthday cake 60 / may 7", {"BIRTHDAYCAKE": 60, "MAY": 7}, ""),
        ("forma;uso / area;60 / hen;7", {"AREA": 60, "HEN": 7}, "forma"),
        ("area,4,60 / hen,3,7", {"AREA": 60, "HEN": 7}, "lengths"),
        ("area,60,2 / hen,7,9", {"AREA": 60, "HEN": 7}, "--columns word,skip,score"),
        ("1 area 60 / 2 hen 7", {"AREA": 60, "HEN": 7}, ""),
        ("area,It is a region,60 / hen,It lays,7", {"AREA": 60, "HEN": 7}, "clues"),
        ("la→7.4 / l.a→3.1 / Paris→5.7 / paris→2", {"LA": 7.4, "PARIS": 5.7}, "both read as LA"),
        ("Word,Score / area, / ball, / lady,70", {"AREA": 50, "BALL": 50, "LADY": 70}, "Word"),
        ("area, / ball, / lady,70", {"AREA": 50, "BALL": 50, "LADY": 70}, ""),
        ("area;60 / hen;#N/A", {"AREA": 60, "HEN": 50}, "no score"),
        ("area,60 / hen,7.5 / Total,67.5", {"AREA": 60, "HEN": 7.5}, "total 'Total,67.5'"),
        ("AREA,60 / HEN,7 /  / TOTAL,67", {"AREA": 60, "HEN": 7}, "total"),
        ("area,60 / hen,7 / Sum,67 / Average,33.5", {"AREA": 60, "HEN": 7}, "Average"),
        ("area;60 / hen;7 / total;55", {"AREA": 60, "HEN": 7, "TOTAL": 55}, ""),
        ("1,cat / 2,dog / 4,hen", dict.fromkeys(["CAT", "DOG", "HEN"], 50), "--columns score,word"),
        ("3,cat / 1,dog / 2,hen", dict.fromkeys(["CAT", "DOG", "HEN"], 50), "numbering"),
        ("21→cat / 22→dog / 23→hen", dict.fromkeys(["CAT", "DOG", "HEN"], 50), "numbering"),
        ("10,cat / 20,dog / 40,hen", {"CAT": 10, "DOG": 20, "HEN": 40}, "--columns skip,word"),
        (
            "#RANK  WORD  COUNT  SHARE / 1  cat  9,120,400  4.10% / 2  hen  712,090  0.32%",
            {"CAT": 9120400, "HEN": 712090},
            "#RANK",
        ),
        ("cat→9.120.400 / hen→712.090", {"CAT": 9120400, "HEN": 712090}, ""),
        ("cat→9 120 / hen→1e3 / owl→-2", {"CAT": 9120, "HEN": 1000, "OWL": -2}, ""),
        (
            "area;60 / ball,70 / lady 80 / hen→7 / owl: 9",
            {"AREA": 60, "BALL": 70, "LADY": 80, "HEN": 7, "OWL": 9},
            "",
        ),
    ],
)
def test_words_with_scores(cli, saved, written, scores, named):
    path = saved(text := text_of(written))
    found, said = heard(formist.load_lexicon, path, min_score=-9)
    assert (dict(found), named in said, bool(said)) == (scores, True, bool(named))
    out = cli("words", "--regex", ".", "-w", path, "--min-score", -9, "-f", "json").out
    assert {x["word"]: x["score"] for x in map(json.loads, out.splitlines())} == scores
    assert cli("lists", "add", "mine", path).code == 0
    assert heard(formist.load_lexicon, "mine", min_score=-9)[0] == scores
    reply = heard(routes.upload, request(text), None)[0]
    assert (reply["words"], reply["highest"]) == (len(scores), max(scores.values()))


@pytest.mark.parametrize(
    ("written", "words", "title", "named"),
    [
        ("1. cat / 2. dog / Challenge Words / 3. hen", THREE, "", "heading 'Challenge Words'"),
        ("1 cat / 2 dog /  / BONUS / 3 hen", THREE, "", "BONUS"),
        ("Week 1 / cat / dog / Week 2 / hen", THREE, "Week 1", "heading 'Week 2'"),
        (
            "Spelling Words: Week 5 / 1. cat / 2. dog / 3. hen",
            THREE,
            "Spelling Words: Week 5",
            "title",
        ),
        ("Spelling Words: Week 5 / cat / dog / hen", THREE, "Spelling Words: Week 5", "title"),
        ("Name: ____ / 1. cat / 2. dog / 3. hen", THREE, "", "Name: ____"),
        ("Name ______  Date ______ / cat / dog / hen", THREE, "", "Name"),
        ("March 3, 2025 / 1. cat / 2. dog / 3. hen", THREE, "", "March 3"),
        ("Monday, March 3 / 1. cat / 2. dog / 3. hen", THREE, "", "March 3"),
        (
            "3/4/2025 / Pets / Learn these by Friday. / - cat / - dog / - hen",
            THREE,
            "Pets",
            "Friday",
        ),
        ("1. cat / 2. dog / 3. hen / Test on Friday, so learn them!", THREE, "", "Friday"),
        ("Pets: cat, dog / Birds: hen, owl", [*THREE, "owl"], "", "Birds:"),
        ("1. cat / 2. dog / hen", THREE, "", ""),
        ("#1 cat / #2 dog / #3 hen", THREE, "", ""),
        ("#1 rule: no plurals / cat / dog / hen", THREE, "", ""),
        ("cat→dog / hen→", THREE, "", ""),
        ("cat→dog / hen→owl", [*THREE, "owl"], "", "if that is wrong"),
        (
            "cat       sea otter / hot dog   hen / owl",
            ["cat", "sea otter", "hot dog", "hen", "owl"],
            "",
            "--columns",
        ),
        ("1→cat→3→hen / 2→dog→4→owl", ["cat", "hen", "dog", "owl"], "", "--columns"),
        (
            "Cat→Ice cream / Dog→Hen / Owl→Fox",
            ["Cat", "Ice cream", "Dog", "Hen", "Owl", "Fox"],
            "",
            "--columns",
        ),
        ("Vocabulary / cat / dog", ["Vocabulary", "cat", "dog"], "", "--header"),
        ("cat / dog / 7 dwarfs / 3 bears / hen", THREE, "", "'3 bears' on line 4"),
        (
            "ein Buch lesen / Tee / eine Frage stellen",
            ["ein Buch lesen", "Tee", "eine Frage stellen"],
            "",
            "",
        ),
        ("Week of March 3 / 3 March 2025 / cat / dog / hen", THREE, "", "3 March"),
        ("English, French, German", ["English", "French", "German"], "", ""),
        ("Cat, Dog, Hen / owl, yak, elk", ["Cat", "Dog", "Hen", "owl", "yak", "elk"], "", ""),
        ("1-cat / 2-dog / 3-hen", THREE, "", ""),
        ("No. 1 cat / No. 2 dog / No. 3 hen", THREE, "", ""),
        ("① cat / ② dog / ③ hen", THREE, "", ""),
        ("cat · dog · hen", THREE, "", ""),
        ("Title: Farm Life / cat / dog / hen", THREE, "Farm Life", "title"),
        ("cat / ice  cream / hen", ["cat", "ice cream", "hen"], "", ""),
        ("1. cat    3. hen / 2. dog", ["cat", "hen", "dog"], "", ""),
        ("قطة، كلب، حصان", ["قطة", "كلب", "حصان"], "", ""),
        ("ねこ、いぬ，うま；とり", ["ねこ", "いぬ", "うま", "とり"], "", ""),
        ("goril·la / til·ler / llop", ["goril·la", "til·ler", "llop"], "", ""),
        (
            "page_title / Snow_leopard / Saturn_(planet) / Oslo",
            ["Snow leopard", "Saturn", "Oslo"],
            "",
            "(planet)",
        ),
        ("cat dog hen owl yak", [*THREE, "owl", "yak"], "", "each space"),
        ("1 cat   3 hen / 2 dog   4 owl", ["cat", "hen", "dog", "owl"], "", ""),
        ("1 cat→3 hen / 2 dog", ["cat", "hen", "dog"], "", ""),
    ],
)
def test_words_alone(cli, saved, written, words, title, named):
    path = saved(text := text_of(written))
    puzzle, said = heard(formist.hide, wordlist=path, seed=1)
    assert ([each.display for each in puzzle.placements], puzzle.title) == (words, title)
    assert (named in said, bool(said)) == (True, bool(named))
    assert list(heard(formist.load_lexicon, path)[0]) == list(formist.Lexicon(words))
    box = WordBox(Request(text=text))
    assert (heard(box.clues)[0], box.listed().layout.title) == (dict.fromkeys(words, ""), title)
    assert json.loads(cli("hide", "-w", path, "-f", "json").out)["title"] == title


@pytest.mark.parametrize(
    ("written", "flags", "scores"),
    [
        ("1,cat / 2,dog", "--columns score,word", {"CAT": 1, "DOG": 2}),
        ("cat,noun,60 / dog,verb,7", "--columns word,skip,score", {"CAT": 60, "DOG": 7}),
        ("cat,It purrs", "--columns word,word", {"CAT": 50, "ITPURRS": 50}),
        (
            "cat dog / hen owl",
            "--columns word,word",
            dict.fromkeys(["CAT", "DOG", "HEN", "OWL"], 50),
        ),
        ("cat small pet / dog barker", "--columns word,clue", {"CAT": 50, "DOG": 50}),
        ("1.→cat→3 / 2.→dog→4", "--columns skip,word,score", {"CAT": 3, "DOG": 4}),
        ("cat It purrs / dog It barks", "--columns word", {"CATITPURRS": 50, "DOGITBARKS": 50}),
        ("a b c d e f", "--columns word", {"ABCDEF": 50}),
        ("Pets / cat", "--header", {"CAT": 50}),
        ("Word,Clue / cat,It purrs", "--no-header --columns word,clue", {"WORD": 50, "CAT": 50}),
        ("area / ball;60", "--no-header", {"AREA": 50, "BALL": 60}),
    ],
)
def test_a_user_corrects_the_layout(cli, saved, written, flags, scores):
    path = saved(text := text_of(written))
    out = cli("words", "--regex", ".", "-w", path, *flags.split(), "-f", "json").out
    assert {x["word"]: x["score"] for x in map(json.loads, out.splitlines())} == scores
    fields = {"columns": flags.split()[-1].split(",")} if "columns" in flags else {}
    fields |= {"header": "no-" not in flags} if "header" in flags else {}
    assert heard(formist.load_lexicon, path, **fields)[0] == scores
    entries = heard(routes.layout, request(text, **fields), None)[0]["entries"]
    assert {x["word"]: x["score"] or 50 for x in entries} == scores
    assert cli("lists", "add", "mine", path, *flags.split()).code == 0
    assert formist.load_lexicon("mine", **fields) == scores


@pytest.mark.parametrize(
    ("first", "form", "last", "named"),
    [
        ("word", "{}", "zoo", "--header"),
        ("Pets", "{1}.{0}", "zoo", "title 'Pets'"),
        ("zoo;1", "{0};{1}", "Total;5", "total 'Total;5'"),
        ("zoo;1", "{0};{1}", "zoo;1", ""),
    ],
)
def test_a_long_list_follows_the_same_rules(saved, first, form, last, named):
    words = ["".join(letters) for letters in product("abcdefgh", repeat=3)]
    lines = [first, *(form.format(word, n) for n, word in enumerate(words, 1)), last]
    found, said = heard(formist.load_lexicon, saved("\n".join(lines)))
    assert (named in said, bool(said)) == (True, bool(named))
    assert found.keys() - {"WORD", "ZOO"} == {word.upper() for word in words}


@pytest.mark.parametrize("columns", ["wrd", "clue", "word,score,score", "word,,clue", 5])
def test_columns_that_mean_nothing_are_refused(columns):
    with pytest.raises(formist.InputError, match="--columns") as caught:
        formist.load_lexicon({"cat": 1}, columns=columns)
    assert caught.value.options == ("columns",)


def test_the_layout_is_not_forced_on_other_lists(saved):
    words, bans = saved("x,cat\ny,dog", "words.csv"), saved("cat\n", "bans.txt")
    found = formist.load_lexicon(words, "english", columns="skip,word", ban_list=bans)
    assert ("DOG" in found, "CAT" in found, "AREA" in found) == (True, False, True)


def test_the_route_shows_the_table_even_if_the_list_is_refused():
    text = "Pets\n\nWord,Kind,Clue\ncat,noun,It purrs\n"
    for asked in request(text), Request(text=text):
        assert json.loads(json.dumps(heard(routes.layout, asked, None)[0])) == {
            "columns": ["word", "skip", "clue"],
            "header": ["Word", "Kind", "Clue"],
            "title": "Pets",
            "separator": ",",
            "spaced": False,
            "named": False,
            "rows": [
                {"line": number, "text": line, "cells": line.split(","), "skipped": kind}
                for number, line, kind in [
                    (1, "Pets", "title"),
                    (3, "Word,Kind,Clue", "header"),
                    (4, "cat,noun,It purrs", None),
                ]
            ],
            "more": False,
            "words": 1,
            "entries": [{"word": "CAT", "spelling": "cat", "score": None, "clue": "It purrs"}],
            "fault": None,
        }
    refused = routes.layout(request("area,noun,60"), Work())
    assert refused["rows"][0]["cells"] == ["area", "noun", "60"]
    assert "must be the second field" in refused["fault"]


def test_an_upload_is_named_by_its_layout_too():
    asked = [{}, {"columns": "score,word"}, {"header": True}, {"lines": {"1,cat": "title"}}]
    names = {heard(routes.upload, request("1,cat\n2,dog", **x), None)[0]["list"] for x in asked}
    assert len(names) == 4


def test_a_tab_that_cuts_a_cell_of_a_comma_file_is_named(saved):
    path = saved(text_of("cat,It purrs / ice→cream,It is cold / dog,It barks / hen,It clucks"))
    assert "line 2: the tab after 'ice'" in heard(clued, path)[1]


def test_a_title_yields_to_one_that_is_given(saved):
    path = saved("Farm Words\n1. cat\n2. hat\n", "week_1.txt")
    assert heard(formist.crisscross, wordlist=path)[0].title == "Farm Words"
    assert heard(formist.hide, wordlist=path, title="Mine")[0].title == "Mine"
    book = heard(formist.book, [path, saved("cat\nhat\n", "week_2.txt")])[0]
    assert [puzzle.title for puzzle in book] == ["Farm Words", "week 2"]
    assert heard(brief_in, Request(text=path.read_text()))[0]["title"] == "Farm Words"


@pytest.mark.parametrize(
    ("below", "found"),
    [
        ("CAT COW HEN", ["CAT", "COW", "HEN"]),
        ("cat cow\nhen", ["CAT", "COW", "HEN"]),
        ("cat\tcow\nhen\ttea", ["CAT", "COW", "HEN", "TEA"]),
        ("cat   cow\nhen   tea", ["CAT", "COW", "HEN", "TEA"]),
        ("cat nap\nhen", ["CATNAP", "HEN"]),
    ],
)
def test_words_under_a_grid(below, found):
    grid = "C A T N A P\nO X E X X X\nW X A H E N\n\n"
    assert sorted(heard(formist.find, grid + below)[0].counts) == found


@pytest.mark.parametrize(
    ("block", "empty"), [("█", "_"), ("⬛", "⬜"), ("■", "□"), ("◼\ufe0f", ".")]
)
def test_other_signs_for_blocks(cli, saved, block, empty):
    text = "#..\n...\n..#\n".replace("#", block).replace(".", empty)
    assert cli("fill", saved(text), "-f", "lines") == cli(
        "fill", saved("#..\n...\n..#"), "-f", "lines"
    )
    rows = open_file(request(text), None)["crossword"]["rows"]
    assert list(rows) == ["#..", "...", "..#"]


def test_stars_that_may_be_blocks_get_a_notice(cli, saved):
    assert "for a block, write #" in cli("fill", saved("* _ _\n_ _ _\n_ _ *\n")).err
    assert cli("fill", saved("* _ _\n_ _ _\n_ _ #\n")).err == ""


@pytest.mark.parametrize("gap", ["", "-", "\u200d"])
def test_a_flood_of_combining_marks_is_refused(cli, saved, gap):
    flood = "a" + f"\u0301\u0316{gap}" * 50_000
    path = saved(f"cat\n{flood}\n")
    for command in ["words", "...", "-w", path], ["hide", flood], ["find", path], ["fill", path]:
        code, _, err = cli(*command)
        assert (code, "combining marks" in err) == (2, True)
