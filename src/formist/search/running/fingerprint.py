"""Identifies a problem, so that a checkpoint is never resumed for another one."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import fields

from formist.problem import Domain, Problem, Rules

# The fingerprint of version 1 names these fields, or they follow from those that it names.
FIRST_FIELDS = {"distinct", "required", "bag", "mirror", "wild", "max_shared_substring", "typed"}


def fingerprint(problems: Sequence[Problem]) -> str:
    """A hash that is the same for the same grid, rules, words and scores, from whatever files."""
    digest = hashlib.sha256()
    for p in problems:
        words = sorted(word for group in p.words.values() for word in group)
        rules = [p.distinct, p.required, sorted((p.bag or {}).items()), p.wild, p.seed]
        grid = [p.choices, p.slots, p.rows, p.mirror, p.max_shared_substring]
        scores = list(map(float, p.lexicon.scores(words)))
        digest.update(json.dumps([grid, rules, words, scores, *_later_parts(p)]).encode())
    return digest.hexdigest()


def _later_parts(problem: Problem) -> Iterator[object]:
    """Every other rule that is in force, the letters behind any proxies, and the slots' own lists.

    A problem that has none of these keeps the fingerprint that release 0.1 gave it.
    """
    for rule in fields(Rules):
        value = getattr(problem.rules, rule.name)
        if rule.name not in FIRST_FIELDS and value != rule.default:
            yield rule.name, value
    if problem.proxies.letters:
        yield problem.proxies.letters
    if problem.own_domains:
        digests = {domain: _digest(domain) for domain in problem.distinct_domains}
        yield [digests[domain] for domain in problem.domains]


def _digest(domain: Domain) -> str:
    scored = sorted(zip(domain.words, map(float, domain.scores)))
    return hashlib.sha256(json.dumps(scored).encode()).hexdigest()
