"""The crossword editor's candidates, bans and fills, and a puzzle of the user's own words."""

import re

import pytest
from playwright.sync_api import expect

import formist
from support.web_helpers import MARKUP, MINI_WORDS, Server

pytestmark = pytest.mark.xdist_group("web-crossword-words")
PHONE = {"viewport": {"width": 390, "height": 750}}
# In a corner, a word leads to a fill only if another has its first letter.
CORNER, CORNER_WORDS = "...\n.##\n.##\n", "zoo;90\ncat;70\ncow;60\n"


def candidates(user):
    return user.field("Candidates", "listbox").locator("option")


def opened_with(visit, saved, rows, words):
    user = visit("crossword")
    user.tab("List")
    user.uploads(saved(words))
    user.tab("Files")
    user.opens("Open a file…", saved(rows))
    user.tab("Words")
    return user


@pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True, scope="module")
def test_candidates_that_lead_to_a_fill_come_first(visit, saved):
    user = opened_with(visit, saved, CORNER, CORNER_WORDS)
    expect(candidates(user)).to_have_text(["CAT · 70 ✓", "COW · 60 ✓", "ZOO · 90 ✕ dead end"])
    user.sees("2 lead to a fill, ✕ 1 dead end")
    user.press("Use candidate")
    assert user.rows()[0] == "CAT"


def test_no_candidate_moves_under_the_pointer_or_the_keyboard(visit, saved):
    user, held = opened_with(visit, saved, CORNER, CORNER_WORDS), []
    words, unmoved = (
        user.field("Candidates", "listbox"),
        ["ZOO · 90 ✕ dead end", "CAT · 70 ✓", "COW · 60 ✓"],
    )
    user.sees("1 dead end")
    user.page.route("**/crossword/proofs", lambda route: held.append(route))

    def turns_and_proves(meanwhile):
        with user.page.expect_request("**/crossword/proofs"):
            user.cell(1, 1).press("Space")
        expect(candidates(user)).to_have_text(["ZOO · 90", "CAT · 70", "COW · 60"])
        meanwhile()
        held.pop().continue_()
        expect(candidates(user)).to_have_text(unmoved)

    turns_and_proves(words.hover)
    user.page.mouse.move(0, 0)
    expect(candidates(user).first).to_have_text("CAT · 70 ✓")
    turns_and_proves(lambda: words.press("ArrowDown") or words.press("ArrowDown"))
    user.cell(1, 1).focus()
    expect(candidates(user).first).to_have_text("CAT · 70 ✓")
    expect(words).to_have_value("COW")  # The choice moves with its word.
    with user.page.expect_request("**/crossword/proofs"):
        user.keys.press("Space")
    with user.page.expect_event("requestfailed", lambda request: "proofs" in request.url):
        user.keys.press("c")


def test_candidates_keep_the_rules_and_only_a_true_cause_is_blamed(visit, saved):
    user = opened_with(visit, saved, "....\n####\nCAT#\n", "cats\nscat\nhens\n")
    expect(candidates(user)).to_have_text([re.compile("HENS"), re.compile("SCAT")])
    user.tab("Grid")
    user.sets("Most letters in common", 2)
    user.tab("Words")
    expect(candidates(user)).to_have_text([re.compile("HENS")])
    user.tab("Files")
    user.opens("Open a file…", saved("H...\n.###\n.###\n.###\n"))
    user.press("Fill")
    expect(user.status).to_contain_text(re.compile(r"no fill .* cannot be filled together\.$"))


def test_try_another_never_repeats_itself(visit, saved):
    user, seen = opened_with(visit, saved, "C..\n", "cat;90\ncab\ncow\n"), []
    for button in "Fill", "Try another", "Try another":
        user.press(button)
        user.sees("Filled")
        seen += user.rows()
    assert sorted(seen) == ["CAB", "CAT", "COW"]
    user.press("Try another")
    user.sees("There is no other fill")


