"""Pretrained encoders with a head that gives each word its row of scores."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

import lattice
import pieces
from lines import FIRST, FORM, ID, MARK, PLACE, SENTENCE, WIDTH, Reader, pack
from sentences import Sentence

TEACHER, STUDENT = "FacebookAI/roberta-base", "intfloat/e5-small-v2"
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
FROZEN_LAYERS = 4  # of the teacher, to save time
STUDENT_LAYERS = 6
MARKS = 25  # the values of mentions.Marks


@cache
def teacher_reader() -> Reader:
    tokenizer = AutoTokenizer.from_pretrained(TEACHER)

    def read(word: str, joined: bool) -> tuple[list[int], int]:
        return tokenizer.encode(word if joined else " " + word, add_special_tokens=False)[: pieces.MAX_WORD_PIECES], 0

    return Reader(tokenizer.cls_token_id, tokenizer.sep_token_id, cache(read))


@cache
def student_vocabulary() -> pieces.Vocabulary:
    return pieces.Vocabulary(AutoTokenizer.from_pretrained(STUDENT).get_vocab())


@cache
def student_reader() -> Reader:
    def read(word: str, joined: bool) -> tuple[list[int], int]:
        return student_vocabulary().split(word), pieces.shape(word) + pieces.SHAPES * joined

    return Reader(pieces.START, pieces.END, cache(read))


class Network(nn.Module):
    def __init__(self, body: nn.Module, reader: Reader) -> None:
        super().__init__()
        self.reader, self.encoder = reader, body.encoder
        self.head = nn.Linear(body.config.hidden_size, lattice.COLUMNS)
        nn.init.normal_(self.head.weight, std=0.002)
        nn.init.zeros_(self.head.bias)
        self.head.bias.data[lattice.PLACE] = self.head.bias.data[lattice.EXPRESSION] = -4  # most words are outside

    def embed(self, inputs: Tensor) -> Tensor:
        raise NotImplementedError

    def forward(self, inputs: Tensor) -> Tensor:
        """The rows of each line's words, and then zeros."""
        sentence = inputs[..., SENTENCE]
        together = sentence[:, None, :, None] == sentence[:, None, None, :]
        rows: Tensor = self.head(self.encoder(self.embed(inputs), attention_mask=together).last_hidden_state)
        firsts = inputs[..., FIRST, None].long()
        return rows.take_along_dim(firsts, 1) * (firsts > 0)


class Teacher(Network):
    def __init__(self) -> None:
        body = AutoModel.from_pretrained(TEACHER, add_pooling_layer=False, dtype=torch.float32)
        super().__init__(body, teacher_reader())
        self.embeddings = body.embeddings.requires_grad_(False)
        self.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)

    def embed(self, inputs: Tensor) -> Tensor:
        ids, places = inputs[..., ID].long(), inputs[..., PLACE].long() + 2  # RoBERTa counts from 2
        states: Tensor = self.embeddings(input_ids=ids, position_ids=places, token_type_ids=torch.zeros_like(ids))
        return states


class Student(Network):
    """The first layers of an uncased BERT, with added embeddings for a word's form and directory mark."""

    def __init__(self) -> None:
        dropout = {"hidden_dropout_prob": 0.05, "attention_probs_dropout_prob": 0.0}
        body = AutoModel.from_pretrained(STUDENT, add_pooling_layer=False, dtype=torch.float32, **dropout)
        super().__init__(body, student_reader())
        self.encoder.layer = self.encoder.layer[:STUDENT_LAYERS]
        self.vocabulary, given, hidden = student_vocabulary(), body.embeddings, body.config.hidden_size
        tables = (
            given.word_embeddings.weight[self.vocabulary.pretrained_ids],
            given.position_embeddings.weight[:WIDTH] + given.token_type_embeddings.weight[0],
            torch.zeros(2 * pieces.SHAPES, hidden),
            torch.zeros(MARKS, hidden),
        )
        self.pieces, self.places, self.forms, self.marks = (nn.Embedding.from_pretrained(t.detach(), False) for t in tables)
        self.norm = given.LayerNorm

    def embed(self, inputs: Tensor) -> Tensor:
        tables = ((self.pieces, ID), (self.places, PLACE), (self.forms, FORM), (self.marks, MARK))
        states: Tensor = self.norm(sum(table(inputs[..., column]) for table, column in tables))
        return states


@torch.no_grad()
def score(network: Network, sentences: Iterable[Sentence]) -> Iterator[tuple[Sentence, Tensor]]:
    """Each sentence that fits a line, with its rows, in no fixed order."""
    network.eval()
    packed = pack(sentences, network.reader)
    while lines := list(islice(packed, 64)):
        inputs = torch.from_numpy(network.reader.inputs(lines)).to(DEVICE)
        for line, rows in zip(lines, network(inputs).cpu(), strict=True):
            lengths = [len(sentence.words) for sentence in line]
            yield from zip(line, rows[: sum(lengths)].split(lengths), strict=True)
