SELECT s.story_key, s.published_at, s.date_only, coalesce(s.source, ''), s.role, s.sentiment, s.score, s.is_copy,
       coalesce((SELECT left(coalesce(nullif(title, ''), text), 300) FROM tenor.stories WHERE story_key = s.story_key), '')
FROM (SELECT * FROM tenor.story_sentiment
      WHERE entity_id = $1 AND published_at <= $2 AND (published_at < $2 OR story_key < $3)
      ORDER BY published_at DESC, story_key DESC
      LIMIT $4) s
ORDER BY s.published_at DESC, s.story_key DESC
