"""One walk down the trie from each cell in each direction finds all the words that start there."""

from itertools import compress

from formist.effort import Effort
from formist.trie import Trie
from formist.wordfind.find.hunt import Hits, Hunt
from formist.wordfind.find.lines import lines_of

# Most walks end within this many letters, and a set tells so faster than the trie can be called.
OPENING = 3


def walk(hunt: Hunt, effort: Effort) -> Hits:
    with effort.setting_up():
        trie = Trie(hunt.words)
        size = min(OPENING, *map(len, hunt.words))
        openings = {tuple(word[:size]) for word in hunt.words}
    for line in lines_of(hunt):
        effort.tick(line.length)
        text, reach = line.text, min(hunt.longest, line.length)
        promising = map(openings.__contains__, zip(*(text[i:] for i in range(size))))
        for offset in compress(range(line.length), promising):
            for word in trie.prefixes_of(text[offset : offset + reach]):
                yield line.hit(word, offset, hunt)
