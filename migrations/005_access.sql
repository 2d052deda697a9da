-- +goose Up
-- Revisions that were only ever shown as an unrelated story under the same key are spared.
CREATE FUNCTION tenor.purge_text(story_key text) RETURNS bigint LANGUAGE sql AS $$
    WITH purged AS (
        DELETE FROM tenor.texts WHERE id IN (
            SELECT r.text_id FROM tenor.revisions r
            LEFT JOIN tenor.versions v ON v.revision_id = r.id
            WHERE r.key = split_part(purge_text.story_key, '~', 1)
              AND (v.id IS NULL OR v.story_key = purge_text.story_key))
        RETURNING id)
    SELECT count(*) FROM purged
$$;

REVOKE EXECUTE ON FUNCTION tenor.purge_text, tenor.take_turn FROM PUBLIC;

-- Roles belong to the whole server, so another database may be making this one right now.
-- +goose StatementBegin
DO $$
DECLARE
    view regclass;
BEGIN
    BEGIN
        CREATE ROLE tenor_reader NOLOGIN;
    EXCEPTION WHEN duplicate_object OR unique_violation OR insufficient_privilege THEN NULL;
    END;
    IF to_regrole('tenor_reader') IS NOT NULL THEN
        GRANT USAGE ON SCHEMA tenor TO tenor_reader;
        FOR view IN SELECT oid FROM pg_class WHERE relnamespace = 'tenor'::regnamespace AND relkind = 'v' LOOP
            EXECUTE format('GRANT SELECT ON %s TO tenor_reader', view);
        END LOOP;
    END IF;
END $$;
-- +goose StatementEnd
