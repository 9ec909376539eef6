"""Each setting has one owner: the person, a list or a puzzle."""

import json
import re

import httpx
import pytest
from playwright.sync_api import expect

import formist
from support.web_helpers import MINI_WORDS, SIX_WORDS, Server

pytestmark = pytest.mark.xdist_group("web-settings")


def candidates(user):
    return user.field("Candidates", "listbox").locator("option")


def test_a_ban_for_good_holds_in_an_older_puzzle_another_tab_and_another_browser(visit, saved):
    both, left = [re.compile("CAT"), re.compile("CAB")], [re.compile("CAB")]
    with Server() as server:
        user, words = visit("crossword", server.address), saved(MINI_WORDS)
        user.starts_mini(words)
        user.types(1, 1, "ca")
        tab = visit("crossword", server.address)
        expect(candidates(tab)).to_have_text(both)
        user.page.bring_to_front()
        user.starts_grid(2, 2)
        user.tab("List")
        user.field("Personal list on top", "combobox").fill("sunday")
        user.tab("Words")
        user.unfold("Rescore")
        user.field("Word to rescore").fill("cat")
        user.press("Ban for good")
        user.sees("CAT is banned in your new list sunday")
        user.shelf().last.press("Enter")
        user.cell(1, 3).focus()
        expect(candidates(user)).to_have_text(left)
        tab.page.evaluate("dispatchEvent(new Event('focus'))")
        expect(candidates(tab)).to_have_text(left)
        other = visit("crossword", server.address, locale="en-GB")
        other.starts_mini(words)
        other.types(1, 1, "ca")
        expect(candidates(other)).to_have_text(left)


def test_the_lowest_score_goes_with_its_list_and_the_paper_with_the_person(visit, saved):
    user = visit("squares")
    user.field("Paper", "combobox").select_option("letter")
    user.field("A word list", "radio").check()
    lowest, menu = user.field("Lowest score", "spinbutton"), user.field("Word list", "combobox")
    user.sets("Lowest score", 70)
    user.uploads(saved(SIX_WORDS))
    mine = menu.input_value()
    expect(lowest).to_have_value("0")
    user.sets("Lowest score", 7)
    user.press("Undo")
    expect(menu).to_have_value("english")
    expect(lowest).to_have_value("70")
    user.page.get_by_role("link", name="Crossword").press("Enter")
    user.page.reload()
    user.tab("List")
    menu.select_option(mine)
    expect(lowest).to_have_value("7")
    user.uploads(saved(MINI_WORDS))
    expect(lowest).to_have_value("0")
    menu.select_option("crossword")
    expect(lowest).to_have_value("0")
    user.tab("Files")
    expect(user.field("Paper", "combobox")).to_have_value("letter")
    stored = user.page.evaluate("() => ({...localStorage})")
    pieces = [json.loads(text) for key, text in stored.items() if key.startswith("formist.shelf.")]
    assert {piece["version"] for piece in pieces} == {3}
    assert not {"paper", "min_score", "personal"} & {x for piece in pieces for x in piece["state"]}


def test_earlier_puzzles_that_disagree_give_way_to_the_latest_and_say_so(visit):
    def piece(time, title, personal, min_score):
        state = {"title": title, "list": "crossword", "personal": personal, "min_score": min_score}
        text = json.dumps({"version": 2, "name": title, "time": time, "state": state})
        return {"name": f"formist.shelf.crossword.{title}", "value": text}

    pieces = [piece(3, "Latest", "", "0"), piece(2, "Old", "sunday", "0")]
    pieces.append(piece(1, "Oldest", "kids", "40"))
    with Server() as server:
        origin = {"origin": server.address.rstrip("/"), "localStorage": pieces}
        user = visit("crossword", server.address, storage_state={"origins": [origin]})
        user.tab("List")
        expect(user.field("Personal list on top", "combobox")).to_have_value("sunday")
        expect(user.warnings).to_have_count(0)
        user.shelf().last.press("Enter")
        user.is_warned("had its own: “Personal list on top” kids; “Lowest score” 40")
        user.sets("Lowest score", 40)
        user.is_warned("had its own: “Personal list on top” kids.")


def test_the_server_keeps_the_list_on_top_and_spares_a_later_file(personal_folder):
    with Server() as server, httpx.Client(trust_env=False) as client:
        address = f"{server.address}api/v1/personal-lists"
        before = client.get(address).json()
        formist.score_words("my-scores", -1, ["cat"])
        after = client.get(address).json()
        assert (before["on_top"], after["on_top"]) == ("", "my-scores")
        assert before["edition"] != after["edition"]
        assert client.post(f"{address}/on-top", json={"personal": ""}).json()["on_top"] == ""
        assert client.post(f"{address}/on-top", json={"personal": "x" * 51}).status_code == 400
        (file := personal_folder.with_name("editors.json")).write_text(later := '{"version": 2}')
        assert "later Formist" in client.post(f"{address}/on-top", json={"personal": "a"}).text
        assert file.read_text() == later
