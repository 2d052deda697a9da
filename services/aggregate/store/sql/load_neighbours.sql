SELECT v.*
FROM (SELECT version_id FROM unnest($1::bigint[]) wanted,
           LATERAL (SELECT version_id FROM tenor.buckets WHERE bucket = wanted ORDER BY version_id DESC LIMIT $2) filed
      UNION
      SELECT id FROM tenor.versions WHERE copy_of = ANY ($3::text[]) AND superseded_at IS NULL) b
CROSS JOIN LATERAL (
    SELECT id, revision_id, analysis_id, story_key, is_correction, coalesce(copy_of, ''),
           (SELECT published_at FROM tenor.revisions WHERE id = revision_id),
           (SELECT fingerprint FROM tenor.analyses WHERE id = analysis_id)
    FROM tenor.versions WHERE id = b.version_id OFFSET 0) v
