-- For each of a hotel's tables, 8 bytes of a stamp on its rows' versions and 8 of a digest of their content.
CREATE TABLE {sync}.seals (
    hotel_id text COLLATE "C" PRIMARY KEY,
    seals    bytea NOT NULL
);

-- The seals that the running sync has found broken. The empty id marks the tables that it has looked at,
-- so a crash that empties this table leaves no seal to be trusted.
CREATE UNLOGGED TABLE {sync}.broken_seals (
    hotel_id text COLLATE "C",
    tables   bigint,
    PRIMARY KEY (hotel_id, tables)
);

-- The source with this digest maps to a record which, in these tables, changes nothing in rows that have these seals.
-- That stays true whatever becomes of the rows, and losing it costs only a mapping.
CREATE UNLOGGED TABLE {sync}.sources (
    hotel_id text COLLATE "C",
    language text COLLATE "C",
    source   bigint NOT NULL,
    tables   bigint NOT NULL,
    seals    bytea NOT NULL,
    memo     bytea NOT NULL,
    PRIMARY KEY (hotel_id, language)
);
CREATE INDEX ON {sync}.sources (source);
