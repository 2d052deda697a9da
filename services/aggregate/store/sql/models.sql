SELECT a.model, count(*), count(*) FILTER (WHERE a.id = v.analysis_id)
FROM tenor.versions v
JOIN tenor.analyses a USING (revision_id)
WHERE v.superseded_at IS NULL
GROUP BY 1
ORDER BY min(a.id)
