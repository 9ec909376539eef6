"""The crossword editor's routes."""

import base64
import json

import httpx
import pytest

import formist
from support.paths import ROOT
from support.web_helpers import Server

pytestmark = pytest.mark.xdist_group("web-crossword-routes")
FILES = ROOT / "tests/support/inputs/puzzle-files"
FULL = {"rows": ["CAT", "ORE", "WEB"]}


@pytest.fixture(scope="module")
def ask():
    """Gives the last line of a route's reply."""
    with Server() as server, httpx.Client(trust_env=False, timeout=120) as client:

        def ask(route, **request):
            reply = client.post(f"{server.address}api/v1/{route}", json=request)
            assert reply.status_code != 500
            return json.loads(reply.text.splitlines()[-1])

        yield ask


def listed(ask, text):
    return ask("lists", data=base64.b64encode(text.encode()).decode())["list"]


def saved_by(ask, path, **request):
    reply = ask("crossword/save", format=path.name.partition(".")[2], **request)
    path.write_bytes(base64.b64decode(reply["data"]))
    return formist.load_puzzle(path)


def test_a_word_past_the_first_hundred_is_found_if_only_it_leads_to_a_fill(ask):
    # Each of these would need itself again, down the first column.
    dead = [chr(code) + "BZ" for code in range(0x4E00, 0x4E00 + 110)]
    mine = listed(ask, "\n".join([*(f"{word};60" for word in dead), "YAK;10", "YES;9"]))
    request = {"crossword": {"rows": ["...", ".##", ".##"]}, "slot": "1A", "list": mine}
    assert "YAK" not in dict(ask("crossword/candidates", **request)["candidates"])
    proofs = ask("crossword/proofs", **request)
    assert (proofs["fillable"], proofs["dead"]) == ([["YAK", 10], ["YES", 9]], dead)


def test_another_fill_is_new_until_there_is_none(ask):
    request = {"crossword": {"rows": ["C.."]}, "list": listed(ask, "cat;90\ncab;50\ncow;50\ncub;5")}
    shown = [ask("crossword/fill", **request)["fill"]["rows"]]
    for seed in range(3):
        shown.append(ask("crossword/fill", **request, shown=shown, seed=seed)["fill"]["rows"])
    assert sorted(shown) == [["CAB"], ["CAT"], ["COW"], ["CUB"]]
    last = ask("crossword/fill", **request, shown=shown)
    assert (last["fill"], last["status"], last["obstacles"]) == (None, "finished", [])
    assert "size of the grid" in ask("crossword/fill", **request, shown=[["CA"]])["error"]


def test_every_route_gives_the_same_mean(ask):
    mine = listed(ask, "ore;20\nweb;90\nzow;60\nare;60\nteb;70\n")
    request = {"crossword": {"rows": ["ZAT", "...", "..."]}, "list": mine}
    polished = ask("crossword/polish", **request, polish=1)
    review = ask("crossword/check", crossword={"rows": polished["fill"]["rows"]}, list=mine)
    filled = ask("crossword/fill", **request)["fill"]
    assert polished["polishing"]["mean"] == filled["score"] == review["mean_score"] == 60


def test_a_bar_against_a_block_is_no_bar(ask, tmp_path):
    crossword = {"rows": ["#AT", "ORE", "WE#"], "bars_right": ["0,0", "2,1"], "bars_below": ["1,2"]}
    assert not saved_by(ask, tmp_path / "a.puz", crossword=crossword).grid.is_barred
    assert ask("crossword/check", crossword=crossword)["style"] != "barred"


@pytest.mark.parametrize(
    "name", ["shaded.ipuz", "given-letter.jpz", "italics.ipuz", "linked-continued.ipuz"]
)
@pytest.mark.filterwarnings("ignore")
def test_an_opened_file_is_saved_with_its_marks(ask, tmp_path, name):
    data = base64.b64encode((FILES / name).read_bytes()).decode()
    crossword = ask("crossword/open", name=name, data=data)["crossword"]
    given = formist.load_puzzle(FILES / name)
    assert given.shading or given.given or given.formatting or given.links
    formist.save_puzzle(given, direct := tmp_path / f"direct-{name}")
    assert saved_by(ask, tmp_path / name, crossword=crossword) == formist.load_puzzle(direct)


@pytest.mark.parametrize(
    "wrong",
    [
        {"shading": {"0,0": "red"}},
        {"given": ["9,9"]},
        {"links": {"1A": ["9D"]}},
        {"links": {"1A": ["1A"]}},
        {"formatting": {"1A": [["x", ["script"]]]}},
    ],
)
def test_bad_marks_are_refused(ask, wrong):
    assert ask("crossword/save", crossword=FULL | wrong, format="ipuz")["kind"] == "input"


def test_our_clues_spare_the_user_s_and_are_known_again(ask, tmp_path):
    crossword = FULL | {"clues": {"1A": "Mine"}, "notes": "Enjoy"}
    found = {name: x[0] for name, x in ask("crossword/clues", crossword=crossword)["clues"].items()}
    assert {"4A", "5A", "1D"} <= found.keys() and "1A" not in found
    crossword |= {"clues": {"1A": "Mine", **found}, "our_clues": [*found]}
    path = tmp_path / "a.puz"
    assert "Formist supplied" in saved_by(ask, path, crossword=crossword).notes
    again = ask("crossword/open", data=base64.b64encode(path.read_bytes()).decode())["crossword"]
    assert (again["notes"], again["our_clues"]) == ("Enjoy", [*found])
    assert "only English" in ask("crossword/clues", crossword=FULL, language="nl")["error"]


def test_theme_entries_may_be_parted_by_commas(ask):
    reply = ask("crossword/design", text="tea time, cookies", size="7", max_words=60, limit=1)
    assert reply["theme"] == ["TEATIME", "COOKIES"]


def test_a_design_has_the_symmetry_that_the_review_asks_for(ask):
    reply = ask("crossword/design", size="9", symmetry="mirror", seed=1, limit=1)
    pattern = [[cell == "#" for cell in row] for row in reply["designs"][0]["rows"]]
    assert pattern == [row[::-1] for row in pattern] != pattern[::-1]

    def is_faulted(symmetry):
        review = ask("crossword/check", crossword={"rows": ["#.#", "..."]}, symmetry=symmetry)
        return any(finding["kind"] == "asymmetric" for finding in review["findings"])

    assert [*map(is_faulted, ["half-turn", "mirror", "none"])] == [True, False, False]
