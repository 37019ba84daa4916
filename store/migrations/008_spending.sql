-- Every change that the supplier made before changes_since is stored, or its hotel is owed a
-- fetch. That holds for the profile, model and languages of the fingerprint refreshed_profile.
ALTER TABLE {sync}.state ADD changes_since timestamptz, ADD refreshed_profile text;

ALTER TABLE {sync}.runs
    ADD refresh_nights integer NOT NULL DEFAULT 1, -- with more than 1 it takes only the hotels that are due
    ADD changes_short  boolean NOT NULL DEFAULT false, -- its list of changes fell short of its total
    ADD reasons        jsonb; -- the hotels fetched for each, counted when the run ends

ALTER TABLE {sync}.listing ADD reported boolean NOT NULL DEFAULT false; -- the supplier says that these have changed

ALTER TABLE {sync}.tasks ADD deferred integer NOT NULL DEFAULT 0;

-- Calls are counted here before they are made, so a crash can only leave some unused.
CREATE TABLE {sync}.spending (
    day   date PRIMARY KEY,
    calls bigint NOT NULL
);
