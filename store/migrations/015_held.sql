-- A hotel's new rows, while they wait for their run's verdict or a finding holds them.
CREATE TABLE {sync}.held (
    hotel_id text COLLATE "C",
    language text COLLATE "C", -- empty but for a further language's own pass
    run_id   bigint NOT NULL,
    model    text NOT NULL,
    layout   text NOT NULL,    -- a hash of the columns and types that the record was made for
    size     integer NOT NULL, -- of the record, unpacked
    record   bytea,            -- NULL if the hotel is to be removed
    PRIMARY KEY (hotel_id, language)
);
ALTER TABLE {sync}.held ALTER record SET STORAGE EXTERNAL; -- it is compressed already

-- What the hotels of an unfinished run have shown.
CREATE TABLE {sync}.signs (
    run_id   bigint NOT NULL,
    hotel_id text COLLATE "C" NOT NULL,
    language text COLLATE "C" NOT NULL,
    sign     text COLLATE "C" NOT NULL,
    old      text NOT NULL,
    new      text NOT NULL,
    PRIMARY KEY (hotel_id, run_id, language, sign)
);

-- How many of an unfinished run's hotels could have shown each sign. A pass counts apart, so that it can start again.
CREATE TABLE {sync}.tallies (
    run_id bigint REFERENCES {sync}.runs ON DELETE CASCADE,
    pass   integer,
    tally  json NOT NULL,
    PRIMARY KEY (run_id, pass)
);

-- The open findings.
CREATE TABLE {sync}.holds (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    sign      text COLLATE "C" NOT NULL UNIQUE,
    runs      bigint[] NOT NULL, -- that have held hotels for it; the first has opened it
    opened_at timestamptz NOT NULL DEFAULT now(),
    hotels    integer NOT NULL DEFAULT 0,
    peak      integer NOT NULL DEFAULT 0,
    could     integer NOT NULL,
    remark    text NOT NULL,
    -- The hotels of all findings together, each once. Counting a million at every look would be too slow.
    hotels_of_all integer NOT NULL DEFAULT 0
);

CREATE TABLE {sync}.hold_hotels (
    hold     bigint NOT NULL,
    hotel_id text COLLATE "C",
    run_id   bigint NOT NULL, -- whose rows were judged
    old      text NOT NULL,
    new      text NOT NULL,
    PRIMARY KEY (hold, hotel_id)
);
CREATE INDEX ON {sync}.hold_hotels (hotel_id);

ALTER TABLE {sync}.tasks ADD waiting integer NOT NULL DEFAULT 0;
ALTER TABLE {sync}.runs
    ADD held       integer NOT NULL DEFAULT 0,
    ADD judged     boolean NOT NULL DEFAULT false,
    ADD first_load boolean NOT NULL DEFAULT false,
    DROP change_watch, DROP stopped_by, DROP emptying_stopped;
DROP TABLE {sync}.emptied;
