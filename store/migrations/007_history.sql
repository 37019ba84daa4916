ALTER TABLE {sync}.change_log
    ADD added   boolean NOT NULL DEFAULT false, -- these hotels were not stored before
    ADD columns text[]; -- "type name" for each field of the rows in history; NULL if none were kept

CREATE UNIQUE INDEX ON {sync}.change_log (id);

-- A hotel's rows of one table before and after a change. They are kept whole, so that an
-- undo needs only the first entry, and compressed together, so that the second copy costs little.
CREATE TABLE {sync}.history (
    hotel_id  text COLLATE "C",
    change_id bigint, -- in change_log
    rows      bytea,  -- NULL for an added hotel's entry, which only an undo makes
    PRIMARY KEY (hotel_id, change_id)
);
ALTER TABLE {sync}.history ALTER rows SET STORAGE EXTERNAL;

-- A swap run's history, until the switch.
CREATE TABLE {sync}.staged_history (
    hotel_id   text COLLATE "C",
    table_name text,
    rows       bytea NOT NULL,
    PRIMARY KEY (hotel_id, table_name)
);
ALTER TABLE {sync}.staged ADD added boolean NOT NULL DEFAULT false;

ALTER TABLE {sync}.state ADD history_pruned_before timestamptz NOT NULL DEFAULT '-infinity';

ALTER TABLE {sync}.runs
    ADD undo_from     bigint NOT NULL DEFAULT 0, -- an undo's first change in change_log
    ADD allow_changes boolean NOT NULL DEFAULT false,
    ADD change_watch  jsonb NOT NULL DEFAULT '{}', -- the change guard's state
    ADD findings      text[] NOT NULL DEFAULT '{}', -- and its sentences
    ADD stopped_by    text NOT NULL DEFAULT ''; -- the guard, if it was one

ALTER TABLE {sync}.tasks ADD partly_written integer NOT NULL DEFAULT 0;

-- How many stored hotels had a column changed, and how many of those had it emptied.
CREATE TABLE {sync}.column_counts (
    run_id  bigint REFERENCES {sync}.runs ON DELETE CASCADE,
    name    text,
    changed integer NOT NULL,
    emptied integer NOT NULL,
    PRIMARY KEY (run_id, name)
);

-- When each hotel was last checked and changed, in 256 buckets by a hash of its id. A row
-- for each hotel would be rewritten every night, and write more WAL than a tenth of the night's.
CREATE TABLE {sync}.checks (
    bucket     integer PRIMARY KEY,
    ids        text[] COLLATE "C" NOT NULL,
    checked_at timestamptz[] NOT NULL,
    changed_at timestamptz[] NOT NULL,
    gone       boolean[] NOT NULL,
    -- Since when, and why, a hotel is owed a fetch: a run left it undone.
    due_at     timestamptz[] NOT NULL,
    due_reason text[] NOT NULL,
    oldest     timestamptz -- of the checks of the hotels that are not gone
);

CREATE VIEW {sync}.hotel_checks AS
SELECT bucket, one.* FROM {sync}.checks,
    unnest(ids, checked_at, changed_at, gone, due_at, due_reason) AS one (hotel_id, checked_at, changed_at, gone, due_at, due_reason);

-- Why a full sync takes each hotel of a chunk, as a letter; NULL if it takes all.
ALTER TABLE {sync}.chunks ADD reasons text;
