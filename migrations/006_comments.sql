-- +goose Up
COMMENT ON SCHEMA tenor IS 'Entity-level sentiment on news. The views and the commented functions are the interface.';

COMMENT ON VIEW tenor.stories IS 'A current story: its newest revision, unless retracted.';
COMMENT ON VIEW tenor.story_revisions IS 'A revision that was received, current or not, retractions included.';
COMMENT ON VIEW tenor.entities IS 'An entity in some current story, as the latest of those names it.';
COMMENT ON VIEW tenor.story_sentiment IS 'What a current story means for one entity.';
COMMENT ON VIEW tenor.story_sentiment_history IS 'A row that is or ever was in story_sentiment, with when it left.';
COMMENT ON VIEW tenor.mentions IS 'A reference to an entity in a current story.';
COMMENT ON VIEW tenor.evidence IS 'Quoted words behind a row of story_sentiment.';
COMMENT ON VIEW tenor.treatment_evidence IS 'An expression about a drug, with each disease and person that it is also about.';
COMMENT ON VIEW tenor.sentiment_hourly IS 'An entity and UTC hour of publication, over subjects in stories that are not copies.';
COMMENT ON VIEW tenor.sentiment_daily IS 'An entity and UTC day of publication, over subjects in stories that are not copies.';
COMMENT ON VIEW tenor.model_comparison IS 'An entity in a current story, as shown and as another stored model has it.';

COMMENT ON FUNCTION tenor.story_sentiment_as_of IS 'story_sentiment as it stood at a past moment. The answer never changes.';
COMMENT ON FUNCTION tenor.publication_clock IS
    'When a row would have been known, had it arrived a fixed delay after publication or update. An assumption, for backfills.';
COMMENT ON FUNCTION tenor.story_sentiment_by_publication_clock IS 'The current rows whose publication_clock is at or before t.';
COMMENT ON FUNCTION tenor.published_by IS 'The time of publication, or for a bare date the end of that day in the zone.';
COMMENT ON FUNCTION tenor.trading_day IS 'The weekday whose close is the first after t. Holidays are not known.';
COMMENT ON FUNCTION tenor.last_close IS 'The latest weekday close at or before t.';
COMMENT ON FUNCTION tenor.sentiment_by_trading_day IS 'Like sentiment_daily, from one weekday close to the next.';
COMMENT ON FUNCTION tenor.movers IS 'The rows of sentiment_daily with the largest weighted_score, good or bad, on a day.';
COMMENT ON FUNCTION tenor.unusual IS 'Each entity with news on a day, against its previous 30 days. z is the change of score in standard deviations.';
COMMENT ON FUNCTION tenor.purge_text IS 'Deletes the title and text of every revision of a story, and counts them. The numbers stay.';

-- A column's name means the same in every view, so each is described once.
-- +goose StatementBegin
DO $$
DECLARE
    statement text;
