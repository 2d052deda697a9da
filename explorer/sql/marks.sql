SELECT entity_id, field, start_offset, end_offset, 'name', '' FROM tenor.mentions WHERE story_key = $1
UNION
SELECT entity_id, field, scope_start, scope_end, 'scope', coalesce(sentiment, '') FROM tenor.mentions WHERE story_key = $1 AND scope_end IS NOT NULL
UNION
SELECT entity_id, field, start_offset, end_offset, 'expression', sentiment FROM tenor.evidence WHERE story_key = $1 AND kind = 'expression'
