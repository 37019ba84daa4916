ALTER TABLE {sync}.runs
    ADD route text NOT NULL DEFAULT 'id', -- or bulk
    ADD file  text NOT NULL DEFAULT '';   -- a local file that stands in for the supplier's

-- On the bulk route a partition is a pass over pages or a file. Task -2 then looks for the hotels that no pass had.
ALTER TABLE {sync}.tasks
    ADD pass       jsonb,
    ADD stage      smallint NOT NULL DEFAULT 0, -- a task waits for those of lower stages
    ADD incomplete boolean NOT NULL DEFAULT false, -- its source may have left hotels out
    ADD warnings   text[] NOT NULL DEFAULT '{}';

-- What a run's dictionaries hold, read once for all its workers.
CREATE TABLE {sync}.dictionaries (
    run_id  bigint PRIMARY KEY REFERENCES {sync}.runs ON DELETE CASCADE,
    content bytea NOT NULL
);

-- The hotels that the running run's passes have had, so that each is taken once. It
-- is only an index over the chunks, and is made again from them if it is found empty.
CREATE UNLOGGED TABLE {sync}.arrivals (
    language  text COLLATE "C", -- empty for the first, and ? for an id that the run was asked for
    hotel_id  text COLLATE "C",
    partition integer NOT NULL,
    chunk     integer NOT NULL,
    PRIMARY KEY (hotel_id, language)
);

-- The outcomes, other than unchanged, that hotels had in the passes of further languages.
CREATE TABLE {sync}.translated (
    run_id   bigint REFERENCES {sync}.runs ON DELETE CASCADE,
    hotel_id text COLLATE "C",
    outcome  text NOT NULL,
    PRIMARY KEY (run_id, hotel_id)
);
