INSERT INTO tenor.versions (id, revision_id, analysis_id, story_key, is_correction, copy_of, available_at)
SELECT *, (SELECT tenor.clock_time()) FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[], $5::boolean[], $6::text[])
