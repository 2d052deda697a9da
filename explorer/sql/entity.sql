SELECT entity_id, type, name, coalesce(ticker, ''), coalesce(sector, ''), 0, NULL::float8
FROM tenor.entities
WHERE entity_id = $1
