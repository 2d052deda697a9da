UPDATE tenor.versions SET superseded_at = (SELECT tenor.clock_time()) WHERE id = ANY ($1::bigint[])
