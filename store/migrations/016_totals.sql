-- Without a total from its source, an open pass's size is only what has come so far.
ALTER TABLE {sync}.tasks ADD has_total boolean NOT NULL DEFAULT false;
