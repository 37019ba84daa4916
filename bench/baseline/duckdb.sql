-- Parses the file once, and writes a CSV for each table, the largest first.
-- Each table's name is printed when its CSV is whole.
CREATE TABLE h AS FROM read_json(getenv('HOTELS'), format = 'newline_delimited', compression = 'zstd', columns = {
    id: 'TEXT', name: 'TEXT', type: 'TEXT', chain: 'TEXT', stars: 'FLOAT', phone: 'TEXT', email: 'TEXT',
    address: 'STRUCT(line TEXT, city TEXT, region TEXT, postal_code TEXT, country TEXT, latitude DOUBLE, longitude DOUBLE)',
    descriptions: 'STRUCT(language TEXT, kind TEXT, "text" TEXT)[]',
    policies: 'STRUCT(kind TEXT, "text" TEXT)[]',
    amenities: 'STRUCT(code TEXT, name TEXT)[]',
    rooms: 'STRUCT(id TEXT, name TEXT, description TEXT, max_occupancy INT, size_sqm FLOAT)[]',
    images: 'STRUCT(url TEXT, caption TEXT, is_cover BOOL)[]',
    reviews: 'STRUCT(score DOUBLE, scale DOUBLE, count INT)[]'});

COPY (SELECT id, generate_subscripts(images, 1), unnest(images, recursive := true) FROM h) TO 'hotel_images.csv';
.print hotel_images
COPY (SELECT id, unnest(amenities, recursive := true) FROM h) TO 'hotel_amenities.csv';
.print hotel_amenities
COPY (SELECT id, unnest(rooms, recursive := true) FROM h) TO 'hotel_rooms.csv';
.print hotel_rooms
COPY (SELECT id, generate_subscripts(descriptions, 1), unnest(descriptions, recursive := true) FROM h) TO 'hotel_descriptions.csv';
.print hotel_descriptions
COPY (SELECT id, generate_subscripts(policies, 1), unnest(policies, recursive := true) FROM h) TO 'hotel_policies.csv';
.print hotel_policies
COPY (SELECT id, name, type, chain, stars, phone, email FROM h) TO 'hotels.csv';
.print hotels
COPY (SELECT id, address.* FROM h) TO 'hotel_locations.csv';
.print hotel_locations
COPY (
    SELECT id, name, address.city, address.country, len(rooms), len(images), len(amenities),
        coalesce([i.url FOR i IN images IF i.is_cover][1], images[1].url), true
    FROM h
) TO 'hotel_summaries.csv';
.print hotel_summaries
COPY (
    SELECT id, coalesce(list_sum([r.count FOR r IN reviews]), 0) AS review_count,
        (list_sum([r.score / r.scale * 10 * r.count FOR r IN reviews]) / nullif(review_count, 0))::FLOAT
    FROM h
) TO 'hotel_ratings.csv';
.print hotel_ratings
