"""Looking words up, and writing them into personal lists."""

from formist.web.action import Action
from formist.web.lexicons import lexicon_for
from formist.web.person import personal_lists, put_on_top
from formist.web.schema import Document, Request
from formist.web.work import Work
from formist.wordlists.personal.lists import remove_words, score_words

SHOWN_WORDS = 200


def look_up(request: Request, _: Work) -> Document:
    lexicon = lexicon_for(request)
    found = lexicon.look_up(request.pattern, regex=request.regex, anagram=request.anagram)
    return {"words": [(word, lexicon[word]) for word in found[:SHOWN_WORDS]], "count": len(found)}


def score(request: Request, _: Work) -> Document:
    return score_words(request.personal, request.score, request.words)._asdict()


def remove(request: Request, _: Work) -> Document:
    return remove_words(request.personal, request.words)._asdict()


def on_top(request: Request, _: Work) -> Document:
    put_on_top(request.personal)
    return personal_lists()


ACTIONS = {
    "lists/look-up": Action(look_up, "", "searches"),
    "personal-lists/score": Action(score, "personal score"),
    "personal-lists/on-top": Action(on_top, "personal"),
    "personal-lists/remove": Action(remove, "personal"),
}
