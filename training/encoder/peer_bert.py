"""Times a BERT-base name tagger on ONNX Runtime, on one core: the peer that sets the floor for the encoder's speed."""

import argparse
import json
import tempfile
import time
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic
from transformers import AutoModelForTokenClassification, AutoTokenizer

TAGGER = "dslim/bert-base-NER"
PASSAGE = 128  # pieces at a time, with no padding


def export(path: Path) -> None:
    tagger = AutoModelForTokenClassification.from_pretrained(TAGGER, attn_implementation="eager").eval()
    example = (torch.ones((1, 8), dtype=torch.int64),)
    torch.onnx.export(tagger, example, path, input_names=["ids"], dynamic_axes={"ids": {1: "pieces"}}, dynamo=False)


def stories_a_second(path: Path, stories: list[str]) -> float:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session, tokenizer = (onnxruntime.InferenceSession(path, options), AutoTokenizer.from_pretrained(TAGGER))
    started = time.process_time()
    for story in stories:
        for ids in tokenizer(story, max_length=PASSAGE, truncation=True, return_overflowing_tokens=True).input_ids:
            session.run(None, {"ids": np.array([ids])})
    return round(len(stories) / (time.process_time() - started), 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stories", type=Path, help="JSON Lines with title and text")
    with parser.parse_args().stories.open(encoding="utf-8") as lines:
        stories = [f"{row.get('title', '')}\n{row['text']}" for row in map(json.loads, lines)]
    with tempfile.TemporaryDirectory() as folder:
        whole, quantised = Path(folder, "float32.onnx"), Path(folder, "int8.onnx")
        export(whole)
        quantize_dynamic(whole, quantised)
        print(json.dumps({path.stem: stories_a_second(path, stories) for path in (whole, quantised)}))


if __name__ == "__main__":
    main()
