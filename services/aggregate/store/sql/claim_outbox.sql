WITH claimed AS (
    DELETE FROM tenor.outbox
    WHERE id = ANY (ARRAY(SELECT id FROM tenor.outbox ORDER BY id LIMIT $1 FOR UPDATE SKIP LOCKED))
    RETURNING *)
SELECT array_agg(closed_id ORDER BY id), array_agg(opened_id ORDER BY id) FROM claimed
