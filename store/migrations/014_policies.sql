ALTER TABLE {sync}.runs
    ADD cause         text NOT NULL DEFAULT '', -- of its message
    ADD content_as_of timestamptz;              -- when its file was made, if that is known

ALTER TABLE {sync}.tasks ADD notices jsonb NOT NULL DEFAULT '[]';
UPDATE {sync}.tasks SET notices = (SELECT jsonb_agg(jsonb_build_object('text', text)) FROM unnest(warnings) AS text) WHERE warnings <> '{}';
ALTER TABLE {sync}.tasks DROP warnings;

-- A pass counts apart from the rest of its run, so that it can start again.
ALTER TABLE {sync}.column_counts ADD pass integer NOT NULL DEFAULT 0, DROP CONSTRAINT column_counts_pkey, ADD PRIMARY KEY (run_id, pass, name);

-- The hotels that have been checked since the running run's file was made. It is filled again if it is found empty.
CREATE UNLOGGED TABLE {sync}.newer_checks (
    hotel_id   text COLLATE "C" PRIMARY KEY,
    checked_at timestamptz NOT NULL
);
