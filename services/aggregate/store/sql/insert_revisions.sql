INSERT INTO tenor.revisions (id, text_id, key, revision, story_id, source, url, published_at, updated_at, received_at,
                             date_only, time_missing, cut_short, retracted, wording)
SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[],
                     $8::timestamptz[], $9::timestamptz[], $10::timestamptz[],
                     $11::boolean[], $12::boolean[], $13::boolean[], $14::boolean[], $15::bytea[])
