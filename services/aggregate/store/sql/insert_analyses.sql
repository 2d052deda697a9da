INSERT INTO tenor.analyses (id, revision_id, model, unknown_language, fingerprint)
SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::boolean[], $5::bytea[])
