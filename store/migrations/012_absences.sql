-- The stored hotels that the last full sync lacked, where nothing could confirm that they are gone.
CREATE TABLE {sync}.absences (
    hotel_id     text COLLATE "C" PRIMARY KEY,
    run_id       bigint NOT NULL, -- the first full sync that lacked it
    file_version text NOT NULL    -- of the local file that this sync read, or empty
);

ALTER TABLE {sync}.tasks
    ADD doubt        text NOT NULL DEFAULT '', -- why a hotel's absence from the task's source proves nothing
    ADD file_version text NOT NULL DEFAULT '',
    ADD kept         integer NOT NULL DEFAULT 0; -- absent hotels that the task left out of the plan for that reason
