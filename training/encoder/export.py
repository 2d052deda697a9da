"""Writes a student in the form that services/ner-scope/encoder/network.go reads."""

import json
import math
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor, nn

import lattice
from lines import WIDTH
from network import MARKS, Student, score
from sentences import Sentence

ALIGNMENT, HEAD_WIDTH, TILE_COLUMNS, PANEL_COLUMNS, MAX_WEIGHT = 64, 32, 64, 16, 63


@torch.no_grad()
def write(student: Student, path: Path) -> None:
    layers, widen = student.encoder.layer, student.encoder.layer[0].intermediate.dense
    spellings = "\n".join(student.vocabulary.spellings).encode()
    sizes = (len(layers), widen.in_features, widen.out_features, len(student.pieces.weight), len(spellings))
    out = bytearray(b"TENORENC" + struct.pack("<8I", *sizes, WIDTH, MARKS, lattice.COLUMNS))
    for section in (spellings, *(tensor.cpu().contiguous().numpy().tobytes() for tensor in _sections(student))):
        out += bytes(-len(out) % ALIGNMENT) + section
    path.write_bytes(out + struct.pack("<I", zlib.crc32(out)))


def write_expected(student: Student, sentences: list[Sentence], path: Path) -> None:
    """Writes the unquantised student's rows, for the test that Go agrees."""
    with path.open("w", encoding="utf-8") as out:
        for s, rows in score(student, sentences):
            text = "".join(word if joined else " " + word for word, joined in zip(s.words, s.joined, strict=True))
            row = {"text": text.strip(), "marks": s.marks, "rows": rows.double().numpy().round(2).ravel().tolist()}
            print(json.dumps(row, ensure_ascii=False, separators=(",", ":")), file=out)


def _sections(student: Student) -> Iterator[Tensor]:
    yield from _quantise(student.pieces.weight, 127)
    yield from (student.places.weight, student.forms.weight, student.marks.weight, *student.norm.parameters())
    for layer in student.encoder.layer:
        heads, merge = layer.attention.self, layer.attention.output
        # Go's softmax is in base 2, and does not divide by the root of the head's width.
        scaled = ((heads.query, math.log2(math.e) / math.sqrt(HEAD_WIDTH)), (heads.key, 1), (heads.value, 1))
        yield from _linear(torch.cat([m.weight * by for m, by in scaled]), torch.cat([m.bias * by for m, by in scaled]))
        yield from _linear(*merge.dense.parameters())
        yield from merge.LayerNorm.parameters()
        yield from _linear(*layer.intermediate.dense.parameters())
        yield from _linear(*layer.output.dense.parameters())
        yield from layer.output.LayerNorm.parameters()
    head, spare = student.head, TILE_COLUMNS - lattice.COLUMNS
    yield from _linear(nn.functional.pad(head.weight, (0, 0, 0, spare)), nn.functional.pad(head.bias, (0, spare)))


def _quantise(matrix: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    """Integers, and a scale for each row."""
    scales = matrix.abs().amax(1).clamp(min=1e-12) / limit
    return (matrix / scales[:, None]).round().to(torch.int8), scales


def _linear(weight: Tensor, bias: Tensor) -> Iterator[Tensor]:
    integers, scales = _quantise(weight, MAX_WEIGHT)
    yield integers.view(-1, PANEL_COLUMNS, weight.shape[1] // 4, 4).transpose(1, 2)
    yield torch.stack([v.view(-1, PANEL_COLUMNS) for v in (integers.sum(1).float(), scales, bias)], 1)
