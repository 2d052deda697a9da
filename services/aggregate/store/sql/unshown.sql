-- The next current stories, after the version $2, that do not show the model $1.
SELECT v.id, r.key, r.revision, coalesce(r.story_id, ''), coalesce(r.source, ''), coalesce(r.url, ''),
       r.published_at, r.updated_at, r.received_at, r.date_only, r.time_missing, r.cut_short,
       other.scored, t.id IS NOT NULL, coalesce(t.title, ''), coalesce(t.text, '')
FROM (SELECT * FROM tenor.versions v
      WHERE id > $2 AND superseded_at IS NULL AND (SELECT model FROM tenor.analyses WHERE id = v.analysis_id) <> $1
      ORDER BY id LIMIT $3) v
JOIN tenor.revisions r ON r.id = v.revision_id
CROSS JOIN LATERAL (SELECT count(*) > 0 AS scored FROM tenor.analyses WHERE revision_id = r.id AND model = $1) other
LEFT JOIN tenor.texts t ON t.id = r.text_id AND NOT other.scored
ORDER BY v.id
