-- A lease holds only while it has a row here. A crash or a failover empties an
-- unlogged table, and those are just the events that can lose commits. So no worker
-- goes on from writes that the database has forgotten.
CREATE UNLOGGED TABLE {sync}.fences (
    worker_id text PRIMARY KEY REFERENCES {sync}.workers ON DELETE CASCADE
);
