-- Postgres reorders at most eight relations in a query, and reads the rest whole. So that any three of
-- these views can be joined, what is seldom filtered on is looked up by a subquery and not a join.
-- The left joins always match. They let Postgres skip a table whose columns a query does not use.

-- +goose Up
CREATE VIEW tenor.story_sentiment_history AS
SELECT v.story_key, v.story_id, f.entity_id, f.type, f.name, f.ticker, f.sector,
       f.role, f.focus, f.relevance, f.sentiment, f.score, f.p_positive, f.p_neutral, f.p_negative,
       v.copy_of IS NOT NULL AS is_copy, v.copy_of, r.source, r.revision,
       (SELECT model FROM tenor.analyses WHERE id = v.analysis_id),
       f.published_at, r.date_only, r.time_missing, r.updated_at, r.received_at, v.available_at,
       v.superseded_at, v.id AS version_id
FROM tenor.versions v
JOIN tenor.facts f ON f.analysis_id = v.analysis_id
LEFT JOIN tenor.revisions r ON r.id = v.revision_id;

CREATE VIEW tenor.story_sentiment AS
SELECT story_key, story_id, entity_id, type, name, ticker, sector,
       role, focus, relevance, sentiment, score, p_positive, p_neutral, p_negative,
       is_copy, copy_of, source, revision, model,
       published_at, date_only, time_missing, updated_at, received_at, available_at
FROM tenor.story_sentiment_history
WHERE superseded_at IS NULL;

CREATE VIEW tenor.stories AS
SELECT v.story_key, v.story_id, r.source, r.url,
       (SELECT title FROM tenor.texts WHERE id = r.text_id), (SELECT text FROM tenor.texts WHERE id = r.text_id),
       r.cut_short, (SELECT unknown_language FROM tenor.analyses WHERE id = v.analysis_id),
       v.is_correction, v.copy_of IS NOT NULL AS is_copy, v.copy_of, r.revision,
       (SELECT model FROM tenor.analyses WHERE id = v.analysis_id),
       r.published_at, r.date_only, r.time_missing, r.updated_at, r.received_at, v.available_at
FROM tenor.versions v
JOIN tenor.revisions r ON r.id = v.revision_id
WHERE v.superseded_at IS NULL;

CREATE VIEW tenor.story_revisions AS
SELECT r.key, coalesce(v.story_key, r.key) AS story_key, r.story_id, r.source, r.url, t.title, t.text,
       r.revision, r.retracted, v.id IS NOT NULL AND v.superseded_at IS NULL AS is_current,
       r.published_at, r.updated_at, r.received_at
FROM tenor.revisions r
LEFT JOIN LATERAL (SELECT * FROM tenor.versions WHERE revision_id = r.id ORDER BY available_at DESC LIMIT 1) v ON true
LEFT JOIN tenor.texts t ON t.id = r.text_id
WHERE NOT EXISTS (SELECT FROM tenor.revisions e
                  WHERE e.key = r.key AND e.text_id = r.text_id AND e.received_at < r.received_at);

CREATE VIEW tenor.entities AS
SELECT entity_id, type, name, ticker, sector, published_at AS last_published_at
FROM tenor.entity_names
WHERE name IS NOT NULL;

CREATE VIEW tenor.mentions AS
SELECT v.story_key, v.story_id, f.entity_id, f.type, f.name, f.ticker,
       (ARRAY['title', 'text'])[f.mentions[i][1]] AS field, f.mentions[i][2] AS start_offset, f.mentions[i][3] AS end_offset,
       (SELECT substr(CASE f.mentions[i][1] WHEN 1 THEN t.title ELSE t.text END, f.mentions[i][2] + 1, f.mentions[i][3] - f.mentions[i][2])
        FROM tenor.revisions r JOIN tenor.texts t ON t.id = r.text_id WHERE r.id = v.revision_id) AS text,
       (ARRAY['name', 'ticker', 'nominal', 'pronoun'])[f.mentions[i][5]] AS kind,
       (ARRAY['positive', 'neutral', 'negative'])[f.mentions[i][4]] AS sentiment,
       CASE WHEN f.mentions[i][7] > 0 THEN f.mentions[i][6] END AS scope_start, nullif(f.mentions[i][7], 0) AS scope_end
FROM tenor.versions v
JOIN tenor.facts f ON f.analysis_id = v.analysis_id
CROSS JOIN generate_subscripts(f.mentions, 1) i
WHERE v.superseded_at IS NULL;

-- A verdict that no expression accounts for came from the entity's mentions, and their scopes if they have any.
CREATE VIEW tenor.evidence AS
SELECT v.story_key, v.story_id, f.entity_id, f.type, f.name, f.ticker, f.role,
       s.kind, (ARRAY['title', 'text'])[s.field] AS field, s.start_offset, s.end_offset,
       (SELECT substr(CASE s.field WHEN 1 THEN t.title ELSE t.text END, s.start_offset + 1, s.end_offset - s.start_offset)
        FROM tenor.revisions r JOIN tenor.texts t ON t.id = r.text_id WHERE r.id = v.revision_id) AS text,
       (ARRAY['positive', 'neutral', 'negative'])[s.sentiment] AS sentiment,
       v.copy_of IS NOT NULL AS is_copy, f.published_at
