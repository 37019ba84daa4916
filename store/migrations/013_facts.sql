-- The models that changes were written with. An undo takes each change back under its own.
CREATE TABLE {sync}.models (
    id   text PRIMARY KEY,
    spec jsonb NOT NULL
);

ALTER TABLE {sync}.change_log
    ADD model    text, -- NULL if it is not known
    ADD kept_ids text[] COLLATE "C"; -- the hotels that need an entry in history, or NULL for all; the others had no rows

DELETE FROM {sync}.history WHERE rows IS NULL;
ALTER TABLE {sync}.history
    ADD size        integer,   -- of the rows, unpacked
    ADD origins     integer[], -- for each new row, the old one that it continues; NULL if their keys say so
    ADD user_values jsonb;     -- of the deleted rows, by their index

-- Earlier releases noted only the last model. Where it has a scope, a run with another profile may have had another.
INSERT INTO {sync}.models SELECT 'earlier', coalesce(model, '{}') FROM {sync}.state;
UPDATE {sync}.change_log SET model = 'earlier'
WHERE NOT (SELECT spec @? '$.tables[*].scope' FROM {sync}.models) OR id > (
    WITH syncs AS (SELECT id, profile FROM {sync}.runs WHERE kind IN ('sync', 'targeted', 'replay') OR repair)
    SELECT coalesce(max(c.id), 0) FROM {sync}.change_log c
    WHERE run_id < (SELECT min(id) FROM syncs WHERE id > (
            SELECT coalesce(max(id), 0) FROM syncs WHERE profile <> (SELECT profile FROM syncs ORDER BY id DESC LIMIT 1)))
        OR run_id IN (SELECT id FROM syncs WHERE profile <> (SELECT profile FROM syncs ORDER BY id DESC LIMIT 1)));

-- They kept no entry for an added hotel that had no rows. Under on_remove an added hotel may well
-- have had some, so there that holds only where no entry can have been pruned or left out.
UPDATE {sync}.change_log c SET kept_ids = coalesce(kept.ids, '{}')
FROM {sync}.change_log entry
LEFT JOIN (SELECT change_id, array_agg(hotel_id) AS ids FROM {sync}.history GROUP BY change_id) AS kept ON change_id = entry.id
WHERE entry.id = c.id AND c.added AND (
    NOT (SELECT spec @? '$.tables[*].keeps_removed' FROM {sync}.models)
    OR c.columns IS NOT NULL AND c.changed_at >= (SELECT history_pruned_before FROM {sync}.state)
        AND c.run_id NOT IN (SELECT id FROM {sync}.runs WHERE kind = 'sync' AND write_mode = 'swap'));

-- Their undos were not exact, so a later one must not take them to have cancelled anything out.
UPDATE {sync}.runs SET undo_from = 0;

-- What an unfinished undo has yet to take back for each hotel.
CREATE TABLE {sync}.undo_plan (
    run_id     bigint REFERENCES {sync}.runs ON DELETE CASCADE,
    hotel_id   text COLLATE "C",
    removes    boolean NOT NULL,
    size       bigint NOT NULL,
    change_ids bigint[] NOT NULL,
    PRIMARY KEY (run_id, hotel_id)
);

-- The tables that a swap run has shadows of; NULL while there is no such run, and once it has switched.
ALTER TABLE {sync}.state DROP history_pruned_before, ADD swapped_tables text[];

-- A swap run's rows for the tables that it writes in place as it switches.
CREATE TABLE {sync}.staged_records (
    language text COLLATE "C", -- empty for the first
    hotel_id text COLLATE "C",
    record   bytea NOT NULL,
    PRIMARY KEY (hotel_id, language)
);
TRUNCATE {sync}.staged, {sync}.staged_history;
ALTER TABLE {sync}.staged_history ALTER rows DROP NOT NULL, ADD size integer, ADD origins integer[];

-- An unfinished run of an earlier release starts afresh. The next full sync then takes all hotels.
ALTER TABLE {sync}.runs ADD from_earlier_release boolean NOT NULL DEFAULT false;
UPDATE {sync}.runs SET from_earlier_release = true WHERE status IN ('running', 'paused');
DO $$
DECLARE shadow regclass;
BEGIN
    FOR shadow IN SELECT oid FROM pg_class
        WHERE relnamespace = '{sync}'::regnamespace AND relkind = 'r' AND relname ~ '^(new_|late_|hotels$|hotel_)'
    LOOP
        EXECUTE format('DROP TABLE %s', shadow);
        UPDATE {sync}.state SET refreshed_profile = NULL;
    END LOOP;
END $$;

-- How many hotels had a column left otherwise than it was written, by a trigger.
ALTER TABLE {sync}.column_counts ADD overruled integer NOT NULL DEFAULT 0;
