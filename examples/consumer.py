"""Keeps a SQLite copy of story_sentiment, from the entity-sentiment topic.

    pip install confluent-kafka
    KAFKA_BROKERS=127.0.0.1:9092 python3 examples/consumer.py copy.db [--once]

It may be killed at any moment: records and offsets are saved in one transaction.
With --once it stops at the end of the topic.
"""

import os
import sqlite3
import sys

from confluent_kafka import (
    OFFSET_BEGINNING,
    Consumer,
    KafkaError,
    KafkaException,
    TopicPartition,
)

TOPIC = os.environ.get("TENOR_PREFIX", "tenor") + ".entity-sentiment"

# Retractions are kept, so that an older record that comes again cannot revive a row.
TABLES = """
CREATE TABLE IF NOT EXISTS offsets (part INTEGER PRIMARY KEY, next INTEGER);
CREATE TABLE IF NOT EXISTS latest (story_key, entity_id, version, record, PRIMARY KEY (story_key, entity_id));
CREATE VIEW IF NOT EXISTS story_sentiment AS SELECT * FROM latest WHERE NOT json_extract(record, '$.retracted');
"""

# The rule: for each story and entity, the highest version wins.
KEEP = """
INSERT INTO latest
VALUES (json_extract(:r, '$.story_key'), json_extract(:r, '$.entity_id'), json_extract(:r, '$.version'), :r)
ON CONFLICT DO UPDATE SET version = excluded.version, record = excluded.record WHERE excluded.version > version
"""


def main(path: str, once: bool) -> None:
    db = sqlite3.connect(path)
    db.executescript(TABLES)
    consumer = Consumer(
        {
            "bootstrap.servers": os.environ["KAFKA_BROKERS"],
            "group.id": "tenor-example",
            "enable.auto.commit": False,
            "enable.partition.eof": True,
            "auto.offset.reset": "error",  # records that expired unread must not pass unnoticed
        }
    )
    topic = consumer.list_topics(TOPIC, timeout=30).topics[TOPIC]
    if topic.error:
        raise KafkaException(topic.error)
    saved = dict(db.execute("SELECT part, next FROM offsets"))
    consumer.assign([TopicPartition(TOPIC, p, saved.get(p, OFFSET_BEGINNING)) for p in topic.partitions])

    unfinished: set[int | None] = set(topic.partitions)
    while unfinished or not once:
        with db:
            for message in consumer.consume(1000, timeout=0.2):
                if (error := message.error()) is None:
                    db.execute(KEEP, {"r": (message.value() or b"").decode()})
                    db.execute(
                        "REPLACE INTO offsets VALUES (?, ? + 1)",
                        (message.partition(), message.offset()),
                    )
                elif error.code() == KafkaError._PARTITION_EOF:
                    unfinished.discard(message.partition())
                else:
                    raise KafkaException(error)
    consumer.close()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1], once="--once" in sys.argv[2:])
