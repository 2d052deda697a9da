"""Makes a trained student smaller, to be trained again."""

import torch
from torch import Tensor, nn

from lines import SENTENCE
from network import Student


@torch.no_grad()
def shrink(student: Student, layers: list[int], inner: int, sample: Tensor) -> None:
    """Keeps some layers, and in each the inner neurons that add most to its output on some lines."""
    student.encoder.layer = nn.ModuleList(student.encoder.layer[i] for i in layers)
    seen: list[Tensor] = []
    hooks = [layer.intermediate.register_forward_hook(lambda _m, _in, out: seen.append(out)) for layer in student.encoder.layer]
    student.eval()(sample)
    for hook, layer, outputs in zip(hooks, student.encoder.layer, seen, strict=True):
        hook.remove()
        widen, narrow, outputs = layer.intermediate.dense, layer.output.dense, outputs[sample[..., SENTENCE] > 0].float()
        ranked = (outputs.std(0) * narrow.weight.norm(dim=0)).argsort(descending=True)
        kept, dropped = ranked[:inner], ranked[inner:]
        narrow.bias += narrow.weight[:, dropped] @ outputs.mean(0)[dropped]
        widen.weight, widen.bias = nn.Parameter(widen.weight[kept]), nn.Parameter(widen.bias[kept])
        narrow.weight = nn.Parameter(narrow.weight[:, kept].contiguous())
        widen.out_features = narrow.in_features = inner
