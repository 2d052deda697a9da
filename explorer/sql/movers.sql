SELECT entity_id, e.type, e.name, coalesce(e.ticker, ''), coalesce(e.sector, ''), m.stories, m.score
FROM (SELECT entity_id, sum(stories) AS stories, sum(weighted_score) / nullif(sum(weight), 0) AS score, abs(sum(weighted_score)) AS size
      FROM tenor.sentiment_daily
      WHERE day > $1::date - $2::int AND day <= $1
      GROUP BY entity_id
      ORDER BY size DESC, entity_id
      LIMIT $3) m
JOIN tenor.entities e USING (entity_id)
ORDER BY m.size DESC, entity_id
