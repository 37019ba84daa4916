-- A slight sign is a number that is nudged, or words that are added.
ALTER TABLE {sync}.signs ADD slight boolean NOT NULL DEFAULT false;
