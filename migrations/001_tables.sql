-- What was received (revisions, texts, analyses, facts) is only ever appended to, purged text aside.
-- Versions say which of it was shown, and when. The other tables are derived from those.
-- One writer at a time numbers the rows and keeps the references whole.

-- +goose Up
-- +goose StatementBegin
DO $$ BEGIN
    IF current_setting('server_encoding') <> 'UTF8' THEN
        RAISE feature_not_supported USING MESSAGE = 'Tenor needs a database whose encoding is UTF8';
    END IF;
END $$;
-- +goose StatementEnd

-- A revision has a second row only if an earlier receipt of it turns up later. Both share a text.
CREATE TABLE tenor.revisions (
    id           bigint PRIMARY KEY,
    text_id      bigint NOT NULL,
    published_at timestamptz NOT NULL,
    updated_at   timestamptz,
    received_at  timestamptz NOT NULL,
    date_only    boolean NOT NULL,
    time_missing boolean NOT NULL,
    cut_short    boolean NOT NULL,
    retracted    boolean NOT NULL,
    key          text COLLATE "C" NOT NULL,
    revision     text NOT NULL,
    story_id     text,
    source       text,
    url          text,
    wording      bytea NOT NULL
);
CREATE INDEX ON tenor.revisions (key);
CREATE INDEX ON tenor.revisions (published_at);
CREATE INDEX ON tenor.revisions USING hash (story_id); -- an id can be too long for a B-tree

CREATE TABLE tenor.texts (
    id        bigint PRIMARY KEY,
    stored_at timestamptz NOT NULL DEFAULT now(),
    title     text,
    text      text
);
-- +goose StatementBegin
DO $$ BEGIN
    ALTER TABLE tenor.texts ALTER text SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL; -- the default method is only slower
END $$;
-- +goose StatementEnd

CREATE TABLE tenor.analyses (
    id               bigint PRIMARY KEY,
    revision_id      bigint NOT NULL,
    unknown_language boolean NOT NULL,
    model            text NOT NULL,
    fingerprint      bytea NOT NULL
);
CREATE INDEX ON tenor.analyses (revision_id);

-- Spans are rows of numbers, a fifth the size of JSON. The views decode them and quote from texts.
CREATE TABLE tenor.facts (
    analysis_id  bigint NOT NULL,
    published_at timestamptz NOT NULL,
    relevance    float8 NOT NULL,
    score        float8 NOT NULL,
    p_positive   float8 NOT NULL,
    p_neutral    float8 NOT NULL,
    p_negative   float8 NOT NULL,
    entity_id    text COLLATE "C" NOT NULL,
    type         text NOT NULL,
    name         text NOT NULL,
    ticker       text COLLATE "C",
    sector       text,
    role         text NOT NULL,
    focus        text NOT NULL,
    sentiment    text NOT NULL,
    mentions     int[][] NOT NULL, -- field, start, end, sentiment, kind, scope's start, scope's end
    expressions  int[][] NOT NULL  -- field, start, end, sentiment
);
CREATE INDEX ON tenor.facts (analysis_id);
CREATE INDEX ON tenor.facts (published_at);
CREATE INDEX ON tenor.facts (entity_id, published_at);
CREATE INDEX ON tenor.facts (ticker, published_at) WHERE ticker IS NOT NULL;

-- A story as it was shown from available_at until superseded_at.
CREATE TABLE tenor.versions (
    id            bigint PRIMARY KEY,
    revision_id   bigint NOT NULL,
    analysis_id   bigint NOT NULL,
    available_at  timestamptz NOT NULL,
    superseded_at timestamptz,
    is_correction boolean NOT NULL,
    story_key     text COLLATE "C" NOT NULL,
    copy_of       text COLLATE "C",
    story_id      text -- the revision's, here to spare the views a join
);
CREATE INDEX ON tenor.versions (story_key);
CREATE INDEX ON tenor.versions USING hash (story_id);
CREATE INDEX ON tenor.versions (analysis_id);
CREATE INDEX ON tenor.versions (revision_id);
CREATE INDEX ON tenor.versions (available_at);
CREATE INDEX ON tenor.versions (superseded_at) WHERE superseded_at IS NOT NULL;
CREATE INDEX ON tenor.versions (copy_of) WHERE copy_of IS NOT NULL AND superseded_at IS NULL;

-- Current stories that share a bucket may be copies.
CREATE TABLE tenor.buckets (
    bucket     bigint NOT NULL,
    version_id bigint NOT NULL,
    PRIMARY KEY (bucket, version_id)
);

-- An entity as its latest current story names it. All but entity_id is NULL when it has none.
CREATE TABLE tenor.entity_names (
    entity_id    text COLLATE "C" PRIMARY KEY,
    analysis_id  bigint,
    published_at timestamptz,
    type         text,
    name         text,
    ticker       text COLLATE "C",
    sector       text
) WITH (fillfactor = 70);
CREATE INDEX ON tenor.entity_names (ticker);

-- Weights are whole numbers of 1e-11, so that taking a story out leaves exactly what was there before it.
CREATE TABLE tenor.hourly_sums (
    weight          bigint NOT NULL,
    weighted_score  bigint NOT NULL,
    positive_weight bigint NOT NULL,
    negative_weight bigint NOT NULL,
    hour            timestamptz NOT NULL,
    positive        int NOT NULL,
    neutral         int NOT NULL,
    negative        int NOT NULL,
    entity_id       text COLLATE "C" NOT NULL,
    PRIMARY KEY (entity_id, hour)
) WITH (fillfactor = 90);
CREATE INDEX ON tenor.hourly_sums (hour);

CREATE TABLE tenor.daily_sums (
    weight          bigint NOT NULL,
    weighted_score  bigint NOT NULL,
    positive_weight bigint NOT NULL,
    negative_weight bigint NOT NULL,
    day             date NOT NULL,
    positive        int NOT NULL,
    neutral         int NOT NULL,
    negative        int NOT NULL,
    entity_id       text COLLATE "C" NOT NULL,
    PRIMARY KEY (entity_id, day)
) WITH (fillfactor = 90);
CREATE INDEX ON tenor.daily_sums (day);

-- Changes of version that are not yet on the entity topic.
CREATE TABLE tenor.outbox (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    closed_id bigint,
    opened_id bigint
);
