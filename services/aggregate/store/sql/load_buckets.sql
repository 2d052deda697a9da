SELECT v.*
FROM (SELECT DISTINCT version_id FROM tenor.buckets WHERE bucket = ANY ($1::bigint[])) b
CROSS JOIN LATERAL (
    SELECT id, revision_id, analysis_id, story_key, is_correction, coalesce(copy_of, ''),
           (SELECT published_at FROM tenor.revisions WHERE id = revision_id),
           (SELECT fingerprint FROM tenor.analyses WHERE id = analysis_id)
    FROM tenor.versions WHERE id = b.version_id OFFSET 0) v
