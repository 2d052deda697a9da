INSERT INTO tenor.facts (analysis_id, published_at, entity_id, type, name, ticker, sector, role, focus, sentiment,
                         relevance, score, p_positive, p_neutral, p_negative, mentions, expressions)
SELECT unnest($1::bigint[]), unnest($2::timestamptz[]), unnest($3::text[]), unnest($4::text[]), unnest($5::text[]),
       unnest($6::text[]), unnest($7::text[]), unnest($8::text[]), unnest($9::text[]), unnest($10::text[]),
       unnest($11::float8[]), unnest($12::float8[]), unnest($13::float8[]), unnest($14::float8[]), unnest($15::float8[]),
       unnest($16::text[])::int[], unnest($17::text[])::int[]
