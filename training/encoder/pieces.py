"""The student's reading of a word. services/ner-scope/encoder/pieces.go does the same."""

import re
import string
import unicodedata

UNKNOWN, START, END = range(3)
MAX_WORD_PIECES, MAX_WORD_BYTES = 8, 64
NO_LETTERS, LOWER, CAPITALISED, UPPER, MIXED, SHAPES = range(6)

_QUOTES = str.maketrans("‘’“”", "''\"\"")
_MARKS = set(string.punctuation + "£€¥₹¢–—…•·®™©°±×½¼¾«»§")


class Vocabulary:
    """The pieces of a pretrained vocabulary that English text can use."""

    def __init__(self, pretrained: dict[str, int]) -> None:
        usable = (p for p in sorted(pretrained) if p in _MARKS or re.fullmatch("(##)?[a-z0-9]+", p))
        self.spellings = ["[UNK]", "[CLS]", "[SEP]", *usable]
        self.pretrained_ids = [pretrained[spelling] for spelling in self.spellings]
        self.ids = {spelling: i for i, spelling in enumerate(self.spellings)}

    def split(self, word: str) -> list[int]:
        plain = "".join(c.lower() for c in unicodedata.normalize("NFD", word) if unicodedata.category(c) != "Mn")
        plain = plain.translate(_QUOTES).encode()[:MAX_WORD_BYTES].decode(errors="replace")
        ids = []
        for run in re.findall("[a-z0-9]+|.", plain):
            rest, prefix = run, ""
            while rest:
                size = next((n for n in range(len(rest), 0, -1) if prefix + rest[:n] in self.ids), len(rest))
                ids.append(self.ids.get(prefix + rest[:size], UNKNOWN))
                rest, prefix = rest[size:], "##"
        return ids[:MAX_WORD_PIECES] or [UNKNOWN]


def shape(word: str) -> int:
    capitals = [kind == "Lu" for kind in map(unicodedata.category, word) if kind in ("Lu", "Ll")]
    if not capitals:
        return NO_LETTERS
    if all(capitals):
        return UPPER
    if any(capitals[1:]):
        return MIXED
    return CAPITALISED if capitals[0] else LOWER
