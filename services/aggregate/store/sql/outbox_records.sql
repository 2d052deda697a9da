-- Every row of an opened version, and a retraction of each entity that only the closed one had.
SELECT side.retracted, h.story_key, coalesce(h.story_id, ''), h.entity_id, h.type, h.name, coalesce(h.ticker, ''), coalesce(h.sector, ''),
       h.role, h.focus, h.relevance, h.sentiment, h.score, h.p_positive, h.p_neutral, h.p_negative,
       h.is_copy, coalesce(h.copy_of, ''), coalesce(h.source, ''), h.revision, h.model,
       h.published_at, h.date_only, h.time_missing, h.updated_at, h.received_at,
       CASE WHEN side.retracted THEN h.superseded_at ELSE h.available_at END
FROM unnest($1::bigint[], $2::bigint[]) change (closed_id, opened_id)
CROSS JOIN LATERAL (VALUES (change.closed_id, true), (change.opened_id, false)) side (version_id, retracted)
CROSS JOIN LATERAL (SELECT * FROM tenor.story_sentiment_history WHERE version_id = side.version_id OFFSET 0) h
WHERE NOT side.retracted
   OR h.entity_id NOT IN (SELECT entity_id FROM tenor.story_sentiment_history WHERE version_id = change.opened_id)
