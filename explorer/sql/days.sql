-- The last day with news up to $1, the last before the $2 days that end there, and where a step forward ends.
WITH shown AS (SELECT coalesce((SELECT day FROM tenor.sentiment_daily WHERE day <= $1 ORDER BY day DESC LIMIT 1),
                               (SELECT day FROM tenor.sentiment_daily ORDER BY day LIMIT 1)) AS last)
SELECT last,
       (SELECT day FROM tenor.sentiment_daily WHERE day <= last - $2::int ORDER BY day DESC LIMIT 1),
       (SELECT greatest(day, last + $2::int) FROM tenor.sentiment_daily WHERE day > last ORDER BY day LIMIT 1)
FROM shown
WHERE last IS NOT NULL
