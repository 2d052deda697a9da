SELECT e.name, coalesce(e.ticker, ''), t.stories, t.positive, t.neutral, t.negative, t.weighted_score / t.weight
FROM (SELECT entity_id, sum(stories) AS stories, sum(positive) AS positive, sum(neutral) AS neutral, sum(negative) AS negative,
             sum(weight) AS weight, sum(weighted_score) AS weighted_score
      FROM tenor.sentiment_daily
      GROUP BY 1 HAVING sum(weight) > 0
      ORDER BY weight DESC, entity_id LIMIT $1) t
JOIN tenor.entities e USING (entity_id)
ORDER BY t.weight DESC, entity_id
