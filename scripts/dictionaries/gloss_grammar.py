"""Cuts a WordNet definition down to a clue, and inflects it. In doubt, each function gives ""."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from inflection import Inflector
from wheel_files import Paradigms
from wordnet_files import Sense

PLURAL, PRESENT, PAST, PARTICIPLE, GERUND = "plural", "present", "past", "participle", "gerund"
FORMS_OF_BE = {PRESENT: "is", PAST: "was", PARTICIPLE: "been", GERUND: "being"}
JOINERS = ("or", "and", ",")
# The head of a noun phrase comes before the first of these.
AFTER_HEAD = frozenset(
    "about above across against along among around as at behind below between by during for from "  # noqa: SIM905
    "in inside into near of off on outside over through to under upon with within without "
    "that which who whose where when".split()
)
UNFINISHED = {"a", "are", "be", "but", "is", "more", "most", "not", "only", "or", "so", "very"}
RELATIVES = ("that", "which", "who")
# These would have to change with the head's number.
SINGULAR_WORDS = frozenset("is has was does it its itself his her he she him himself one".split())  # noqa: SIM905
ASIDE = re.compile(
    r",? (?:especially|usually|often|typically|sometimes|chiefly|originally|such as|"
    r"as (?:by|in|of|for|with|from|if|when|on)|or as if|e\.g\.)\b.*"
)
CLAUSE = re.compile(r",? (?:having|used|and (?:having|used|is|has)) ")
MOST_RARITY = 1.3  # A plural that is this much rarer than its noun, in Zipf units, is unnatural.


def definition(gloss: str) -> str:
    """The first definition, without its remarks in brackets."""
    text = re.sub(r"\s*\([^()]*\)", "", gloss.partition('"')[0]).partition(";")[0]
    text = text.strip(" :,").replace("United States", "U.S.")
    return "" if re.search(r"[()`:\[\]]|--|\b(etc|i\.e)\b", text) else text


class Grammar:
    def __init__(
        self,
        senses: Iterable[Sense],
        paradigms: Paradigms,
        english: dict[str, int],
        zipf: dict[str, float],
    ) -> None:
        self._paradigms, self._zipf = paradigms, zipf
        self._inflector = Inflector(paradigms, english)
        self._english = english
        self._uses: dict[str, Counter[str]] = defaultdict(Counter)
        for sense in senses:
            self._uses[sense.spelling][sense.part_of_speech] += 1 + 2 * sense.tags
        self._bases = {
            form: verb
            for verb in self._uses
            if self.share(verb, "verb") and verb.isalpha()
            for form in [self.verb_form(verb, PRESENT)]
        } | {"is": "are"}
        self._participles = {
            self.verb_form(verb, form) for verb in self._bases.values() for form in FORMS_OF_BE
        } - self._bases.keys()

    def share(self, word: str, part_of_speech: str) -> float:
        """How many of the word's uses are as this part of speech."""
        uses = self._uses.get(word)
        return uses[part_of_speech] / uses.total() if uses else 0

    def is_plural(self, word: str) -> bool:
        singulars = (word[:-1], word[:-2], word[:-3] + "y")
        return word in ("people", "men", "women", "children", "teeth", "feet") or any(
            self.share(x, "noun") and self._inflector.plural(x) == word != x for x in singulars
        )

    def plural(self, noun: str) -> str:
        """The plural of a noun, if people use it."""
        plural = self._inflector.plural(noun)
        rarity = self._zipf.get(noun, 0) - self._zipf.get(plural, 0)
        is_natural = plural != noun and plural in self._english and rarity < MOST_RARITY
        return plural if is_natural and self.share(noun, "noun") else ""

    def verb_form(self, verb: str, form: str) -> str:
        if verb == "be":
            return FORMS_OF_BE[form]
        forms = self._inflector.verb_forms(verb)
        pasts = [x for x in forms if not re.search("(?<=..)ing$|[^s]s$|sses$", x) or x == verb]
        if form == PRESENT:
            fitting = [x for x in forms if x.endswith("s") and x not in pasts]
        elif form == GERUND:
            fitting = [x for x in forms if x.endswith("ing") and x != verb]
        else:
            fitting = pasts[:1] if form == PAST else pasts[-1:]
        return fitting[0] if fitting else ""

    def without_aside(self, text: str) -> str:
        """A definition without what follows `especially` and the like."""
        return self._whole(ASIDE.sub("", text), 4)

    def without_clauses(self, text: str, longest: int) -> str:
        """A noun's definition without as few of its last clauses as make it short enough."""
        starts = (text[: found.start()] for found in CLAUSE.finditer(text, 0, longest + 12))
        whole = (self._whole(start, 7) for start in starts if len(start) <= longest)
        return max(whole, key=len, default="")

    def _whole(self, start: str, fewest: int) -> str:
        """The start of a definition, if it has enough words and seems to stand alone."""
        words = start.split()
        last = words[-1] if words else ""
        is_noun = self.share(last, "noun") > 0.5 or self.is_plural(last)
        is_whole = is_noun or last in ("something", "someone") or self.share(last, "adv") > 0.5
        is_whole = is_whole and last not in AFTER_HEAD | UNFINISHED
        is_whole = is_whole and "with" not in words[-3:]  # `with the rim usually bent` goes on.
        return " ".join(words) if len(words) >= fewest and is_whole else ""

    def head(self, words: list[str]) -> int:
        """Where the head of a noun phrase is."""
        for at, word in enumerate(words[1:], 1):
            after_noun = self.share(words[at - 1], "noun") > 0.5 or self.is_plural(words[at - 1])
            is_participle = word in self._participles and self.share(word, "noun") < 0.5
            is_adverb = self.share(word, "adv") > 0.5
            if word in AFTER_HEAD or (after_noun and (is_participle or is_adverb)):
                return at - 1
        return len(words) - 1

    def has_plural_head(self, text: str) -> bool:
        words = text.split()
        return self.is_plural(words[self.head(words)])

    def as_plural(self, text: str) -> str:
        """`bells that warn` for `a bell that warns`."""
        text = re.sub(r"^(someone|somebody|one) who", "a person who", text)
        text = re.sub(r"^(something|anything) that", "a thing that", text)
        if found := re.fullmatch(r"any of (?:various|several|numerous|many) (.+)", text):
            return found[1] if self.has_plural_head(found[1]) else ""
        if not (found := re.fullmatch(r"(?:an?|the(?= act of)) ([^,]+)", text)):
            return ""
        words = found[1].split()
        head = self.head(words)
        before, after = words[:head], words[head + 1 :]
        if self.share(words[head], "noun") < 0.3 or {"a", "an", "the", "single"} & {*before}:
            return ""
        if "or" in before or "and" in before:
            at = before.index("or" if "or" in before else "and")
            if self.share(before[at - 1], "adj") < 0.6:
                if before[at:] != ["or"] or self.share(before[at - 1], "noun") < 0.6:
                    return ""
                before[at - 1] = self.plural(before[at - 1])
        elif any(self.share(word, "noun") > 0.5 for word in before[:-1]):
            return ""  # The head is more likely there, with something unforeseen after it.
        words = [*before, self.plural(words[head]), *self._agreeing(after)]
        return " ".join(words) if all(words) else ""

    def _agreeing(self, words: list[str]) -> list[str]:
        """What follows a head that has become plural. A word that cannot agree becomes ""."""
        words = words.copy()
        done = 0
        if words[1:] and words[0] in RELATIVES:
            done = 2 + (self.share(words[1], "adv") > 0.5 and len(words) > 2)
            verb = words[done - 1]
            is_fixed = verb in ("can", "may", "must", "you")
            words[done - 1] = verb if is_fixed else self._bases.get(verb, "")
            if words[done + 1 :] and words[done] in JOINERS and words[done + 1] in self._bases:
                words[done + 1] = self._bases[words[done + 1]]
                done += 2
        rest = words[done:]
        if SINGULAR_WORDS & {*rest} or {*RELATIVES} & {*rest}:
            return [""]
        for word, following in pairwise(rest):
            is_verb = done and following in self._bases
            if word in ("or", "and", "but") and (is_verb or following in ("a", "an")):
                return [""]
        return words

    def as_verb(self, text: str, form: str) -> str:
        """`cuts or chops wood` for `cut or chop wood`."""
        words = text.replace(",", " ,").split()
        at = int(self.share(words[0], "adv") > 0.5 and words[0].endswith("ly") and len(words) > 1)
        while True:
            if not self.share(words[at], "verb") or not words[at].isalpha():
                return ""
            words[at] = self.verb_form(words[at], form)
            skip = 2 if words[at + 1 : at + 3] in ([",", "or"], [",", "and"]) else 1
            if not (words[at + skip + 1 :] and words[at + 1] in JOINERS):
                break
            at += skip + 1
        for index in range(at + 1, len(words) - 1):
            # A later verb may belong with the first one, or after a `to`.
            following = words[index + 1]
            is_verb = self.share(following, "verb") > 0.15 or following == "to"
            if words[index] in (*JOINERS, "but") and is_verb and "to" not in words[at:index][-2:]:
                return ""
        if form in (PAST, PARTICIPLE) and {"is", "are", "has", "can", "will"} & {*words}:
            return ""
        return " ".join(words).replace(" ,", ",") if all(words) else ""
