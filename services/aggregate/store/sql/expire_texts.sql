-- Ids rise with stored_at, so the oldest texts come first.
DELETE FROM tenor.texts
WHERE id IN (SELECT id FROM tenor.texts ORDER BY id LIMIT 5000) AND stored_at < now() - $1::interval
