-- Rows of the derived views that differ from a recomputation, either way round.
WITH counted AS (
    SELECT grain, entity_id, date_trunc(grain, published_at, 'UTC') AS period,
           count(*) AS stories, count(*) FILTER (WHERE sentiment = 'positive') AS positive,
           count(*) FILTER (WHERE sentiment = 'neutral') AS neutral, count(*) FILTER (WHERE sentiment = 'negative') AS negative,
           sum(relevance * score) / nullif(sum(relevance), 0) AS score, sum(relevance) AS weight, sum(relevance * score) AS weighted_score,
           sum(relevance * (sentiment = 'positive')::int) AS positive_weight, sum(relevance * (sentiment = 'negative')::int) AS negative_weight
    FROM tenor.story_sentiment, unnest(ARRAY['hour', 'day']) grain
    WHERE role = 'subject' AND NOT is_copy
    GROUP BY 1, 2, 3
), stored AS (
    SELECT 'hour' AS grain, entity_id, hour AS period, stories, positive, neutral, negative,
           score, weight, weighted_score, positive_weight, negative_weight
    FROM tenor.sentiment_hourly
    UNION ALL
    SELECT 'day', entity_id, day::timestamp AT TIME ZONE 'UTC', stories, positive, neutral, negative,
           score, weight, weighted_score, positive_weight, negative_weight
    FROM tenor.sentiment_daily
), named AS (
    SELECT DISTINCT ON (entity_id) entity_id, type, name, ticker, sector, published_at
    FROM tenor.story_sentiment
    ORDER BY entity_id, published_at DESC, ARRAY[type, name, ticker, sector] DESC
)
SELECT c::text AS recomputed, s::text AS stored
FROM counted c FULL JOIN stored s USING (grain, entity_id, period)
WHERE (c.stories, c.positive, c.neutral, c.negative, c.score IS NULL) IS DISTINCT FROM (s.stories, s.positive, s.neutral, s.negative, s.score IS NULL)
   OR greatest(abs(c.score - s.score), abs(c.weight - s.weight), abs(c.weighted_score - s.weighted_score),
               abs(c.positive_weight - s.positive_weight), abs(c.negative_weight - s.negative_weight)) > 1e-9
UNION ALL
SELECT n::text, e::text FROM named n FULL JOIN tenor.entities e USING (entity_id) WHERE n::text IS DISTINCT FROM e::text
