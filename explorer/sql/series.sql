-- An entity's figures by $4, for about $3 days that end with its last news up to $2.
WITH shown AS (SELECT day AS last FROM tenor.sentiment_daily WHERE entity_id = $1 AND day <= $2 ORDER BY day DESC LIMIT 1)
SELECT date_trunc($4, day::timestamp), sum(positive), sum(neutral), sum(negative), sum(weight), sum(weighted_score)
FROM tenor.sentiment_daily
WHERE entity_id = $1
  AND day >= (SELECT date_trunc($4, (last - $3::int + 1)::timestamp)::date FROM shown)
  AND day <= (SELECT last FROM shown)
GROUP BY 1
ORDER BY 1
