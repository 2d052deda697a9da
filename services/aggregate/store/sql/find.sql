SELECT r.story_key, r.revision, coalesce(r.story_id, ''), coalesce(r.source, ''), coalesce(r.title, ''), r.received_at,
       r.retracted, r.is_current, s.available_at, coalesce(s.copy_of, ''), coalesce(s.model, ''),
       (SELECT count(*) FROM tenor.story_sentiment WHERE story_key = s.story_key)
FROM tenor.story_revisions r
LEFT JOIN tenor.stories s ON r.is_current AND s.story_key = r.story_key
WHERE r.story_id = $1 OR r.key = split_part($1, '~', 1)
ORDER BY r.story_key, r.received_at
