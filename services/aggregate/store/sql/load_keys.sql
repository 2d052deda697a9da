-- OFFSET 0, here and elsewhere, keeps the join starting from the given keys.
SELECT r.key, r.id, r.text_id, r.revision, r.published_at, r.updated_at, r.received_at,
       r.time_missing, r.retracted, r.wording,
       a.id, a.model, a.fingerprint,
       v.id, v.story_key, v.is_correction, v.copy_of
FROM tenor.revisions r
LEFT JOIN LATERAL (SELECT * FROM tenor.analyses WHERE revision_id = r.id OFFSET 0) a ON true
LEFT JOIN LATERAL (SELECT * FROM tenor.versions WHERE analysis_id = a.id AND superseded_at IS NULL OFFSET 0) v ON true
WHERE r.key = ANY ($1::text[])
ORDER BY r.id + 0, a.id
