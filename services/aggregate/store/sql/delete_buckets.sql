DELETE FROM tenor.buckets WHERE ctid = ANY (ARRAY(
    SELECT (SELECT ctid FROM tenor.buckets WHERE bucket = old.bucket AND version_id = old.version_id)
    FROM unnest($1::bigint[], $2::bigint[]) old (bucket, version_id)))
