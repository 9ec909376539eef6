"""Seeded random shapes and odd problems, with their solutions found by trying everything.

Nothing of the product is used to find a solution.
"""

from collections import Counter
from itertools import combinations, product

from formist.problem import Domain, Layout, Problem, Rules
from support import brute


def random_slots(rng, most=12):
    """Slots over few cells, so that they share several cells and pass some twice."""
    count = rng.randint(1, most)
    cells = range(rng.randint(2, 9))
    lengths = rng.choice([(2, 3), (3,), (3, 4), (4,), (1, 2, 3, 4, 5)])
    slots = []
    for _ in range(count):
        length = rng.choice(lengths)
        if length <= len(cells) and rng.random() < 0.75:
            slot = rng.sample(cells, length)
        else:
            slot = rng.choices(cells, k=length)
        if rng.random() < 0.15 and len({c for s in slots for c in s}) < len(cells) + 2:
            slot[rng.randrange(length)] = f"own{len(slots)}"
        slots.append(tuple(slot))
    return slots


def random_words(rng, alphabet, slots, planted):
    """A scored list that fits the slots, and holds the words of the planted solutions."""
    share = rng.choice([0.1, 0.4, 0.7, 0.95])
    pools = (brute.every_string(alphabet, length) for length in sorted(set(map(len, slots))))
    words = [word for pool in pools for word in pool if rng.random() < share]
    words += ["".join(letters[cell] for cell in slot) for letters in planted for slot in slots]
    rng.shuffle(words)
    values = rng.choice([[50], [10, 50, 90], [0, 0.25, 7]])
    return {word: rng.choice(values) for word in words}


def random_shape(rng):
    """Returns the slots, each slot's own list or None, the shared list, and the fixed cells."""
    slots = random_slots(rng)
    cells = list(dict.fromkeys(cell for slot in slots for cell in slot))
    alphabet = rng.choice(["ABC", "AÉЖ", "ABCD" if len(cells) < 7 else "ABC", "AB"])
    alphabet = alphabet[:2] if len(cells) > 9 else alphabet
    planted = [{cell: rng.choice(alphabet) for cell in cells} for _ in range(rng.randint(1, 4))]
    lists = [None, *(random_words(rng, alphabet, slots, planted) for _ in range(rng.randint(0, 3)))]
    fixed = {
        cell: "".join(sorted({planted[0][cell], *rng.sample(alphabet, rng.randint(0, 1))}))
        for cell in rng.sample(cells, rng.randint(0, min(2, len(cells))))
    }
    own = [rng.choice(lists) for _ in slots]
    return slots, own, random_words(rng, alphabet, slots, planted), fixed


def fillings(slots, lists, choices):
    """Each way to give the cells letters so that every slot spells a word of its list."""
    cells = list(dict.fromkeys(cell for slot in slots for cell in slot))
    alphabet = sorted({letter for words in lists for word in words for letter in word})
    found = [{}]
    for index, cell in enumerate(cells):
        known = set(cells[: index + 1])
        due = [pair for pair in zip(slots, lists) if cell in pair[0] and known >= set(pair[0])]
        grown = (old | {cell: x} for old, x in product(found, choices.get(cell, alphabet)))
        found = [new for new in grown if all(spelled(s, new) in words for s, words in due)]
    return found


def spelled(slot, letters):
    return "".join(letters[cell] for cell in slot)


def shape_solutions(slots, lists, fixed, allow_repeats):
    found = (tuple(spelled(slot, x) for slot in slots) for x in fillings(slots, lists, fixed))
    return sorted(words for words in found if allow_repeats or len(set(words)) == len(words))


