-- +goose Up
CREATE FUNCTION tenor.published_by(published_at timestamptz, date_only boolean, zone text) RETURNS timestamptz
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN date_only THEN ((published_at AT TIME ZONE 'UTC') + interval '1 day') AT TIME ZONE zone ELSE published_at END;

CREATE FUNCTION tenor.publication_clock(s tenor.story_sentiment, delay interval, zone text DEFAULT 'UTC') RETURNS timestamptz
LANGUAGE sql STABLE
RETURN greatest(tenor.published_by(s.published_at, s.date_only, zone), s.updated_at) + delay;

CREATE FUNCTION tenor.story_sentiment_by_publication_clock(t timestamptz, delay interval, zone text DEFAULT 'UTC')
RETURNS SETOF tenor.story_sentiment LANGUAGE sql STABLE AS $$
    SELECT * FROM tenor.story_sentiment s WHERE tenor.publication_clock(s, delay, zone) <= t
$$;

-- Adding the time left from the close to midnight turns "at or after the close" into "the next day".
-- Two days on, a Saturday or Sunday is in the week of the Monday that it belongs to.
CREATE FUNCTION tenor.trading_day(t timestamptz, zone text, close time) RETURNS date LANGUAGE sql IMMUTABLE
RETURN greatest(((t AT TIME ZONE zone) + (time '24:00' - close))::date,
                date_trunc('week', (t AT TIME ZONE zone) + (time '24:00' - close) + interval '2 days')::date);

CREATE FUNCTION tenor.last_close(zone text, close time, t timestamptz DEFAULT now()) RETURNS timestamptz LANGUAGE sql IMMUTABLE
RETURN (SELECT (day - CASE extract(isodow FROM day) WHEN 1 THEN 3 ELSE 1 END + close) AT TIME ZONE zone
        FROM tenor.trading_day(t, zone, close) day);

CREATE FUNCTION tenor.sentiment_by_trading_day(zone text, close time, since date DEFAULT '-infinity')
RETURNS TABLE (entity_id text, name text, ticker text, day date, stories bigint, positive bigint, neutral bigint, negative bigint,
               score float8, weight float8, weighted_score float8)
LANGUAGE sql STABLE AS $$
    SELECT e.entity_id, e.name, e.ticker, tenor.trading_day(tenor.published_by(s.published_at, s.date_only, zone), zone, close),
           count(*), count(*) FILTER (WHERE s.sentiment = 'positive'), count(*) FILTER (WHERE s.sentiment = 'neutral'),
           count(*) FILTER (WHERE s.sentiment = 'negative'),
           sum(s.relevance * s.score) / nullif(sum(s.relevance), 0), sum(s.relevance), sum(s.relevance * s.score)
    FROM tenor.entities e
    JOIN tenor.story_sentiment s USING (entity_id)
    WHERE s.role = 'subject' AND NOT s.is_copy
      AND s.published_at >= since - 6 -- for the index: more than a weekend and any zone's offset
      AND tenor.trading_day(tenor.published_by(s.published_at, s.date_only, zone), zone, close) >= since
    GROUP BY 1, 2, 3, 4
$$;

CREATE FUNCTION tenor.movers(day date, top int DEFAULT 20) RETURNS SETOF tenor.sentiment_daily LANGUAGE sql STABLE AS $$
    SELECT * FROM tenor.sentiment_daily d
    WHERE d.day = movers.day
    ORDER BY abs(d.weighted_score) DESC, d.entity_id
    LIMIT top
$$;

-- The floor on the spread keeps a flat month from making any change infinitely unusual.
CREATE FUNCTION tenor.unusual(day date)
RETURNS TABLE (entity_id text, name text, ticker text, stories int, score float8, weight float8,
               usual_stories float8, usual_score float8, days_with_news bigint, z float8)
LANGUAGE sql STABLE AS $$
    SELECT d.entity_id, d.name, d.ticker, d.stories, d.score, d.weight,
           past.stories, past.score, past.days, (d.score - past.score) / greatest(past.spread, 0.1)
    FROM tenor.sentiment_daily d
    LEFT JOIN (SELECT p.entity_id, sum(p.stories) / 30::float8 AS stories, sum(p.weighted_score) / nullif(sum(p.weight), 0) AS score,
                      count(*) AS days, stddev_samp(p.score) AS spread
               FROM tenor.sentiment_daily p
               WHERE p.day >= unusual.day - 30 AND p.day < unusual.day
               GROUP BY 1) past USING (entity_id)
    WHERE d.day = unusual.day
$$;
