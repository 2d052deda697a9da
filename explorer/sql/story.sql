SELECT coalesce(title, ''), coalesce(text, ''), coalesce(source, ''), coalesce(url, ''), published_at, date_only, time_missing,
       cut_short, unknown_language, model, is_correction, coalesce(copy_of, '')
FROM tenor.stories
WHERE story_key = $1