BEGIN
    FOR statement IN
        SELECT format('COMMENT ON COLUMN tenor.%I.%I IS %L', c.relname, a.attname, meaning)
        FROM pg_class c
        JOIN pg_attribute a ON a.attrelid = c.oid
        JOIN (VALUES
            ('story_key', 'Identifies the story across its revisions.'),
            ('key', 'The key in the messages. It is story_key too, unless unrelated stories share it.'),
            ('story_id', 'The story''s id, as sent.'),
            ('source', 'The story''s source, as sent.'),
            ('url', 'The story''s URL, as sent.'),
            ('title', 'The story''s title. NULL if it has none, or once purged.'),
            ('text', 'The words of the story or span. NULL if there are none, or once purged.'),
            ('cut_short', 'Whether the vendor truncated the text.'),
            ('unknown_language', 'Whether the story is not in the model''s language, and so has no entities.'),
            ('revision', 'A hash of the revision''s content.'),
            ('retracted', 'Whether this revision withdraws the story.'),
            ('is_current', 'Whether this revision is the one in stories.'),
            ('is_correction', 'Whether the story has had other words, or its title says that it is corrected.'),
            ('is_copy', 'Whether the story repeats an earlier one. Rollups leave copies out.'),
            ('copy_of', 'For a copy, the story_key of the first report.'),
            ('model', 'The versions of the model, method and directory that analysed the story.'),
            ('published_at', 'When the story was published; see date_only and time_missing.'),
            ('date_only', 'Whether only a date was given. published_at is then its start in UTC.'),
            ('time_missing', 'Whether no time was given. published_at is then received_at.'),
            ('updated_at', 'When the publisher made this revision, if it said.'),
            ('received_at', 'When Tenor first received this revision.'),
            ('available_at', 'When the row, with these values, was written here.'),
            ('superseded_at', 'When the row was replaced or removed. NULL while it is current.'),
            ('version_id', 'Shared by the rows of a story that were written together.'),
            ('last_published_at', 'When the entity''s latest story was published.'),
            ('entity_id', 'Identifies the entity across renames and ticker changes.'),
            ('type', 'company, organization, person, asset, drug, disease, or a type of your own model.'),
            ('name', 'The entity''s usual name.'),
            ('ticker', 'The entity''s ticker, if known.'),
            ('sector', 'The entity''s sector, if known.'),
            ('role', 'Why the entity appears: subject, source or boilerplate.'),
            ('focus', 'How the story treats the entity: main, related, few or minor.'),
            ('relevance', 'The probability that the entity is a topic of the story.'),
            ('sentiment', 'What the words mean for the entity: positive, neutral or negative.'),
            ('score', 'P(positive) - P(negative), from -1 to 1. In a rollup, weighted_score / weight.'),
            ('p_positive', 'The probability that the story is good for the entity.'),
            ('p_neutral', 'The probability that the story is neither good nor bad for the entity.'),
            ('p_negative', 'The probability that the story is bad for the entity.'),
            ('kind', 'Of a mention: name, ticker, nominal or pronoun. Of evidence: expression; or else scope or mention, when no expression accounts for the verdict.'),
            ('field', 'Where the span lies: title or text.'),
            ('start_offset', 'Where the span starts in its field, in characters from 0.'),
            ('end_offset', 'Where the span ends, exclusive.'),
            ('scope_start', 'Where the words that decided the mention''s sentiment start, in the same field.'),
            ('scope_end', 'Where those words end, exclusive.'),
            ('drug_id', 'The drug''s entity_id.'),
            ('drug', 'The drug''s name.'),
            ('disease_id', 'The entity_id of a disease that shares the expression, if any.'),
            ('disease', 'That disease''s name.'),
            ('physician_id', 'The entity_id of a person who shares the expression, if any.'),
            ('physician', 'That person''s name.'),
            ('hour', 'The start of the UTC hour of publication.'),
            ('day', 'The UTC day of publication.'),
            ('stories', 'How many stories have the entity as a subject. No news is no row.'),
            ('positive', 'How many of those are positive.'),
            ('neutral', 'How many of those are neutral.'),
            ('negative', 'How many of those are negative.'),
            ('weight', 'The sum of relevance.'),
            ('weighted_score', 'The sum of relevance times score. Over any rows, sum(weighted_score) / sum(weight) is their score.'),
            ('positive_weight', 'The sum of relevance over the positive stories.'),
            ('negative_weight', 'The sum of relevance over the negative stories.'),
            ('other_model', 'A model whose analysis of the story is stored but not shown.'),
            ('other_sentiment', 'The other model''s sentiment. NULL if it does not find the entity.'),
            ('other_score', 'The other model''s score.')
        ) glossary (name, meaning) ON name = a.attname
        WHERE c.relnamespace = 'tenor'::regnamespace AND c.relkind = 'v'
    LOOP
        EXECUTE statement;
    END LOOP;
END $$;
-- +goose StatementEnd
