"""A strategy that always fills the slot with the fewest words left."""


def solve(problem, effort):
    def extend(chosen, domains):
        if not domains:
            yield [chosen[number] for number in range(len(problem.slots))]
            return
        number = min(domains, key=lambda other: len(domains[other]))
        for word in domains[number]:
            effort.tick()
            if not (problem.distinct and word in chosen.values()):
                letters = dict(zip(problem.slots[number], word))
                rest = {n: fitting(domains[n], n, letters) for n in domains if n != number}
                yield from extend(chosen | {number: word}, rest)

    def fitting(words, number, letters):
        for position, cell in enumerate(problem.slots[number]):
            if cell in letters:
                words = [word for word in words if word[position] == letters[cell]]
        return words

    return extend({}, dict(enumerate(map(problem.candidates, problem.slots))))
