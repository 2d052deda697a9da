-- Serves both rollups: the words in braces are filled in for each.
-- $2 is 1 for an analysis that starts to count and -1 for one that stops.
MERGE INTO tenor.{sums} s
USING (SELECT entity_id, period, sum(sign * positive) AS positive, sum(sign * neutral) AS neutral, sum(sign * negative) AS negative,
              sum(sign * weight) AS weight, sum(sign * weighted_score) AS weighted_score,
              sum(sign * positive * weight) AS positive_weight, sum(sign * negative * weight) AS negative_weight
       FROM unnest($1::bigint[], $2::int[]) counted (analysis_id, sign)
       CROSS JOIN LATERAL (
           SELECT entity_id, {of_publication} AS period, (sentiment = 'positive')::int AS positive,
                  (sentiment = 'neutral')::int AS neutral, (sentiment = 'negative')::int AS negative,
                  (relevance * 1e11)::bigint AS weight, (relevance * score * 1e11)::bigint AS weighted_score
           FROM tenor.facts WHERE analysis_id = counted.analysis_id AND role = 'subject' OFFSET 0) f
       GROUP BY 1, 2) c
ON s.entity_id = c.entity_id AND s.{period} = c.period
WHEN MATCHED THEN UPDATE SET
    positive = s.positive + c.positive, neutral = s.neutral + c.neutral, negative = s.negative + c.negative,
    weight = s.weight + c.weight, weighted_score = s.weighted_score + c.weighted_score,
    positive_weight = s.positive_weight + c.positive_weight, negative_weight = s.negative_weight + c.negative_weight
WHEN NOT MATCHED THEN
    INSERT (entity_id, {period}, positive, neutral, negative, weight, weighted_score, positive_weight, negative_weight)
    VALUES (c.entity_id, c.period, c.positive, c.neutral, c.negative, c.weight, c.weighted_score, c.positive_weight, c.negative_weight)
