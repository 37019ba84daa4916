-- Workers commit out of the order of change_log's ids, so a follower cannot go by those.
-- Changes are numbered once they have committed, when a follower first asks for them.
ALTER TABLE {sync}.change_log ADD in_feed boolean NOT NULL DEFAULT false;
CREATE INDEX ON {sync}.change_log (id) WHERE NOT in_feed;

-- Hotels that had the same change. They have the numbers that end with last_number.
CREATE TABLE {sync}.feed (
    last_number bigint PRIMARY KEY,
    run_id      bigint NOT NULL,
    change      text NOT NULL,
    tables      text[] NOT NULL,
    hotel_ids   text[] COLLATE "C" NOT NULL
);

CREATE TABLE {sync}.feed_state (
    single         boolean PRIMARY KEY DEFAULT true CHECK (single),
    last_number    bigint NOT NULL DEFAULT 0,
    pruned_through bigint NOT NULL DEFAULT 0 -- a follower who has not read this far has missed changes
);
INSERT INTO {sync}.feed_state DEFAULT VALUES;
