SELECT entity_id, name, coalesce(ticker, ''), role, relevance, sentiment, score
FROM tenor.story_sentiment
WHERE story_key = $1
ORDER BY relevance DESC, entity_id
