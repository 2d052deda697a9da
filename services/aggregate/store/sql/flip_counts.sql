SELECT coalesce(sentiment, ''), coalesce(other_sentiment, ''), count(*)
FROM tenor.model_comparison
WHERE other_model = $1
GROUP BY 1, 2
ORDER BY 3 DESC, 1, 2
