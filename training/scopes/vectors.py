"""Prints the word vectors of a spaCy model for the words of a tweets file, as `--vectors` reads them.

    python vectors.py en_core_web_md en.jsonl > en.vectors

They are cut to their 64 principal components, the size of the paper's embeddings.
"""

import json
import sys

import numpy as np
import spacy

DIMENSIONS = 64


def main(model: str, tweets: str) -> None:
    vectors = spacy.load(model).vocab.vectors
    with open(tweets, encoding="utf-8") as rows:
        words = {word for row in rows for word in json.loads(row)["text"].split()}
    spellings = sorted(words | {word.lower() for word in words})
    known = {word: at for word in spellings if (at := vectors.find(key=word)) >= 0}
    table = np.asarray(vectors.data)
    table = table / np.linalg.norm(table, axis=1, keepdims=True).clip(1e-9)
    table -= table.mean(axis=0)
    axes = np.linalg.svd(table, full_matrices=False)[2][:DIMENSIONS]
    for word, at in known.items():
        vector = axes @ table[at]
        print(word, *np.round(2 * vector / np.linalg.norm(vector), 3))


if __name__ == "__main__":
    main(*sys.argv[1:])
