INSERT INTO tenor.versions (id, revision_id, analysis_id, story_key, is_correction, copy_of, story_id, available_at)
SELECT *, (SELECT story_id FROM tenor.revisions WHERE id = v.revision_id), (SELECT tenor.clock_time())
FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[], $5::boolean[], $6::text[]) v (id, revision_id)
