INSERT INTO tenor.texts (id, title, text)
SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[])
