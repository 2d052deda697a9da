-- The latest story names an entity. Ties go by the names, so that order of arrival never shows.
MERGE INTO tenor.entity_names e
USING (SELECT DISTINCT ON (entity_id) *
       FROM (SELECT entity_id, analysis_id, published_at, type, name, ticker, sector
             FROM tenor.facts WHERE analysis_id = ANY ($1::bigint[]) OFFSET 0) f
       ORDER BY entity_id, published_at DESC, type COLLATE "C" DESC, name COLLATE "C" DESC, ticker DESC, sector COLLATE "C" DESC, analysis_id DESC) f
ON e.entity_id = f.entity_id
WHEN MATCHED AND (e.name IS NULL OR f.published_at > e.published_at OR f.published_at = e.published_at
                  AND ARRAY[f.type, f.name, f.ticker, f.sector] >= ARRAY[e.type, e.name, e.ticker, e.sector]) THEN
    UPDATE SET analysis_id = f.analysis_id, published_at = f.published_at, type = f.type, name = f.name, ticker = f.ticker, sector = f.sector
WHEN NOT MATCHED THEN
    INSERT (entity_id, analysis_id, published_at, type, name, ticker, sector)
    VALUES (f.entity_id, f.analysis_id, f.published_at, f.type, f.name, f.ticker, f.sector)
