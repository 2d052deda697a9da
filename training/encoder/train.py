"""Trains the encoder: a teacher, its lessons, then the student. A stopped run goes on from its checkpoints."""

import argparse
import logging
import pickle
import random
import subprocess
from collections import defaultdict
from pathlib import Path

import torch

import export
import measure
import sentences
import skip
from augment import Augmenter
from fit import Mixture, Schedule, fit, log
from network import Network, Student, Teacher
from sentences import Sentence
from teach import loosen, people, reword, teach

OURS = Path(__file__).resolve().parent.parent / "data"

# Each labelled file: how often an epoch holds it, and how many reworded copies the teacher labels.
LABELLED = {
    "finentity/train.jsonl": (3.5, 6),
    "sentfin/train.jsonl": (1.3, 2),
    "stories/train.jsonl": (0.8, 1),
    "ner/wikigold/train.jsonl": (0.4, 0),
    "data/sentences.jsonl": (1.2, 1),
    "data/stories.jsonl": (1.0, 1),
    "data/wikinews.jsonl": (1.0, 0),
}
# Each file that the teacher labels, and how many of its words.
UNLABELLED = {
    "text/wikinews-business/all.jsonl.gz": 260_000,
    "text/sec-earnings-releases/all.jsonl.gz": 15_000,
    "text/sec-mda-paragraphs/all.jsonl.gz": 15_000,
}
PEOPLE, PEOPLE_SENTENCES = "newsmtsc/train.jsonl", 1000
HEADLINES = "finance-tweets/train.jsonl"
EMPHASISED = "sentfin/train.jsonl"  # the student sees it once more: the teacher is weakest on its names
MEASURED = ["finentity/dev.jsonl", "sentfin/dev.jsonl"]

TEACHER = Schedule(steps=1400, lines=6, rate=4e-5, new_rate=5e-4)
STUDENT = Schedule(steps=3700, lines=10, rate=2e-4, new_rate=1e-3)

Corpus = dict[str, list[Sentence]]


def read(tenor: str, data: Path, work: Path) -> tuple[Corpus, Corpus]:
    """Each file's sentences: those to learn from, and those to measure on."""
    files = [*LABELLED, *UNLABELLED, PEOPLE, HEADLINES, *MEASURED]
    paths = [OURS.parent / file if file.startswith("data/") else data / "open" / file for file in files]
    exported = work / "sentences.jsonl"
    if not exported.exists():
        subprocess.run(
            [tenor, "train", "--export", "--data-dir", data, "-o", exported, *paths],
            check=True,
        )
    full_name = {f"{path.parent.name}/{path.name}": file for path, file in zip(paths, files, strict=True)}
    learned: Corpus = defaultdict(list)
    measured: Corpus = defaultdict(list)
    seen = set()
    for sentence in sentences.read(exported):
        file = full_name[sentence.file]
        if file not in MEASURED and not sentence.held_out:
            learned[file].append(sentence)
        elif file in (*LABELLED, *MEASURED) and (key := (sentence.story, *map(str.lower, sentence.words))) not in seen:
            seen.add(key)  # and so leave out its copy in other capitals
            measured[file].append(sentence)
    return learned, measured


def lesson_texts(learned: Corpus, measured: Corpus, augment: Augmenter) -> list[Sentence]:
    rng = random.Random(0)
    texts = [headline for headline in map(loosen, learned[HEADLINES]) if len(headline.words) > 3]
    texts += rng.sample(list(people(learned[PEOPLE])), PEOPLE_SENTENCES)
    for file, (_, copies) in LABELLED.items():
        for sentence in learned[file] * copies:
            changed = augment(sentence, rng)
            if (reworded := reword(changed, rng)).words != changed.words:
                texts.append(reworded)
    labelled = {sentence.story for file in LABELLED for sentence in learned[file] + measured[file]}
    for file, words in UNLABELLED.items():
        unseen = [s for s in learned[file] if s.story not in labelled and len(s.words) > 3]
        # Sentences that seem to name a company are five times as likely to be taken.
        for sentence in sorted(unseen, key=lambda s: rng.random() / (5 if any(s.marks) else 1)):
            if (words := words - len(sentence.words)) < 0:
                break
            texts.append(sentence)
    rng.shuffle(texts)
    return texts


def lessons(mixture: Mixture, learned: Corpus, measured: Corpus, augment: Augmenter, work: Path) -> list[Sentence]:
    saved = work / "lessons.pickle"
    if not saved.exists():
        teacher = Teacher()
        fit(teacher, mixture, augment, TEACHER, work / "teacher.pt")
        report("teacher", teacher, measured)
        texts = lesson_texts(learned, measured, augment)
        log.info(
            "teaching %d sentences, %d pieces",
            len(texts),
            sum(map(teacher.size, texts)),
        )
        saved.write_bytes(pickle.dumps(list(teach(teacher, texts))))
    return list(pickle.loads(saved.read_bytes()))


def report(name: str, network: Network, measured: Corpus) -> None:
    for file, held in measured.items():
        log.info("%s on %s: %s", name, file, measure.figures(list(network.rows(held))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds open/")
    parser.add_argument(
        "--work",
        type=Path,
        required=True,
        help="a folder for checkpoints and the result",
    )
    parser.add_argument("--tenor", default="tenor", help="the tenor command")
    args = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    log.setLevel(logging.INFO)
    torch.manual_seed(0)
    args.work.mkdir(parents=True, exist_ok=True)

    learned, measured = read(args.tenor, args.data, args.work)
    mixture = [(learned[file], times) for file, (times, _) in LABELLED.items()]
    augment = Augmenter(sentence for labelled, _ in mixture for sentence in labelled)
    taught = lessons(mixture, learned, measured, augment, args.work)
    student = Student("intfloat/e5-small-v2", range(6))
    fit(student, [*mixture, (learned[EMPHASISED], 1), (taught, 1)], augment, STUDENT, args.work / "student.pt")
    report("student", student, measured)
    export.write(student, args.work / "encoder.bin")
    export.write_expected(student, measured["data/sentences.jsonl"][:40], args.work / "expected.jsonl")
    stories = "stories/train.jsonl"
    log.info(
        "skipping: %s",
        skip.figures(student, learned[stories] + taught[:5000], measured[stories]),
    )


if __name__ == "__main__":
    main()
