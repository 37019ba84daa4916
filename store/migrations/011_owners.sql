-- Aurora keeps unlogged tables through a failover, so a lease is tied to the server's start as well.
ALTER TABLE {sync}.fences ADD server_started_at timestamptz NOT NULL DEFAULT pg_postmaster_start_time();

-- The tables and scopes that this schema writes. Until it is set, the model says which.
ALTER TABLE {sync}.state ADD claims jsonb;
