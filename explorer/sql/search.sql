-- $1 is a ticker, and $2 a pattern for part of a name.
SELECT entity_id, type, name, coalesce(ticker, ''), coalesce(sector, ''), 0, NULL::float8
FROM tenor.entities
WHERE ticker = $1 OR name ~* $2
ORDER BY ticker = $1 IS TRUE DESC, name ~* ('^' || $2) DESC, ticker IS NULL, length(name), entity_id
LIMIT $3
