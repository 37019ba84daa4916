-- A shop's own tables, with about as many rows for a hotel as the nine have.
CREATE SCHEMA shop;

CREATE TABLE shop.property (
    id            integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    supplier      text NOT NULL,
    supplier_code varchar(40) NOT NULL,
    title         varchar(200) NOT NULL,
    kind          text,
    chain         text,
    stars         numeric(2,1),
    phone         text,
    email         text,
    listed        boolean NOT NULL,
    hidden        boolean NOT NULL DEFAULT false,
    UNIQUE (supplier, supplier_code)
);

CREATE TABLE shop.address (
    property_id integer PRIMARY KEY REFERENCES shop.property,
    street      text,
    city        text,
    region      text,
    postal_code text,
    country     char(2),
    lat         numeric(9,6),
    lon         numeric(9,6)
);

CREATE TABLE shop.description (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property_id integer NOT NULL REFERENCES shop.property,
    sort_order  integer NOT NULL,
    locale      text,
    kind        text,
    body        text NOT NULL,
    UNIQUE (property_id, sort_order)
);

CREATE TABLE shop.policy (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property_id integer NOT NULL REFERENCES shop.property,
    sort_order  integer NOT NULL,
    kind        text,
    body        text NOT NULL,
    UNIQUE (property_id, sort_order)
);

CREATE TABLE shop.room (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property_id integer NOT NULL REFERENCES shop.property,
    code        text NOT NULL,
    title       text,
    body        text,
    sleeps      smallint,
    area        numeric(6,1),
    UNIQUE (property_id, code)
);

CREATE TABLE shop.photo (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property_id integer NOT NULL REFERENCES shop.property,
    sort_order  integer NOT NULL,
    url         text NOT NULL,
    caption     text,
    is_main     boolean NOT NULL,
    UNIQUE (property_id, sort_order)
);

CREATE TABLE shop.facility (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property_id integer NOT NULL REFERENCES shop.property,
    code        text NOT NULL,
    title       text,
    UNIQUE (property_id, code)
);

CREATE TABLE shop.review (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property_id integer NOT NULL REFERENCES shop.property,
    source      text NOT NULL,
    score       numeric(4,1) NOT NULL,
    out_of      numeric(4,1) NOT NULL,
    votes       integer NOT NULL,
    UNIQUE (property_id, source)
);

-- Another supplier's hotel, with a code that the simulator uses too.
INSERT INTO shop.property (supplier, supplier_code, title, listed) VALUES ('other', 'H0000001', 'Not ours', true);
INSERT INTO shop.room (property_id, code, title) SELECT id, 'r1', 'Not ours' FROM shop.property;