def test_polish_and_check_give_one_mean(visit, saved):
    user = opened_with(visit, saved, "ZZZ\n###\n...\n", "cat;90\ncab;70\n")
    user.press("Polish")
    user.sees("mean 90.0")
    user.tab("Check")
    user.sees("The mean score is 90.0")


def test_a_ban_holds_for_one_puzzle_or_for_good(visit, saved):
    words = saved(MINI_WORDS)
    with Server() as server:
        user = visit("crossword", server.address)
        user.starts_mini(words)
        user.types(1, 1, "ca")
        expect(candidates(user)).to_have_count(2)
        user.press("Ban candidate")
        expect(candidates(user)).to_have_text([re.compile("CAB")])
        user.starts_grid(3, 3)
        user.types(1, 1, "ca")
        expect(candidates(user)).to_have_count(2)
        user.unfold("Rescore")
        user.field("Word to rescore").fill("cab")
        user.press("Ban for good")
        user.sees("CAB is banned")
        user.shelf().last.press("Enter")  # This puzzle is older than the ban.
        user.starts_grid(3, 3)
        user.types(1, 1, "ca")
        expect(candidates(user)).to_have_text([re.compile("CAT")])

        tab = visit("crossword", server.address)
        tab.types(2, 1, "o")
        names = tab.shelf().evaluate_all("buttons => buttons.map((x) => x.firstChild.data)")
        assert len(set(names)) == len(names) == 4 and "copy" in names[0]
        elsewhere = visit("crossword", server.address, locale="en-GB")  # It shares no storage.
        elsewhere.starts_mini(words)
        elsewhere.types(1, 1, "ca")
        expect(candidates(elsewhere)).to_have_text([re.compile("CAT")])


def test_dutch_ij_fills_one_cell(visit, saved):
    user = opened_with(visit, saved, "...\n###\n...\n", "rijk\nijs\nmijn\n")
    user.tab("List")
    user.field("Language", "combobox").select_option("nl")
    user.tab("Words")
    user.types(1, 1, "rij")
    expect(candidates(user)).to_have_text([re.compile("RĲK")])
    user.types(3, 1, "vrij")
    assert user.rows() == ["RĲ.", "###", "VRĲ"]


@pytest.mark.parametrize(
    ("browser", "window"),
    [("chromium", PHONE), ("firefox", {})],
    indirect=["browser"],
    ids=["phone", "firefox"],
    scope="module",
)
def test_my_words_become_a_puzzle_to_play(visit, window):
    user = visit("crossword", **window)
    user.press("Start from my words…")
    user.field("Your words").fill(f"Word,Clue\ncat,{MARKUP} pet\nMilky Way,Our galaxy")
    expect(user.editor.get_by_role("group", name="Read as")).to_contain_text("Our galaxy")
    user.field("Size").fill("5")
    user.press("Design grids")
    user.sees("The grid has 1 of your 2 words")
    expect(user.status).to_be_in_viewport()
    expect(user.cell(1, 1)).to_be_in_viewport()
    user.sees(re.compile(r"1 word of yours left out\s*Milky Way"))
    assert user.marked("suggested").count() == sum(map(str.isalpha, "".join(user.rows()))) - 3
    user.tab("Clues")
    expect(user.editor.locator(".clues > :not(.ours) input")).to_have_value(f"{MARKUP} pet")
    user.press("Try it")
    expect(user.page.frame_locator("dialog iframe").locator("body")).to_contain_text(
        f"{MARKUP} pet"
    )
    page = user.downloads("Download the page").read_text("utf-8")
    user.page.get_by_role("dialog").get_by_role("button", name="Close").press("Enter")
    user.tab("Files")
    assert user.downloads("Page to play").read_text("utf-8") == page
    assert (
        "Formist supplied all the clues but" in formist.load_puzzle(user.downloads(".ipuz")).notes
    )