def random_fields(rng):
    """The arguments of a `Problem` with any layout and any rules, however ill-matched."""
    named = random_slots(rng, most=6)
    mirror = None
    numbers = {name: n for n, name in enumerate(dict.fromkeys(c for s in named for c in s))}
    slots, cells = [tuple(map(numbers.get, slot)) for slot in named], range(len(numbers))
    across = rng.randint(0, len(slots))
    down = rng.randint(0, len(slots) - across)
    if rng.random() < 0.4:
        mirror, unpaired = list(cells), rng.sample(cells, len(cells))
        for first, second in zip(unpaired[rng.randint(0, 1) :: 2], unpaired[2::2] + unpaired[:1]):
            if mirror[first] == first and mirror[second] == second:
                mirror[first], mirror[second] = second, first
        if rng.random() < 0.6:
            across = down = len(slots)
            slots += [tuple(mirror[cell] for cell in slot) for slot in slots]
    wild = rng.randrange(len(cells)) if mirror is None and rng.random() < 0.3 else 0
    shown = range(len(cells) - wild)
    alphabet = rng.choice(["AB", "^]-", "abc"]) if len(cells) < 8 else "AB"
    planted = [{cell: rng.choice(alphabet) for cell in cells} for _ in range(3)]
    scores = random_words(rng, alphabet, slots, planted)
    printed = list(shown) if rng.random() < 0.6 else rng.choices(shown, k=len(shown) + 1)
    bag = Counter(planted[0][cell] for cell in printed) + Counter(rng.choice(["", "", "", "A"]))
    even = rng.random() < 0.6
    return {
        "kind": rng.choice(["symmetric squares", "crosswords", "forms", "anything"]),
        "choices": tuple(
            alphabet if even else "".join(rng.choices(alphabet + "Z", k=6)) for _ in cells
        ),
        "slots": tuple(slots),
        "across": across,
        "down": down,
        "rows": ((*printed, "#"),),
        "words": {
            length: [word for word in scores if len(word) == length] * rng.choice([1, 1, 2])
            for length in range(1, 7)
        },
        "lexicon": scores,
        "distinct": rng.random() < 0.4,
        "required": tuple(
            spelled(rng.choice(slots), planted[0]) for _ in range(rng.choice([0, 0, 1, 2]))
        ),
        "bag": bag if rng.random() < 0.25 else None,
        "mirror": mirror and tuple(mirror),
        "wild": wild,
        "max_shared_substring": rng.choice([None, None, None, 2, 3]),
        "typed": frozenset(rng.sample(slots, rng.randint(0, min(2, len(slots))) * (not even))),
        "seed": rng.choice([None, 3]),
    }


def problem_solutions(
    find=fillings, *, choices, slots, across, down, rows, words, wild, mirror, **rules
):
    """The letters of each solution, sorted."""
    size, limit = len(choices) - wild, rules["max_shared_substring"] or 99

    def keeps_the_rules(letters):
        used = [spelled(slot, letters) for slot in slots]
        lines = used[: across + down]
        printed = Counter(letters[part] for row in rows for part in row if part != "#")
        return (
            (not rules["distinct"] or len(set(used)) == len(used))
            and set(rules["required"]) <= set(lines)
            and rules["bag"] in (None, printed)
            and not any(
                a[i : i + limit + 1] in b
                for (first, a), (second, b) in combinations(zip(slots, used), 2)
                for i in range(len(a) - limit)
                if not {first, second} <= rules["typed"]
            )
        )

    lists = [set(words[len(slot)]) for slot in slots]
    every = find(slots, lists, {cell: sorted(set(x)) for cell, x in enumerate(choices)})
    found = {spelled(range(size), letters) for letters in every if keeps_the_rules(letters)}
    turned = {letters: spelled(mirror or range(size), letters) for letters in found}
    return sorted(x for x in found if not (turned[x] < x and turned[x] in found))


def problem_of(*, kind, choices, slots, across, down, rows, words, lexicon, seed, **rules):
    by_length = {length: Domain(length, some, lexicon) for length, some in words.items()}
    domains = [by_length[len(slot)] for slot in slots]
    return Problem(kind, Layout(choices, slots, across, down, rows), domains, Rules(**rules), seed)
