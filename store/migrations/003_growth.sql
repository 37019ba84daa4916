-- Rows cannot be deleted from a published table that has no replica identity, so every
-- bookkeeping table needs a primary key. REPLICA IDENTITY FULL would log each deleted
-- row's ids a second time.
ALTER TABLE {sync}.listing ADD id bigint GENERATED ALWAYS AS IDENTITY, ADD PRIMARY KEY (run_id, id);
DROP INDEX {sync}.change_log_run_id_idx;
ALTER TABLE {sync}.change_log ADD id bigint GENERATED ALWAYS AS IDENTITY, ADD PRIMARY KEY (run_id, id);
