"""Makes an entry's clues from the definition and the synonyms of its commonest sense."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from clue_rules import LONGEST, edits, fault, is_unpleasant, resembles, roots, words_in
from dictionary_sources import Entry, letters_of, words_of
from gloss_grammar import FORMS_OF_BE, PLURAL, Grammar, definition
from wordnet_files import Sense

from formist.wordlists.english.entries import current_entries

CLEAN, WELL_ATTESTED = 50, 55
FEWEST_TAGS, LEAST_SHARE = 2, 0.3  # A sense is the usual one if the corpus has it so often.
SHORT = 48  # A longer definition loses its asides.
FAMILIAR_SYNONYM, KNOWN_WORD = 3.2, 2.3  # These are Zipf values.
PEOPLE = "18"
INSTANCE, TOPIC, REGION, USAGE = "@i", ";c", ";r", ";u"
ORDER = ("noun", "adj", "verb", "adv")
# Such a definition is about the word itself, is for specialists, or has gone out of date.
METALANGUAGE = re.compile(
    r"^(used|denoting|a word|a term|term|see|of or|of the|comparative|superlative|past|plural|"
    r"having to do)\b|, (as )?of |\b(term|terms|genus|genera|family [A-Z]|order [A-Z]|slang|"
    r"informal|archaic|obsolete|"
    r"abbreviation|specified|trade name|trademark|former|formerly|now)\b"
)


class Reading(NamedTuple):
    """A way to take an entry: as a sense itself, or in one of its inflected forms."""

    sense: Sense
    form: str = ""


class ClueMaker:
    def __init__(
        self,
        senses: list[Sense],
        labels: Iterable[Entry],
        grammar: Grammar,
        english: dict[str, int],
        zipf: dict[str, float],
    ) -> None:
        self._grammar, self._english, self._zipf = grammar, english, zipf
        self._labels: dict[str, set[str]] = defaultdict(set)
        for label in labels:
            if label.score >= CLEAN:
                self._labels[letters_of(label.spelling)].add(label.spelling)
        self._readings: dict[str, list[Reading]] = defaultdict(list)
        for sense in senses:
            for spelling, form in [(sense.spelling, ""), *self._inflections(sense)]:
                self._readings[letters_of(spelling)].append(Reading(sense, form))

    def _inflections(self, sense: Sense) -> Iterator[tuple[str, str]]:
        words, seen = words_of(sense.spelling), {sense.spelling}
        if not sense.spelling.islower():
            return
        for form in {"noun": [PLURAL], "verb": FORMS_OF_BE}.get(sense.part_of_speech, ()):
            if (spelling := self._inflected(words, form)) and spelling not in seen:
                seen.add(spelling)
                yield spelling, form

    def _inflected(self, words: list[str], form: str) -> str:
        """A noun changes its last word, and a verb its first."""
        if form == PLURAL and "of" not in words:
            words = [*words[:-1], self._grammar.plural(words[-1])]
        elif form:
            is_verb = form != PLURAL and self._grammar.share(words[0], "verb")
            words = [self._grammar.verb_form(words[0], form) if is_verb else "", *words[1:]]
        return "_".join(words) if all(words) else ""

    def clues(self, word: str, score: int) -> list[str]:
        """The best first. `word` is in small letters."""
        if word in edits()["omit"]:
            return []
        for reading in self._commonest(word):
            sense = reading.sense
            if self._is_distasteful(sense):
                return []
            answer, kin = word.upper(), {*map(str.upper, sense.relatives)}
            made = (
                clue[0].upper() + clue[1:]
                for clue in self._drafts(word, score, reading)
                if clue and self._is_plain(clue) and not resembles(answer, clue)
                if not any(kin & roots(x) for x in words_in(clue))
            )
            if clues := [clue for clue in dict.fromkeys(made) if not fault(answer, clue)]:
                return clues[:2]
        return []

    def _commonest(self, word: str) -> list[Reading]:
        """Its commonest reading, and any that are used nearly as often. It may be unknown."""
        readings = sorted(
            (x for x in self._readings.get(word, ()) if self._is_meant(word, x)), key=self._rarity
        )
        if not readings:
            return []
        first, total = readings[0].sense, sum(x.sense.tags for x in readings)
        if first.tags >= FEWEST_TAGS:
            least = max(FEWEST_TAGS, first.tags * 0.7, total * LEAST_SHARE)
            return [x for x in readings[:2] if x.sense.tags >= least]
        # WordNet orders the senses that its corpus lacks by chance.
        rivals = [x for x in readings[1:] if x.sense.part_of_speech == first.part_of_speech]
        is_clear = len(readings) <= 3 and (not rivals or (first.tags == total == len(rivals)))
        return readings[:1] if is_clear else []

    def _rarity(self, reading: Reading) -> tuple[object, ...]:
        sense = reading.sense
        is_special = bool(sense.pointers & {TOPIC, REGION, INSTANCE})
        share = self._grammar.share(sense.spelling, sense.part_of_speech)
        order = ORDER.index(sense.part_of_speech)
        return -sense.tags, is_special, sense.rank, bool(reading.form), -share, order, sense.synset

    def _is_meant(self, word: str, reading: Reading) -> bool:
        """Whether the list has the entry for this spelling, and not for another of its letters."""
        spelling = reading.sense.spelling
        listing = current_entries().listing(word.upper())
        if not listing:
            return False
        is_compound = len(word) >= 8 and reading.sense.part_of_speech == "noun"
        if len(words_of(spelling)) != max(1, len(listing.words)) and not is_compound:
            return False
        is_everyday = self._english.get(word, 0) >= CLEAN
        if listing.words or not (labels := self._labels.get(word)):
            if word in self._english and not is_everyday and listing.score >= CLEAN:
                # A rare word that scores well may owe that to a name.
                return len(word) > 5 and spelling.islower()
            return spelling.islower() or not is_everyday
        if is_everyday:
            return spelling.islower()
        return any(_case_of(label) == _case_of(spelling) for label in labels)

    def _is_distasteful(self, sense: Sense) -> bool:
        words = words_in(" ".join([sense.gloss.partition('"')[0], sense.spelling]))
        avoided = edits()["avoid"]
        return sense.is_offensive or any(is_unpleasant(x) or x.lower() in avoided for x in words)

    def _is_plain(self, clue: str) -> bool:
        """Whether most solvers know each of its words."""
        words = [word.lower() for word in words_in(clue)]
        return all(self._zipf.get(x, 0) >= KNOWN_WORD and x not in edits()["avoid"] for x in words)

    def _drafts(self, word: str, score: int, reading: Reading) -> list[str]:
        sense, form = reading
        if INSTANCE in sense.pointers and sense.topic == PEOPLE:
            return [*self._people(word, sense)]
        mark = self._mark(word, sense)
        if mark is None or (INSTANCE in sense.pointers and score < CLEAN):
            return []
        defined = self._definition(sense)
        defined = defined and re.sub(r"^(an?|the) (?=\S+ )", "", self._agreeing(defined, reading))
        synonyms = [self._inflected(words_of(x), form) for x in self._synonyms(sense)]
        synonyms = [text.replace("_", " ") for text in synonyms if text]
        if not form and self._is_inflected(word, sense):
            synonyms = []
        return [text + mark for text in [defined, *synonyms] if text]

    def _definition(self, sense: Sense) -> str:
        whole = definition(sense.gloss)
        if sense.part_of_speech == "verb":
            whole = whole.removeprefix("to ")
        if not whole or METALANGUAGE.search(whole):
            return ""
        text = (len(whole) > SHORT and self._grammar.without_aside(whole)) or whole
        text = re.sub(r",? (?:al)?though$", "", text)
        if len(text) > LONGEST and sense.part_of_speech == "noun":
            return self._grammar.without_clauses(text, LONGEST)
        return text

    def _agreeing(self, text: str, reading: Reading) -> str:
        sense, form = reading
        if form == PLURAL:
            return self._grammar.as_plural(text)
        if form:
            return self._grammar.as_verb(text, form)
        if sense.part_of_speech == "noun" and INSTANCE not in sense.pointers:
            is_plural = self._grammar.is_plural(words_of(sense.spelling)[-1])
            if is_plural != self._grammar.has_plural_head(text):
                return ""
        return text

    def _is_inflected(self, word: str, sense: Sense) -> bool:
        return sense.part_of_speech == "noun" and word.endswith("s") and word[-2:] != "ss"

    def _synonyms(self, sense: Sense) -> list[str]:
        """Those that people know, and know in this sense."""
        fitting = (
            other
            for other in sense.synonyms
            if "_" not in other or sense.part_of_speech != "noun"
            if other.islower() and "-" not in other and not self._is_inflected(other, sense)
            if self._fame(other) >= FAMILIAR_SYNONYM
            if self._main_synsets(other) == [sense.synset]
        )
        return sorted(fitting, key=lambda other: (-self._fame(other), other))

    def _fame(self, spelling: str) -> float:
        """A phrase has no Zipf value, so its score in the list stands in."""
        if "_" not in spelling:
            return self._zipf.get(spelling, 0) if len(spelling) > 2 else 0
        score = current_entries().score_of(letters_of(spelling).upper())
        return FAMILIAR_SYNONYM * (score >= WELL_ATTESTED)

    def _main_synsets(self, spelling: str) -> list[str]:
        return [reading.sense.synset for reading in self._commonest(letters_of(spelling))]

    def _mark(self, word: str, sense: Sense) -> str | None:
        """What follows the clue of an abbreviation. None means that it is hard to tell."""
        spelling = sense.spelling
        longer = [x for x in sense.synonyms if len(x) > len(word) + 2]
        is_clipped = any(x.lower().startswith(word) and x.isalpha() for x in longer)
        if "_" not in spelling and ("." in spelling or spelling.isupper()):
            return ": Abbr." if len(word) > 2 else None
        if len(words_of(spelling)) > 1:
            return ""
        if word not in self._english:
            # A label for an untagged name is as often for a brand: NISSAN is no month.
            is_other = word in self._labels and not (sense.tags or INSTANCE in sense.pointers)
            is_name = spelling.istitle() and not (is_clipped or is_other) and len(word) > 3
            return "" if is_name or (spelling.islower() and len(word) > 5) else None
        if is_clipped and self._english[word] < WELL_ATTESTED and len(word) <= 4:
            return ", for short"
        return "" if re.search("[aeiouy]", word) else None

    def _people(self, word: str, sense: Sense) -> Iterator[str]:
        """WordNet has thousands whom few would know, so a label must vouch for the full name."""
        what = re.split(
            r" (?:who|whose|noted|remembered|known|born|best)\b", definition(sense.gloss)
        )[0]
        for name in [sense.spelling, *sense.synonyms]:
            first, _, last = name.partition("_")
            is_surname = letters_of(last) == word and "_" not in last and first.isalpha()
            if is_surname and letters_of(name) in self._labels and 0 < len(what.split()) < 5:
                yield f"{what} {first} ___"
        if word in self._labels and "_" in sense.spelling:
            whole = definition(sense.gloss)
            if len(whole.split()) > len(what.split()):
                yield whole


def _case_of(spelling: str) -> tuple[bool, bool]:
    return spelling.islower(), spelling.isupper()
