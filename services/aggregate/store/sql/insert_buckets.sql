INSERT INTO tenor.buckets (bucket, version_id)
SELECT * FROM unnest($1::bigint[], $2::bigint[])
