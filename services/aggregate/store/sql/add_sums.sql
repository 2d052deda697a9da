-- $2 is 1 for an analysis that starts to count and -1 for one that stops.
WITH change AS (
    SELECT f.entity_id, date_trunc('hour', f.published_at, 'UTC') AS hour,
           sum(sign * (f.sentiment = 'positive')::int) AS positive,
           sum(sign * (f.sentiment = 'neutral')::int) AS neutral,
           sum(sign * (f.sentiment = 'negative')::int) AS negative,
           sum(sign * f.weight) AS weight,
           sum(sign * f.weighted_score) AS weighted_score,
           coalesce(sum(sign * f.weight) FILTER (WHERE f.sentiment = 'positive'), 0) AS positive_weight,
           coalesce(sum(sign * f.weight) FILTER (WHERE f.sentiment = 'negative'), 0) AS negative_weight
    FROM unnest($1::bigint[], $2::int[]) counted (analysis_id, sign)
    CROSS JOIN LATERAL (
        SELECT entity_id, published_at, sentiment,
               round(relevance::numeric, 20) AS weight, round((relevance * score)::numeric, 20) AS weighted_score
        FROM tenor.facts WHERE analysis_id = counted.analysis_id AND role = 'subject' OFFSET 0) f
    GROUP BY 1, 2
), hourly AS (
    INSERT INTO tenor.hourly_sums AS s (entity_id, hour, positive, neutral, negative, weight, weighted_score, positive_weight, negative_weight)
    SELECT * FROM change
    ON CONFLICT (entity_id, hour) DO UPDATE SET
        positive = s.positive + excluded.positive, neutral = s.neutral + excluded.neutral, negative = s.negative + excluded.negative,
        weight = s.weight + excluded.weight, weighted_score = s.weighted_score + excluded.weighted_score,
        positive_weight = s.positive_weight + excluded.positive_weight, negative_weight = s.negative_weight + excluded.negative_weight
)
INSERT INTO tenor.daily_sums AS s (entity_id, day, positive, neutral, negative, weight, weighted_score, positive_weight, negative_weight)
SELECT entity_id, (hour AT TIME ZONE 'UTC')::date, sum(positive), sum(neutral), sum(negative),
       sum(weight), sum(weighted_score), sum(positive_weight), sum(negative_weight)
FROM change
GROUP BY 1, 2
ON CONFLICT (entity_id, day) DO UPDATE SET
    positive = s.positive + excluded.positive, neutral = s.neutral + excluded.neutral, negative = s.negative + excluded.negative,
    weight = s.weight + excluded.weight, weighted_score = s.weighted_score + excluded.weighted_score,
    positive_weight = s.positive_weight + excluded.positive_weight, negative_weight = s.negative_weight + excluded.negative_weight
