-- Derives the nine tables from the JSON in the table "replies", in SQL alone.
CREATE SCHEMA copy;
SET search_path = copy, public;

CREATE TABLE hotels AS
SELECT hotel_id, h.* FROM replies,
    jsonb_to_record(reply) h(name text, type text, chain text, stars real, phone text, email text);

CREATE TABLE hotel_locations AS
SELECT hotel_id, line AS address, city, region, postal_code, country, latitude, longitude FROM replies,
    jsonb_to_record(reply->'address') a(line text, city text, region text, postal_code text, country text, latitude float8, longitude float8);

CREATE TABLE hotel_descriptions AS
SELECT hotel_id, n::int AS position, d->>'language' AS language, d->>'kind' AS kind, d->>'text' AS body
FROM replies, jsonb_array_elements(reply->'descriptions') WITH ORDINALITY e(d, n);

CREATE TABLE hotel_policies AS
SELECT hotel_id, n::int AS position, p->>'kind' AS kind, p->>'text' AS body
FROM replies, jsonb_array_elements(reply->'policies') WITH ORDINALITY e(p, n);

CREATE TABLE hotel_rooms AS
SELECT hotel_id, id AS room_id, name, description, max_occupancy, size_sqm FROM replies,
    jsonb_to_recordset(reply->'rooms') r(id text, name text, description text, max_occupancy int, size_sqm real);

CREATE TABLE hotel_images AS
SELECT hotel_id, n::int AS position, i->>'url' AS url, i->>'caption' AS caption, (i->'is_cover')::boolean AS is_cover
FROM replies, jsonb_array_elements(reply->'images') WITH ORDINALITY e(i, n);

CREATE TABLE hotel_amenities AS
SELECT hotel_id, a.* FROM replies, jsonb_to_recordset(reply->'amenities') a(code text, name text);

CREATE TABLE hotel_summaries AS
SELECT hotel_id, reply->>'name' AS name, reply#>>'{address,city}' AS city, reply#>>'{address,country}' AS country,
    jsonb_array_length(reply->'rooms') AS room_count,
    jsonb_array_length(reply->'images') AS image_count,
    jsonb_array_length(reply->'amenities') AS amenity_count,
    (SELECT url FROM hotel_images i WHERE i.hotel_id = r.hotel_id ORDER BY is_cover DESC, position LIMIT 1) AS cover_image_url,
    true AS active
FROM replies r;

CREATE TABLE hotel_ratings AS
SELECT hotel_id, coalesce(sum(count), 0)::int AS review_count, (sum(score / scale * 10 * count) / sum(count))::real AS score
FROM replies LEFT JOIN jsonb_to_recordset(reply->'reviews') r(score numeric, scale numeric, count int) ON true
GROUP BY hotel_id;
