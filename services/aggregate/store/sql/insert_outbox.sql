INSERT INTO tenor.outbox (closed_id, opened_id)
SELECT * FROM unnest($1::bigint[], $2::bigint[])
