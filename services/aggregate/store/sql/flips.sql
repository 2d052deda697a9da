SELECT coalesce(f.story_id, f.story_key), coalesce(s.title, ''), f.name, f.sentiment, f.other_sentiment
FROM (SELECT *, relevance * abs(other_score - score) AS size
      FROM tenor.model_comparison
      WHERE other_model = $1 AND sentiment <> other_sentiment
      ORDER BY size DESC, story_key, entity_id LIMIT $2) f
JOIN tenor.stories s USING (story_key)
ORDER BY f.size DESC, f.story_key, f.entity_id
