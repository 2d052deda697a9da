-- Writers take turns, and each stamps its changes from a clock that only rises. So everything up to a
-- time t is final once a later stamp has been given out, or once t has passed and nobody is writing.

-- +goose Up
-- The latest stamp, in microseconds. A sequence, because readers must see it before the commit.
CREATE SEQUENCE tenor.clock MINVALUE 0;

CREATE FUNCTION tenor.clock_time() RETURNS timestamptz LANGUAGE sql
RETURN timestamptz 'epoch' + (SELECT last_value FROM tenor.clock) * interval '1 microsecond';

CREATE FUNCTION tenor.writer() RETURNS int LANGUAGE sql
RETURN (SELECT pid FROM pg_locks
        WHERE locktype = 'advisory' AND (classid, objid, objsubid) = (1952804463, 1, 2) AND granted
          AND database = (SELECT oid FROM pg_database WHERE datname = current_database()));

-- A frozen or cut-off process must not hold up the others: its transaction is ended, and it will retry.
-- +goose StatementBegin
CREATE FUNCTION tenor.take_turn(patience interval DEFAULT '5 seconds') RETURNS void
LANGUAGE plpgsql SET lock_timeout = '1s' AS $$
BEGIN
    LOOP
        BEGIN
            PERFORM pg_advisory_xact_lock(1952804463, 1);
            RETURN;
        EXCEPTION WHEN lock_not_available THEN
            PERFORM pg_stat_clear_snapshot();
            PERFORM pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE pid = (SELECT tenor.writer()) AND wait_event_type = 'Client' AND state_change < clock_timestamp() - patience;
        END;
    END LOOP;
END $$;
-- +goose StatementEnd

CREATE FUNCTION tenor.last_visible_change() RETURNS timestamptz LANGUAGE sql STABLE SECURITY DEFINER
RETURN greatest((SELECT max(available_at) FROM tenor.versions), (SELECT max(superseded_at) FROM tenor.versions), 'epoch');

-- Waits until the time t is final, then returns the rows that changed after seen and up to t.
-- Being volatile, it can read commits that the calling query's snapshot cannot.
-- +goose StatementBegin
CREATE FUNCTION tenor.late_changes(seen timestamptz, t timestamptz) RETURNS SETOF tenor.story_sentiment_history
LANGUAGE plpgsql STRICT ROWS 1 SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    started CONSTANT timestamptz := clock_timestamp();
    changed bigint[];
BEGIN
    IF t <= seen THEN
        RETURN;
    ELSIF t > started + interval '1 second' THEN
        RAISE invalid_parameter_value USING MESSAGE = format('%s is in the future, so its answer could still change', t);
    ELSIF pg_is_in_recovery() THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = format('this replica is complete only up to %s', seen);
    END IF;
    LOOP
        EXIT WHEN tenor.clock_time() > t;
        IF clock_timestamp() > t THEN
            EXIT WHEN tenor.writer() IS NULL;
        END IF;
        IF clock_timestamp() > started + interval '10 seconds' THEN
            RAISE lock_not_available USING MESSAGE = format('a write from before %s is still open; ask again later', t);
        END IF;
        PERFORM pg_sleep(0.002);
    END LOOP;
    IF current_setting('transaction_isolation') IN ('repeatable read', 'serializable') AND tenor.clock_time() > seen THEN
        RAISE serialization_failure USING MESSAGE = format('this transaction''s snapshot is complete only up to %s', seen);
    END IF;
    changed := ARRAY(SELECT id FROM tenor.versions
                     WHERE available_at > seen AND available_at <= t OR superseded_at > seen AND superseded_at <= t);
    RETURN QUERY SELECT * FROM tenor.story_sentiment_history WHERE version_id = ANY (changed);
END $$;
-- +goose StatementEnd

-- Postgres inlines this, so the caller's conditions reach the indexes.
CREATE FUNCTION tenor.story_sentiment_as_of(t timestamptz) RETURNS SETOF tenor.story_sentiment LANGUAGE sql STABLE AS $$
    SELECT story_key, story_id, entity_id, type, name, ticker, sector,
           role, focus, relevance, sentiment, score, p_positive, p_neutral, p_negative,
           is_copy, copy_of, source, revision, model,
           published_at, date_only, time_missing, updated_at, received_at, available_at
    FROM (SELECT * FROM tenor.story_sentiment_history
          WHERE version_id NOT IN (SELECT version_id FROM tenor.late_changes(tenor.last_visible_change(), t))
          UNION ALL
          SELECT * FROM tenor.late_changes(tenor.last_visible_change(), t)) history
    WHERE available_at <= t AND (superseded_at IS NULL OR superseded_at > t)
$$;
