-- As of when a hotel's rows are, where no check says so: they came from a local file, or were held and then accepted.
ALTER TABLE {sync}.checks ADD content_as_of timestamptz[] NOT NULL DEFAULT '{}';
CREATE OR REPLACE VIEW {sync}.hotel_checks AS
SELECT bucket, one.* FROM {sync}.checks,
    unnest(ids, checked_at, changed_at, gone, due_at, due_reason, content_as_of) AS one (hotel_id, checked_at, changed_at, gone, due_at, due_reason, content_as_of);

-- The hotels that a further language's pass has taken. The first language has its own in chunks.
CREATE TABLE {sync}.translation_chunks (
    run_id    bigint REFERENCES {sync}.runs ON DELETE CASCADE,
    partition integer,
    number    integer,
    language  text COLLATE "C" NOT NULL,
    ids       text[] COLLATE "C" NOT NULL,
    PRIMARY KEY (run_id, partition, number)
);
ALTER TABLE {sync}.translated ADD pass integer NOT NULL DEFAULT 0, DROP CONSTRAINT translated_pkey, ADD PRIMARY KEY (run_id, hotel_id, pass);

-- For each of hotel_ids that had no rows in the table, the checksums of the keys that it got. NULL stands for any key.
ALTER TABLE {sync}.change_log ADD first_keys bytea[];

-- A swap run's first_keys, until the switch. A hotel's latest entry counts.
CREATE TABLE {sync}.staged_keys (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    table_name text NOT NULL,
    hotel_ids  text[] COLLATE "C" NOT NULL,
    first_keys bytea[] NOT NULL
);
