-- Entities that took their name from an analysis no longer shown take it from the next latest.
UPDATE tenor.entity_names e SET (analysis_id, published_at, type, name, ticker, sector) = (
    SELECT f.analysis_id, f.published_at, f.type, f.name, f.ticker, f.sector
    FROM tenor.facts f
    WHERE f.entity_id = e.entity_id
      AND EXISTS (SELECT FROM tenor.versions WHERE analysis_id = f.analysis_id AND superseded_at IS NULL OFFSET 0)
    ORDER BY f.published_at DESC, ARRAY[f.type, f.name, f.ticker, f.sector] DESC, f.analysis_id DESC
    LIMIT 1)
WHERE e.entity_id = ANY (ARRAY(SELECT entity_id FROM tenor.facts WHERE analysis_id = ANY ($1::bigint[])))
  AND e.analysis_id = ANY ($1::bigint[])
