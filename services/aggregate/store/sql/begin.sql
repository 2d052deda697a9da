-- Every statement of ours starts from a few keys. Plans are made once, perhaps while the
-- tables are still empty, so scans and joins that read a whole table are ruled out.
BEGIN ISOLATION LEVEL READ COMMITTED;
SET LOCAL plan_cache_mode = force_generic_plan;
SET LOCAL enable_seqscan = off;
SET LOCAL enable_hashjoin = off;
SET LOCAL enable_mergejoin = off;
SET LOCAL enable_material = off;
SET LOCAL max_parallel_workers_per_gather = 0;
SET LOCAL jit = off;
