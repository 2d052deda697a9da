SELECT setval('tenor.clock', greatest(last_value + 1, (extract(epoch FROM clock_timestamp()) * 1000000)::bigint)) FROM tenor.clock
