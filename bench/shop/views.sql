-- The shop's rows in the shape of the nine tables, which is what simcheck reads.
CREATE SCHEMA as_nine;

CREATE VIEW as_nine.property AS
    SELECT id AS property_id, supplier_code COLLATE "C" AS hotel_id FROM shop.property WHERE supplier = 'simulator';

CREATE VIEW as_nine.hotels AS
    SELECT hotel_id, title AS name, kind AS type, chain, stars, phone, email
    FROM as_nine.property JOIN shop.property p ON p.id = property_id WHERE listed;

CREATE VIEW as_nine.hotel_locations AS
    SELECT hotel_id, street AS address, city, region, postal_code, country, lat AS latitude, lon AS longitude
    FROM as_nine.property JOIN shop.address USING (property_id);

CREATE VIEW as_nine.hotel_descriptions AS
    SELECT hotel_id, sort_order AS position, locale AS language, kind, body
    FROM as_nine.property JOIN shop.description USING (property_id);

CREATE VIEW as_nine.hotel_policies AS
    SELECT hotel_id, sort_order AS position, kind, body
    FROM as_nine.property JOIN shop.policy USING (property_id);

CREATE VIEW as_nine.hotel_rooms AS
    SELECT hotel_id, code COLLATE "C" AS room_id, title AS name, body AS description, sleeps AS max_occupancy, area AS size_sqm
    FROM as_nine.property JOIN shop.room USING (property_id);

CREATE VIEW as_nine.hotel_images AS
    SELECT hotel_id, sort_order AS position, url, caption, is_main AS is_cover
    FROM as_nine.property JOIN shop.photo USING (property_id);

CREATE VIEW as_nine.hotel_amenities AS
    SELECT hotel_id, code COLLATE "C" AS code, title AS name
    FROM as_nine.property JOIN shop.facility USING (property_id);

CREATE VIEW as_nine.hotel_summaries AS
    SELECT hotel_id, title AS name, city, country,
        (SELECT count(*) FROM shop.room WHERE property_id = p.id) AS room_count,
        (SELECT count(*) FROM shop.photo WHERE property_id = p.id) AS image_count,
        (SELECT count(*) FROM shop.facility WHERE property_id = p.id) AS amenity_count,
        (SELECT url FROM shop.photo WHERE property_id = p.id ORDER BY is_main DESC, sort_order LIMIT 1) AS cover_image_url,
        listed AS active
    FROM as_nine.property JOIN shop.property p ON p.id = property_id LEFT JOIN shop.address USING (property_id);

CREATE VIEW as_nine.hotel_ratings AS
    SELECT hotel_id, coalesce(sum(votes), 0) AS review_count, (sum(10 * score * votes / out_of) / sum(votes))::real AS score
    FROM as_nine.property LEFT JOIN shop.review USING (property_id) GROUP BY hotel_id;