FROM tenor.versions v
JOIN tenor.facts f ON f.analysis_id = v.analysis_id
CROSS JOIN LATERAL (
    SELECT 'expression', f.expressions[i][1], f.expressions[i][2], f.expressions[i][3], f.expressions[i][4]
    FROM generate_subscripts(f.expressions, 1) i
    UNION ALL
    SELECT DISTINCT CASE WHEN scoped THEN 'scope' ELSE 'mention' END, f.mentions[i][1],
           f.mentions[i][CASE WHEN scoped THEN 6 ELSE 2 END], f.mentions[i][CASE WHEN scoped THEN 7 ELSE 3 END], f.mentions[i][4]
    FROM generate_subscripts(f.mentions, 1) i, LATERAL (SELECT 0 < ANY (f.mentions[:][7:7])) scopes (scoped)
    WHERE (f.mentions[i][7] > 0 OR NOT scoped)
      AND CASE f.sentiment WHEN 'positive' THEN 1 <> ALL (f.expressions[:][4:4])
                           WHEN 'negative' THEN 3 <> ALL (f.expressions[:][4:4])
                           ELSE cardinality(f.expressions) = 0 END
) s (kind, field, start_offset, end_offset, sentiment)
WHERE v.superseded_at IS NULL;

CREATE VIEW tenor.treatment_evidence AS
SELECT drug.story_key, drug.story_id, drug.entity_id AS drug_id, drug.name AS drug,
       disease.entity_id AS disease_id, disease.name AS disease, person.entity_id AS physician_id, person.name AS physician,
       drug.field, drug.start_offset, drug.end_offset, drug.text, drug.sentiment, drug.is_copy, drug.published_at
FROM tenor.evidence drug
LEFT JOIN LATERAL (SELECT entity_id, name, kind, field, start_offset, end_offset FROM tenor.evidence
                   WHERE story_key = drug.story_key AND type = 'disease' OFFSET 0) disease USING (kind, field, start_offset, end_offset)
LEFT JOIN LATERAL (SELECT entity_id, name, kind, field, start_offset, end_offset FROM tenor.evidence
                   WHERE story_key = drug.story_key AND type = 'person' OFFSET 0) person USING (kind, field, start_offset, end_offset)
WHERE drug.type = 'drug' AND drug.kind = 'expression';

CREATE VIEW tenor.sentiment_hourly AS
SELECT s.entity_id, e.type, e.name, e.ticker, e.sector, s.hour,
       s.positive + s.neutral + s.negative AS stories, s.positive, s.neutral, s.negative,
       s.weighted_score::float8 / nullif(s.weight, 0)::float8 AS score,
       s.weight::float8 / 1e11 AS weight, s.weighted_score::float8 / 1e11 AS weighted_score,
       s.positive_weight::float8 / 1e11 AS positive_weight, s.negative_weight::float8 / 1e11 AS negative_weight
FROM tenor.hourly_sums s
LEFT JOIN tenor.entity_names e USING (entity_id)
WHERE s.positive + s.neutral + s.negative <> 0;

CREATE VIEW tenor.sentiment_daily AS
SELECT s.entity_id, e.type, e.name, e.ticker, e.sector, s.day,
       s.positive + s.neutral + s.negative AS stories, s.positive, s.neutral, s.negative,
       s.weighted_score::float8 / nullif(s.weight, 0)::float8 AS score,
       s.weight::float8 / 1e11 AS weight, s.weighted_score::float8 / 1e11 AS weighted_score,
       s.positive_weight::float8 / 1e11 AS positive_weight, s.negative_weight::float8 / 1e11 AS negative_weight
FROM tenor.daily_sums s
LEFT JOIN tenor.entity_names e USING (entity_id)
WHERE s.positive + s.neutral + s.negative <> 0;

CREATE VIEW tenor.model_comparison AS
SELECT v.story_key, v.story_id, other.model AS other_model, f.*
FROM tenor.versions v
JOIN tenor.analyses other ON other.revision_id = v.revision_id AND other.id <> v.analysis_id
CROSS JOIN LATERAL (
    SELECT entity_id, coalesce(s.name, o.name) AS name, coalesce(s.ticker, o.ticker) AS ticker,
           greatest(s.relevance, o.relevance) AS relevance,
           s.sentiment, s.score, o.sentiment AS other_sentiment, o.score AS other_score
    FROM (SELECT * FROM tenor.facts WHERE analysis_id = v.analysis_id) s
    FULL JOIN (SELECT * FROM tenor.facts WHERE analysis_id = other.id) o USING (entity_id)
) f
WHERE v.superseded_at IS NULL;
