"""Pretrained encoders with a head that gives each word its row of scores."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

import lattice
import pieces
from lattice import Floats
from sentences import Sentence

# The pieces in a line of a batch. A line holds several sentences, each blind to
# the others, so that little is padding and every batch has one shape.
WIDTH = 128
MARKS = 25  # the values of mentions.Marks

Line = list[Sentence]


class Network(nn.Module):
    start: int
    end: int

    def __init__(self, name: str) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.body = AutoModel.from_pretrained(
            name,
            add_pooling_layer=False,
            attn_implementation="eager",  # the fastest on a CPU, where dropout is slow too
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.body.embeddings.requires_grad_(False)
        self.head = nn.Linear(self.body.config.hidden_size, lattice.COLUMNS)
        nn.init.normal_(self.head.weight, std=0.002)
        nn.init.zeros_(self.head.bias)
        self.head.bias.data[lattice.PLACE] = self.head.bias.data[lattice.EXPRESSION] = -4  # most words are outside
        self.read = cache(self.read_word)

    def read_word(self, word: str, joined: bool) -> tuple[list[int], int]:
        """A word's pieces and its form."""
        raise NotImplementedError

    def embed(self, ids: Tensor, places: Tensor, forms: Tensor, marks: Tensor) -> Tensor:
        raise NotImplementedError

    def size(self, sentence: Sentence) -> int:
        return 2 + sum(len(ids) for ids, _ in map(self.read, sentence.words, sentence.joined))

    def pack(self, sentences: Iterable[Sentence]) -> Iterator[Line]:
        """Fills lines, roughly in order. A sentence too long for one is left out."""
        lines: list[tuple[int, Line]] = []
        for sentence in sentences:
            size = self.size(sentence)
            if size > WIDTH:
                continue
            lines.sort(key=lambda line: -line[0])
            fits = next((i for i, (used, _) in enumerate(lines) if used + size <= WIDTH), None)
            used, line = (0, []) if fits is None else lines.pop(fits)
            lines.append((used + size, [*line, sentence]))
            if len(lines) > 12:
                yield lines.pop(0)[1]
        yield from (line for _, line in lines)

    def forward(self, lines: list[Line]) -> Tensor:
        """The rows of all the lines' words, in order."""
        inputs = np.zeros((len(lines), WIDTH, 5), np.int64)
        firsts = []
        for i, line in enumerate(lines):
            at = 0
            for owner, sentence in enumerate(line, 1):
                passage = [(self.start, 0, 0)]
                for (ids, form), mark in zip(
                    map(self.read, sentence.words, sentence.joined),
                    sentence.marks,
                    strict=True,
                ):
                    firsts.append(i * WIDTH + at + len(passage))
                    passage += [(piece, form, mark) for piece in ids]
                passage.append((self.end, 0, 0))
                inputs[i, at : at + len(passage)] = [(*piece, place, owner) for place, piece in enumerate(passage)]
                at += len(passage)
        piece_ids, forms, marks, places, owners = torch.from_numpy(inputs).unbind(2)
        blind = (owners[:, None, :, None] != owners[:, None, None, :]).bfloat16() * -1e4
        states = self.embed(piece_ids, places, forms, marks)
        with torch.autocast("cpu", torch.bfloat16):
            states = self.body.encoder(states, attention_mask=blind).last_hidden_state
        rows: Tensor = self.head(states.flatten(0, 1)[firsts].float())
        return rows

    @torch.no_grad()
    def rows(self, sentences: Iterable[Sentence]) -> Iterator[tuple[Sentence, Floats]]:
        """Each sentence that fits a line, with its rows, in no fixed order."""
        self.eval()
        lines = list(self.pack(sentences))
        for i in range(0, len(lines), 6):
            batch = [sentence for line in lines[i : i + 6] for sentence in line]
            rows = self(lines[i : i + 6]).double().split([len(s.words) for s in batch])
            yield from zip(batch, (r.numpy() for r in rows), strict=True)


class Teacher(Network):
    def __init__(self) -> None:
        super().__init__("FacebookAI/roberta-base")
        self.start, self.end = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        self.body.encoder.layer[:3].requires_grad_(False)

    def read_word(self, word: str, joined: bool) -> tuple[list[int], int]:
        ids = self.tokenizer.encode(word if joined else " " + word, add_special_tokens=False)
        return ids[: pieces.MAX_WORD_PIECES], 0

    def embed(self, ids: Tensor, places: Tensor, forms: Tensor, marks: Tensor) -> Tensor:
        states: Tensor = self.body.embeddings(input_ids=ids, position_ids=places + 2)  # RoBERTa counts from 2
        return states


class Student(Network):
    """Some layers of an uncased BERT, with added embeddings for a word's form and directory mark."""

    start, end = pieces.START, pieces.END

    def __init__(self, name: str, layers: Iterable[int]) -> None:
        super().__init__(name)
        self.body.encoder.layer = nn.ModuleList(self.body.encoder.layer[i] for i in layers)
        pretrained, given = self.tokenizer.get_vocab(), self.body.embeddings
        self.vocabulary = pieces.Vocabulary(pretrained)
        self.pieces = given.word_embeddings.weight[[pretrained[p] for p in self.vocabulary.spellings]]
        self.places = given.position_embeddings.weight[:WIDTH] + given.token_type_embeddings.weight[0]
        self.forms = nn.Parameter(torch.zeros(2 * pieces.SHAPES, self.pieces.shape[1]))
        self.marks = nn.Parameter(torch.zeros(MARKS, self.pieces.shape[1]))

    def read_word(self, word: str, joined: bool) -> tuple[list[int], int]:
        return self.vocabulary.split(word), pieces.shape(word) + pieces.SHAPES * joined

    def embed(self, ids: Tensor, places: Tensor, forms: Tensor, marks: Tensor) -> Tensor:
        added = nn.functional.embedding(forms, self.forms) + nn.functional.embedding(marks, self.marks)
        states: Tensor = self.body.embeddings.LayerNorm(self.pieces[ids] + self.places[places] + added)
        return states
