-- A model has up to 63 tables. The schema keeps the one that it last synced with, for commands that read no profile.
ALTER TABLE {sync}.staged ALTER tables TYPE bigint;
ALTER TABLE {sync}.state ADD model jsonb;
