-- {shop} stands for the schema and its dot, and {references} for a foreign key. Either may be empty.
-- {id} is the type of a row id.
CREATE SCHEMA shop;
CREATE TABLE {shop}property (
    id {id} PRIMARY KEY,
    supplier text NOT NULL, supplier_code text NOT NULL, title varchar(200) NOT NULL, listed boolean NOT NULL, fax text,
    UNIQUE (supplier, supplier_code)
);
CREATE TABLE {shop}property_translations (
    supplier text NOT NULL, supplier_code text NOT NULL, language text NOT NULL, title varchar(200),
    PRIMARY KEY (supplier, supplier_code, language)
);
CREATE TABLE {shop}room (
    id {id} PRIMARY KEY,
    property_id bigint NOT NULL {references}, code text NOT NULL, title text, offered boolean,
    UNIQUE (property_id, code)
);
CREATE TABLE {shop}room_translations (
    property_id bigint NOT NULL {references}, code text NOT NULL, language text NOT NULL, title text,
    PRIMARY KEY (property_id, code, language)
);
CREATE TABLE {shop}photo (
    property_id bigint NOT NULL {references}, sort_order integer NOT NULL, url text NOT NULL, caption text, cover boolean, offered boolean,
    PRIMARY KEY (property_id, sort_order)
);
CREATE TABLE {shop}photo_translations (
    property_id bigint NOT NULL {references}, sort_order integer NOT NULL, language text NOT NULL, caption text,
    PRIMARY KEY (property_id, sort_order, language)
);
CREATE TABLE {shop}house_rule (
    property_id bigint NOT NULL {references}, sort_order integer NOT NULL, kind text, body text NOT NULL,
    PRIMARY KEY (property_id, sort_order)
);
CREATE TABLE {shop}house_rule_translations (
    property_id bigint NOT NULL {references}, sort_order integer NOT NULL, language text NOT NULL, body text,
    PRIMARY KEY (property_id, sort_order, language)
);
-- With no parent and no scope, this is the table that write mode swap replaces.
CREATE TABLE {shop}blurb (
    supplier_code text NOT NULL, sort_order integer NOT NULL, kind text, body text NOT NULL,
    PRIMARY KEY (supplier_code, sort_order)
);
CREATE TABLE {shop}blurb_translations (
    supplier_code text NOT NULL, sort_order integer NOT NULL, language text NOT NULL, body text,
    PRIMARY KEY (supplier_code, sort_order, language)
);

-- Another supplier's hotel, under an id that ours has too.
INSERT INTO {shop}property (supplier, supplier_code, title, listed) VALUES ('other', 'H01', 'theirs', true);
INSERT INTO {shop}room (property_id, code, title) SELECT id, 'k1', 'theirs' FROM {shop}property;
