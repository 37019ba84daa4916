-- A hotel's number is its key in the bookkeeping. There are no foreign keys, as they would slow a first load severalfold.

CREATE TABLE {live}.properties (
    property_id bigint PRIMARY KEY,
    name        text,
    address     text,
    city        text,
    postal_code text,
    country     text,
    latitude    double precision,
    longitude   double precision,
    stars       double precision,
    phone       text,
    giata_id    text,
    active      boolean NOT NULL,
    merged_into bigint,
    anchor      integer NOT NULL -- the hotel that the id returns to when a merge is undone
);
CREATE INDEX ON {live}.properties (merged_into) WHERE merged_into IS NOT NULL;

CREATE TABLE {live}.property_hotels (
    supplier     text COLLATE "C",
    hotel_id     text COLLATE "C",
    property_id  bigint NOT NULL,
    linked_by    text NOT NULL,
    score        real,
    number       integer NOT NULL UNIQUE,
    other_number integer, -- the hotel that it is linked to
    PRIMARY KEY (supplier, hotel_id)
);
CREATE INDEX ON {live}.property_hotels (property_id);

CREATE TABLE {live}.candidates (
    supplier       text COLLATE "C" NOT NULL,
    hotel_id       text COLLATE "C" NOT NULL,
    other_supplier text COLLATE "C" NOT NULL,
    other_hotel_id text COLLATE "C" NOT NULL,
    score          real NOT NULL,
    reasons        text[] NOT NULL,
    number         integer,
    other_number   integer,
    PRIMARY KEY (number, other_number)
);
CREATE INDEX ON {live}.candidates (score DESC, number, other_number);

CREATE TABLE {sync}.catalogue (
    single           boolean PRIMARY KEY DEFAULT true CHECK (single),
    version          integer NOT NULL DEFAULT 0,
    suppliers        text[] NOT NULL DEFAULT '{}', -- the best first, as of the last match
    last_property_id bigint NOT NULL DEFAULT 0,
    last_change      bigint NOT NULL DEFAULT 0,
    pruned_through   bigint NOT NULL DEFAULT 0,
    hotels           integer NOT NULL DEFAULT 0,
    properties       integer NOT NULL DEFAULT 0,
    linked           integer NOT NULL DEFAULT 0,
    candidates       integer NOT NULL DEFAULT 0
);
INSERT INTO {sync}.catalogue DEFAULT VALUES;

-- How far each supplier has been read, and where.
CREATE TABLE {sync}.cursors (
    supplier text PRIMARY KEY,
    source   text NOT NULL,
    cursor   jsonb NOT NULL,
    number   integer NOT NULL -- stands for the supplier in signatures, whatever its place in the list
);

-- Every hotel that was ever read or decided on, with its last values. No row is deleted.
CREATE TABLE {sync}.copies (
    number      integer PRIMARY KEY,
    supplier    text COLLATE "C" NOT NULL,
    hotel_id    text COLLATE "C" NOT NULL,
    stored      boolean NOT NULL,
    name        text,
    address     text,
    city        text,
    postal_code text,
    country     text,
    latitude    double precision,
    longitude   double precision,
    stars       double precision,
    phone       text,
    giata_id    text,
    UNIQUE (hotel_id, supplier)
);

-- Eight bytes for each hotel, by its number. As one value they are read and written in a moment.
CREATE TABLE {sync}.signatures (
    single     boolean PRIMARY KEY DEFAULT true CHECK (single),
    rules      bigint NOT NULL DEFAULT 0,
    signatures bytea NOT NULL DEFAULT ''
);
ALTER TABLE {sync}.signatures ALTER signatures SET STORAGE EXTERNAL;
INSERT INTO {sync}.signatures DEFAULT VALUES;

CREATE TABLE {sync}.pairs (
    number       integer NOT NULL,
    other_number integer NOT NULL,
    score        real NOT NULL,
    evidence     integer NOT NULL
);
CREATE INDEX ON {sync}.pairs (number);
CREATE INDEX ON {sync}.pairs (other_number);

-- The pairs that were linked without a person. Those of a removed hotel wait for its return.
CREATE TABLE {sync}.links (
    number       integer,
    other_number integer CHECK (number < other_number),
    PRIMARY KEY (number, other_number)
);

CREATE TABLE {sync}.decisions (
    number       integer,
    other_number integer CHECK (number < other_number),
    same         boolean NOT NULL,
    decided_at   timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (number, other_number)
);
CREATE INDEX ON {sync}.decisions (other_number);

-- The property that each removed hotel was last in.
CREATE TABLE {sync}.former_hotels (
    number      integer PRIMARY KEY,
    property_id bigint NOT NULL
);
CREATE INDEX ON {sync}.former_hotels (property_id);

CREATE TABLE {sync}.property_feed (
    number      bigint PRIMARY KEY,
    property_id bigint NOT NULL,
    change      text NOT NULL,
    merged_into bigint,
    split_into  bigint[],
    changed_at  timestamptz NOT NULL DEFAULT now()
);
