BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
SET LOCAL TimeZone = 'UTC';
SET LOCAL statement_timeout = '15s';
SET LOCAL jit = off;
-- One entity has a million stories and the next has one, so no plan suits both.
SET LOCAL plan_cache_mode = force_custom_plan;
