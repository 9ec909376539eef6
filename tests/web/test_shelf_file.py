"""The shelves as one file: nothing is lost, nothing is doubled, and a bad file changes nothing."""

import json
import re

import pytest
from playwright.sync_api import expect

from support.paths import STORED
from support.web_helpers import MARKUP, SIX_WORDS, Server

pytestmark = pytest.mark.xdist_group("web-shelf-file")
EMPTY = {"format": "formist-shelf", "version": 1, "work": [], "lists": [], "settings": {}}


def piece(editor="wordfind", id="a", time=1, **state):
    stored = {"version": 3, "name": state.get("title", "Mine"), "time": time, "state": state}
    return {"editor": editor, "id": id, "text": json.dumps(stored)}


def imports(user, path, said):
    user.chooses("Import…", path)
    expect(user.page.get_by_role("dialog").get_by_role("status")).to_contain_text(said)


def entries(user):
    return user.page.locator("dialog li > button:first-child")


def storage(user):
    return user.page.evaluate("() => ({...localStorage})")


@pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True, scope="module")
def test_work_lists_and_settings_move_to_another_browser(visit, saved):
    first = visit("wordfind")
    first.field("Title").fill(MARKUP)
    first.page.get_by_role("link", name="Squares").press("Enter")
    first.field("A word list", "radio").check()
    first.field("Size", "combobox").select_option("4")
    first.uploads(saved(SIX_WORDS))
    first.sets("Lowest score", 7)
    first.sees("Finished. 2 squares")
    first.shelf()
    file = first.downloads("Export all")
    imports(first, file, "is here already")
    with Server() as server:  # This has never seen the list, and its address has its own storage.
        user = visit("squares", server.address)
        user.shelf()
        imports(user, file, "Imported 2 pieces of work and 1 uploaded list")
        entries(user).press("Enter")
        expect(user.field("Lowest score", "spinbutton")).to_have_value("7")
        user.types(1, 1, "b")
        user.sees("Finished. 1 square")
        user.shelf()
        imports(user, file, "Imported 1 piece of work, each to its editor. 1 other was here")
        imports(user, file, "is here already")
        expect(entries(user)).to_have_text([re.compile(r"symmetric B"), re.compile(r"symmetric\d")])
        expect(visit("wordfind", server.address).field("Title")).to_have_value(MARKUP)


@pytest.mark.parametrize(("release", "pieces", "lists"), [("0.1", 4, 2), ("0.2", 7, 2)])
def test_a_release_s_work_is_all_exported_and_never_doubled(visit, release, pieces, lists):
    stored = json.loads((STORED / f"release-{release}/browser-storage.json").read_text("utf-8"))
    with Server() as server:
        origins = [{"origin": server.address.rstrip("/"), **stored}]
        user = visit("squares", server.address, storage_state={"origins": origins})
        user.shelf()
        contents = json.loads((file := user.downloads("Export all")).read_bytes())
        assert (len(contents["work"]), len(contents["lists"])) == (pieces, lists)
        user.keys.press("Escape")
        user.press("Search")  # This saves it anew, in today's format.
        user.sees("Finished")
        user.shelf()
        imports(user, file, "is here already")


def test_a_bad_file_gets_a_clear_error_and_changes_nothing(visit, tmp_path):
    user, path = visit("wordfind"), tmp_path / "shelf.json"
    user.field("Title").fill("Mine")
    user.shelf()
    before, upload = storage(user), {"id": "a" * 64, "name": "a.txt", "data": "Y2F0"}
    for contents, cause in [
        (json.dumps(EMPTY)[:-9], "is not a file that “Export all” made"),
        (EMPTY | {"version": 2}, "from a later Formist"),
        (EMPTY | {"work": [piece(), piece(editor="../setting")]}, "has damaged work"),
        (EMPTY | {"lists": 7}, "is damaged"),
        (EMPTY | {"work": [piece()], "lists": [upload | {"id": "english"}]}, "damaged word list"),
        (EMPTY | {"settings": {"paper": {}}}, "damaged settings"),
        (EMPTY | {"work": [piece()] * 10_001}, "limit of 10,000 items"),
        (EMPTY | {"work": [piece(), piece(id="b", words="x" * 6_000_000)]}, "no room"),
    ]:
        path.write_text(contents if isinstance(contents, str) else json.dumps(contents))
        imports(user, path, cause)
        assert storage(user) == before


def test_an_import_replaces_no_list_and_opens_no_damaged_work(visit, saved, tmp_path):
    user, path = visit("squares"), tmp_path / "shelf.json"
    user.field("A word list", "radio").check()
    user.uploads(saved(SIX_WORDS))
    menu = user.field("Word list", "combobox")
    rival = {"id": "a" * 64, "name": MARKUP, "data": "Y2F0", "formerly": [menu.input_value()]}
    work = [piece("squares", time=1e99, words=7), {"editor": "squares", "id": "b", "text": "{"}]
    work.append(piece("crossword", time=9e12, cells=[["."] * 300] * 300))
    path.write_text(json.dumps(EMPTY | {"work": work, "lists": [rival]}))
    user.shelf()
    imports(user, path, "1 piece is damaged")
    entries(user).filter(has_text="Mine").press("Enter")
    user.is_warned("Some work cannot be opened")
    user.field("Size", "combobox").select_option("3")
    expect(user.warnings.filter(has_text="cannot be opened")).to_have_count(0)
    user.page.reload()
    expect(menu.locator("option")).to_have_count(6)
    expect(menu).to_have_value(rival["formerly"][0])
    visit("crossword").is_warned("Some work cannot be opened")


def test_copies_have_names_of_their_own_that_stay(visit):
    first = visit("wordfind")
    first.field("Title").fill("Week 1")
    second = visit("wordfind")
    second.field("Words").fill("cat")
    first.field("Words").fill("dog")
    names = [re.compile(r"^Week 1\d.*open now"), re.compile("^Week 1, copy 2")]
    expect(first.shelf()).to_have_text(names)
