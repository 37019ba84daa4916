-- The values and rows that a run could not use. A pass counts apart, so that it can start again.
CREATE TABLE {sync}.dropped_counts (
    run_id   bigint REFERENCES {sync}.runs ON DELETE CASCADE,
    pass     integer,
    name     text,
    reason   text,
    count    bigint NOT NULL,
    hotels   integer NOT NULL,
    hotel_id text NOT NULL, -- that had the example
    example  text NOT NULL,
    PRIMARY KEY (run_id, pass, name, reason)
);
