ALTER TABLE {sync}.runs
    ADD undo_of      bigint,  -- the earliest run that an undo takes back
    ADD undoes_whole boolean NOT NULL DEFAULT false, -- for every hotel that has changed since
    ADD deferral     jsonb;   -- the limit that stopped its calls
