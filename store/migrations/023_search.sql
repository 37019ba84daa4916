-- What the dashboard searches. It is made from the hotels' tables, and made again if a crash empties it.
CREATE UNLOGGED TABLE {sync}.search (
    hotel_id text COLLATE "C" PRIMARY KEY,
    name     text NOT NULL,
    city     text NOT NULL,
    words    tsvector NOT NULL
);
CREATE INDEX ON {sync}.search USING gin (words);

CREATE UNLOGGED TABLE {sync}.search_state (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    cursor jsonb NOT NULL
);

-- The ids of the entries that have been pruned from change_log.
ALTER TABLE {sync}.feed_state ADD pruned_entries int8multirange NOT NULL DEFAULT '{}';

-- The time of the latest change whose old rows have been pruned.
ALTER TABLE {sync}.state ADD history_pruned_through timestamptz;

CREATE INDEX ON {sync}.change_log (table_name, id) WHERE added;
