-- The latest story names an entity. Ties go by the names, so that order of arrival never shows.
INSERT INTO tenor.entity_names AS e (entity_id, analysis_id, published_at, type, name, ticker, sector)
SELECT DISTINCT ON (entity_id) *
FROM (SELECT entity_id, analysis_id, published_at, type, name, ticker, sector
      FROM tenor.facts WHERE analysis_id = ANY ($1::bigint[]) OFFSET 0) f
ORDER BY entity_id, published_at DESC, ARRAY[type, name, ticker, sector] DESC, analysis_id DESC
ON CONFLICT (entity_id) DO UPDATE SET
    analysis_id = excluded.analysis_id, published_at = excluded.published_at,
    type = excluded.type, name = excluded.name, ticker = excluded.ticker, sector = excluded.sector
WHERE e.name IS NULL
   OR (excluded.published_at, ARRAY[excluded.type, excluded.name, excluded.ticker, excluded.sector])
      >= (e.published_at, ARRAY[e.type, e.name, e.ticker, e.sector])
