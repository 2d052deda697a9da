"""Times another way to do Tenor's job, on one core and without loading its models.

    python peers.py spacy|crfsuite|bert STORIES.jsonl

Prints {"cpu": seconds, "wall": seconds, "tokens": how many it read, if it counts them}.
"""

import json
import re
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

Job = Callable[[list[str]], int]
SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])|\n+")
TOKEN = re.compile(r"\w+(?:[.'&-]\w+)*|\S")


def sentences(texts: list[str]) -> list[str]:
    return [part for text in texts for part in SENTENCE_END.split(text) if part.strip()]


def spacy_vader(_: Path) -> Job:
    """spaCy's smallest model, with only its names switched on, and VADER on each sentence that has a company."""
    import spacy
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    reader, judge = (
        spacy.load("en_core_web_sm", enable=["ner"]),
        SentimentIntensityAnalyzer(),
    )
    reader.add_pipe("sentencizer", first=True)

    def job(texts: list[str]) -> int:
        for doc in reader.pipe(texts, batch_size=32):
            for sentence in doc.sents:
                if any(name.label_ == "ORG" for name in sentence.ents):
                    judge.polarity_scores(sentence.text)
        return 0

    return job


def features(words: list[str]) -> list[list[str]]:
    lower = ["", "", *(word.lower() for word in words), "", ""]
    return [
        [f"{k}={lower[i + k]}" for k in range(5)]
        + [
            f"prefix={word[:3]}",
            f"suffix={word[-3:]}",
            f"shape={word.istitle()}{word.isupper()}{word.isdigit()}",
        ]
        for i, word in enumerate(words)
    ]


def crfsuite(work: Path) -> Job:
    """A linear-chain CRF over B and I tags with a sentiment, with eight features a token."""
    import pycrfsuite

    trainer = pycrfsuite.Trainer(params={"max_iterations": 30}, verbose=False)
    for line in (Path(__file__).parent.parent / "training/data/sentences.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        tokens = list(TOKEN.finditer(row["text"]))
        tags = ["O"] * len(tokens)
        for entity in row["entities"]:
            for name in entity.get("mentions", [entity]):
                for i, token in enumerate(tokens):
                    if name["start"] <= token.start() < name["end"]:
                        tags[i] = "BI"[token.start() > name["start"]] + entity["sentiment"]
        trainer.append(features([token[0] for token in tokens]), tags)
    trainer.train(str(work / "crf"))
    tagger = pycrfsuite.Tagger()
    tagger.open(str(work / "crf"))
    return lambda texts: sum(len(tagger.tag(features(TOKEN.findall(s)))) for s in sentences(texts))


def bert(work: Path) -> Job:
    """A BERT-base name tagger on ONNX Runtime, a sentence at a time so that nothing is padded."""
    import onnxruntime
    import torch
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    name, path = "dslim/bert-base-NER", str(work / "bert.onnx")
    split, model = (
        AutoTokenizer.from_pretrained(name),
        AutoModelForTokenClassification.from_pretrained(name),
    )
    example = torch.ones((1, 8), dtype=torch.long)
    shapes = {"input_ids": {1: torch.export.Dim("pieces", max=512)}}
    torch.onnx.export(model.eval(), (example,), path, dynamic_shapes=shapes, verbose=False)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)

    def job(texts: list[str]) -> int:
        for pieces in split(sentences(texts), truncation=True)["input_ids"]:
            session.run(None, {"input_ids": [pieces]})
        return 0

    return job


def main(peer: str, stories: str) -> None:
    rows = [json.loads(line) for line in Path(stories).read_bytes().splitlines()]
    texts = [row.get(field, "") for row in rows for field in ("title", "text")]
    with tempfile.TemporaryDirectory() as work:
        job = {"spacy": spacy_vader, "crfsuite": crfsuite, "bert": bert}[peer](Path(work))
        cpu, wall = time.process_time(), time.monotonic()
        tokens = job(texts)
        print(
            json.dumps(
                {
                    "cpu": time.process_time() - cpu,
                    "wall": time.monotonic() - wall,
                    "tokens": tokens,
                }
            )
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
