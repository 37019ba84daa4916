-- A run has had a worker from its start to worked_until, but for idle_seconds.
ALTER TABLE {sync}.runs ADD worked_until timestamptz, ADD idle_seconds double precision NOT NULL DEFAULT 0;
UPDATE {sync}.runs SET worked_until = stopped_at;

-- Both are set while the worker finds the supplier down.
ALTER TABLE {sync}.workers ADD down_since timestamptz, ADD gives_up_at timestamptz;
