package message

// TopicFeeds is private to ingest and tenor status. It holds what each poll of a feed found.
const TopicFeeds = "feeds"
