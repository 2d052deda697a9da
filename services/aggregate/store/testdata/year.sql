-- Fills the tables with a year of stories up to 10 March 2026, far faster than the writer could:
-- ten entities each, from 50,000 of which the nth is about 1/n as common as the first. They have no text.
SET maintenance_work_mem = '1GB';
SET work_mem = '1GB';
SET max_parallel_workers_per_gather = 0;
SET max_parallel_maintenance_workers = 0;
SELECT setseed(0);

CREATE TEMP TABLE indexes AS
SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS remove,
       format('ALTER TABLE %s ADD %s', conrelid::regclass, pg_get_constraintdef(oid)) AS restore
FROM pg_constraint WHERE connamespace = 'tenor'::regnamespace AND contype = 'p'
UNION ALL
SELECT 'DROP INDEX tenor.' || indexname, indexdef FROM pg_indexes WHERE schemaname = 'tenor' AND indexname NOT LIKE '%_pkey';
DO $$ BEGIN EXECUTE (SELECT string_agg(remove, ';') FROM indexes); END $$;

INSERT INTO tenor.revisions
SELECT id, id, t, NULL, t, false, false, false, false, md5(id::text), md5(id || 'r'), 'year-' || id, 'wire', NULL, repeat('0', 300)::bytea
FROM generate_series(1, {stories}) id, LATERAL (SELECT timestamptz '2025-03-10 14:00+00' + interval '8760 hours' * (id::float8 / {stories})) p (t);
INSERT INTO tenor.analyses SELECT id, id, false, 'first', repeat('0', 400)::bytea FROM tenor.revisions;
INSERT INTO tenor.versions SELECT id, id, id, published_at, NULL, false, key, NULL, story_id FROM tenor.revisions;
INSERT INTO tenor.buckets
SELECT extract(epoch FROM published_at)::bigint >> 20 << 44 | ((random() * 4e12)::bigint << 1), id FROM tenor.revisions, generate_series(1, 9);

INSERT INTO tenor.entity_names
SELECT 'name:c' || n, 0, '2025-03-10', 'company', 'C' || n, CASE n WHEN 1 THEN 'AAPL' WHEN 12 THEN 'BA' ELSE 'C' || n END, 'sector ' || n % 11
FROM generate_series(1, 50009) n;

INSERT INTO tenor.facts
SELECT id, published_at, relevance, score, greatest(score, 0), 1 - abs(score), greatest(-score, 0),
       'name:c' || n, 'company', 'C' || n, CASE n WHEN 1 THEN 'AAPL' WHEN 12 THEN 'BA' ELSE 'C' || n END, 'sector ' || n % 11,
       CASE WHEN (id + place) % 5 > 0 THEN 'subject' ELSE 'source' END, 'few', CASE WHEN score < 0 THEN 'negative' ELSE 'positive' END,
       '{{1,0,4,1,1,0,20},{2,0,4,1,1,0,30}}', '{{2,5,20,1},{2,40,60,3}}'
FROM (SELECT id, published_at, place, random() AS relevance, 2 * random() - 1 AS score,
             place + floor(50000 ^ ((place + random()) / 10))::int AS n
      FROM tenor.revisions, generate_series(0, 9) place OFFSET 0) f;

INSERT INTO tenor.hourly_sums
SELECT sum(relevance * 1e11), sum(relevance * score * 1e11), sum(relevance * 1e11 * (score >= 0)::int), sum(relevance * 1e11 * (score < 0)::int),
       date_bin('1 hour', published_at, 'epoch'), count(*) FILTER (WHERE score >= 0), 0, count(*) FILTER (WHERE score < 0), entity_id
FROM tenor.facts WHERE role = 'subject' GROUP BY 5, entity_id ORDER BY 5;
INSERT INTO tenor.daily_sums
SELECT sum(weight), sum(weighted_score), sum(positive_weight), sum(negative_weight),
       (hour AT TIME ZONE interval '0')::date, sum(positive), 0, sum(negative), entity_id
FROM tenor.hourly_sums GROUP BY 5, entity_id ORDER BY 5;

DO $$ BEGIN EXECUTE (SELECT string_agg(restore, ';') FROM indexes); END $$;
RESET ALL;
