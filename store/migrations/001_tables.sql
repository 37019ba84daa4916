-- The nine public tables. Their names, types and keys never change.
-- There are no foreign keys, because each table can be written in a transaction of its own.

CREATE TABLE IF NOT EXISTS {live}.hotels (
    hotel_id text COLLATE "C" PRIMARY KEY,
    name     text NOT NULL,
    type     text,
    chain    text,
    stars    real CHECK (stars BETWEEN 0 AND 7),
    phone    text,
    email    text
);

CREATE TABLE IF NOT EXISTS {live}.hotel_locations (
    hotel_id    text COLLATE "C" PRIMARY KEY,
    address     text,
    city        text,
    region      text,
    postal_code text,
    country     text,
    latitude    double precision CHECK (latitude BETWEEN -90 AND 90),
    longitude   double precision CHECK (longitude BETWEEN -180 AND 180)
);

CREATE TABLE IF NOT EXISTS {live}.hotel_descriptions (
    hotel_id text COLLATE "C",
    position integer,
    language text,
    kind     text,
    body     text NOT NULL,
    PRIMARY KEY (hotel_id, position)
);

CREATE TABLE IF NOT EXISTS {live}.hotel_policies (
    hotel_id text COLLATE "C",
    position integer,
    kind     text,
    body     text NOT NULL,
    PRIMARY KEY (hotel_id, position)
);

CREATE TABLE IF NOT EXISTS {live}.hotel_rooms (
    hotel_id      text COLLATE "C",
    room_id       text COLLATE "C",
    name          text,
    description   text,
    max_occupancy integer,
    size_sqm      real,
    PRIMARY KEY (hotel_id, room_id)
);

CREATE TABLE IF NOT EXISTS {live}.hotel_images (
    hotel_id text COLLATE "C",
    position integer,
    url      text NOT NULL,
    caption  text,
    is_cover boolean NOT NULL,
    PRIMARY KEY (hotel_id, position)
);

CREATE TABLE IF NOT EXISTS {live}.hotel_amenities (
    hotel_id text COLLATE "C",
    code     text COLLATE "C",
    name     text,
    PRIMARY KEY (hotel_id, code)
);

CREATE TABLE IF NOT EXISTS {live}.hotel_summaries (
    hotel_id        text COLLATE "C" PRIMARY KEY,
    name            text NOT NULL,
    city            text,
    country         text,
    room_count      integer NOT NULL,
    image_count     integer NOT NULL,
    amenity_count   integer NOT NULL,
    cover_image_url text,
    active          boolean NOT NULL
);

CREATE TABLE IF NOT EXISTS {live}.hotel_ratings (
    hotel_id     text COLLATE "C" PRIMARY KEY,
    review_count integer NOT NULL,
    score        real
);
