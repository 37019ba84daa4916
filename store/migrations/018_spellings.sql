-- How the supplier spells each id, for a model whose column of ids ignores case, as uuid and citext do.
CREATE TABLE {sync}.spellings (
    lower_id text COLLATE "C" PRIMARY KEY,
    hotel_id text COLLATE "C" NOT NULL
);
