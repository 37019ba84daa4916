-- A slight sign is a number that is nudged, or words that are added.
ALTER TABLE {sync}.signs ADD slight boolean NOT NULL DEFAULT false;

-- The columns of the profile that the run left alone, as they hold a user's values.
ALTER TABLE {sync}.runs ADD spared text[];
