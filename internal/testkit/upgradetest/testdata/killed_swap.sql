SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA public_sync;
CREATE TYPE public_sync.river_job_state AS ENUM (
    'available',
    'cancelled',
    'completed',
    'discarded',
    'pending',
    'retryable',
    'running',
    'scheduled'
);
CREATE FUNCTION public_sync.river_job_state_in_bitmask(bitmask bit, state public_sync.river_job_state) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE state
        WHEN 'available' THEN get_bit(bitmask, 7)
        WHEN 'cancelled' THEN get_bit(bitmask, 6)
        WHEN 'completed' THEN get_bit(bitmask, 5)
        WHEN 'discarded' THEN get_bit(bitmask, 4)
        WHEN 'pending'   THEN get_bit(bitmask, 3)
        WHEN 'retryable' THEN get_bit(bitmask, 2)
        WHEN 'running'   THEN get_bit(bitmask, 1)
        WHEN 'scheduled' THEN get_bit(bitmask, 0)
        ELSE 0
    END = 1;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.hotel_amenities (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    code text NOT NULL COLLATE pg_catalog."C",
    name text
);
CREATE TABLE public.hotel_descriptions (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    language text,
    kind text,
    body text NOT NULL
);
CREATE TABLE public.hotel_images (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    url text NOT NULL,
    caption text,
    is_cover boolean NOT NULL
);
CREATE TABLE public.hotel_locations (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    address text,
    city text,
    region text,
    postal_code text,
    country text,
    latitude double precision,
    longitude double precision,
    CONSTRAINT hotel_locations_latitude_check CHECK (((latitude >= ('-90'::integer)::double precision) AND (latitude <= (90)::double precision))),
    CONSTRAINT hotel_locations_longitude_check CHECK (((longitude >= ('-180'::integer)::double precision) AND (longitude <= (180)::double precision)))
);
CREATE TABLE public.hotel_policies (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    kind text,
    body text NOT NULL
);
CREATE TABLE public.hotel_ratings (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    review_count integer NOT NULL,
    score real
);
CREATE TABLE public.hotel_rooms (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    room_id text NOT NULL COLLATE pg_catalog."C",
    name text,
    description text,
    max_occupancy integer,
    size_sqm real
);
CREATE TABLE public.hotel_summaries (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    city text,
    country text,
    room_count integer NOT NULL,
    image_count integer NOT NULL,
    amenity_count integer NOT NULL,
    cover_image_url text,
    active boolean NOT NULL
);
CREATE TABLE public.hotels (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    type text,
    chain text,
    stars real,
    phone text,
    email text,
    CONSTRAINT hotels_stars_check CHECK (((stars >= (0)::double precision) AND (stars <= (7)::double precision)))
);
CREATE TABLE public_sync.change_log (
    run_id bigint NOT NULL,
    table_name text NOT NULL,
    removed boolean NOT NULL,
    rows_deleted bigint NOT NULL,
    rows_written bigint NOT NULL,
    changed_at timestamp with time zone DEFAULT now() NOT NULL,
    hotel_ids text[] NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public_sync.chunks (
    run_id bigint NOT NULL,
    partition integer NOT NULL,
    number integer NOT NULL,
    listed boolean NOT NULL,
    outcomes text NOT NULL,
    ids text[] NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public_sync.compensation (
    id bigint NOT NULL,
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    stage text NOT NULL,
    table_name text NOT NULL,
    cause text NOT NULL,
    error text NOT NULL,
    attempts integer NOT NULL,
    replays integer DEFAULT 0 NOT NULL,
    replayed_at timestamp with time zone,
    parked boolean DEFAULT false NOT NULL,
    run_id bigint NOT NULL,
    first_failed_at timestamp with time zone DEFAULT now() NOT NULL,
    last_failed_at timestamp with time zone DEFAULT now() NOT NULL,
    resolved_at timestamp with time zone,
    dismissed boolean DEFAULT false NOT NULL
);
ALTER TABLE public_sync.compensation ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public_sync.compensation_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public_sync.emptied (
    run_id bigint NOT NULL,
    table_name text NOT NULL,
    hotel_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public_sync.findings (
    run_id bigint NOT NULL,
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    details jsonb NOT NULL
);
CREATE TABLE public_sync.hotel_amenities (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    code text NOT NULL COLLATE pg_catalog."C",
    name text
);
CREATE VIEW public_sync.hotel_changes AS
 SELECT change_log.run_id,
    hotel_id.hotel_id,
        CASE
            WHEN bool_or(change_log.removed) THEN 'removed'::text
            ELSE 'changed'::text
        END AS change,
    array_agg(DISTINCT change_log.table_name ORDER BY change_log.table_name) AS tables,
    max(change_log.changed_at) AS changed_at
   FROM public_sync.change_log,
    LATERAL unnest(change_log.hotel_ids) hotel_id(hotel_id)
  GROUP BY change_log.run_id, hotel_id.hotel_id;
CREATE TABLE public_sync.hotel_descriptions (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    language text,
    kind text,
    body text NOT NULL
);
CREATE TABLE public_sync.hotel_images (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    url text NOT NULL,
    caption text,
    is_cover boolean NOT NULL
);
CREATE TABLE public_sync.hotel_locations (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    address text,
    city text,
    region text,
    postal_code text,
    country text,
    latitude double precision,
    longitude double precision,
    CONSTRAINT hotel_locations_latitude_check CHECK (((latitude >= ('-90'::integer)::double precision) AND (latitude <= (90)::double precision))),
    CONSTRAINT hotel_locations_longitude_check CHECK (((longitude >= ('-180'::integer)::double precision) AND (longitude <= (180)::double precision)))
);
CREATE TABLE public_sync.hotel_policies (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    kind text,
    body text NOT NULL
);
CREATE TABLE public_sync.hotel_ratings (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    review_count integer,
    score real
);
CREATE TABLE public_sync.hotel_rooms (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    room_id text NOT NULL COLLATE pg_catalog."C",
    name text,
    description text,
    max_occupancy integer,
    size_sqm real
);
CREATE TABLE public_sync.hotel_summaries (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    name text,
    city text,
    country text,
    room_count integer,
    image_count integer,
    amenity_count integer,
    cover_image_url text,
    active boolean
);
CREATE TABLE public_sync.hotels (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    type text,
    chain text,
    stars real,
    phone text,
    email text,
    CONSTRAINT hotels_stars_check CHECK (((stars >= (0)::double precision) AND (stars <= (7)::double precision)))
);
CREATE TABLE public_sync.listing (
    run_id bigint NOT NULL,
    ids text[] NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public_sync.migrations (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public_sync.migrations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public_sync.migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE VIEW public_sync.outcomes AS
 SELECT chunks.run_id,
    chunks.partition,
    chunks.number AS chunk,
    chunks.listed,
    one.hotel_id,
    one.outcome
   FROM public_sync.chunks,
    LATERAL UNNEST(chunks.ids, string_to_array(chunks.outcomes, NULL::text)) one(hotel_id, outcome);
CREATE TABLE public_sync.river_job (
    id bigint NOT NULL,
    state public_sync.river_job_state DEFAULT 'available'::public_sync.river_job_state NOT NULL,
    attempt smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    attempted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finalized_at timestamp with time zone,
    scheduled_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint DEFAULT 1 NOT NULL,
    args jsonb NOT NULL,
    attempted_by text[],
    errors jsonb[],
    kind text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    queue text DEFAULT 'default'::text NOT NULL,
    tags character varying(255)[] DEFAULT '{}'::character varying[] NOT NULL,
    unique_key bytea,
    unique_states bit(8),
    CONSTRAINT finalized_or_finalized_at_null CHECK ((((finalized_at IS NULL) AND (state <> ALL (ARRAY['cancelled'::public_sync.river_job_state, 'completed'::public_sync.river_job_state, 'discarded'::public_sync.river_job_state]))) OR ((finalized_at IS NOT NULL) AND (state = ANY (ARRAY['cancelled'::public_sync.river_job_state, 'completed'::public_sync.river_job_state, 'discarded'::public_sync.river_job_state]))))),
    CONSTRAINT kind_length CHECK (((char_length(kind) > 0) AND (char_length(kind) < 128))),
    CONSTRAINT max_attempts_is_positive CHECK ((max_attempts > 0)),
    CONSTRAINT priority_in_range CHECK (((priority >= 1) AND (priority <= 4))),
    CONSTRAINT queue_length CHECK (((char_length(queue) > 0) AND (char_length(queue) < 128)))
);
CREATE SEQUENCE public_sync.river_job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public_sync.river_job_id_seq OWNED BY public_sync.river_job.id;
CREATE UNLOGGED TABLE public_sync.river_leader (
    elected_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    leader_id text NOT NULL,
    name text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT leader_id_length CHECK (((char_length(leader_id) > 0) AND (char_length(leader_id) < 128))),
    CONSTRAINT name_length CHECK ((name = 'default'::text))
);
CREATE TABLE public_sync.river_migration (
    line text NOT NULL,
    version bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT line_length CHECK (((char_length(line) > 0) AND (char_length(line) < 128))),
    CONSTRAINT version_gte_1 CHECK ((version >= 1))
);
CREATE TABLE public_sync.river_notification (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (((length(topic) > 0) AND (length(topic) < 128)))
);
CREATE SEQUENCE public_sync.river_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public_sync.river_notification_id_seq OWNED BY public_sync.river_notification.id;
CREATE TABLE public_sync.river_queue (
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    paused_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public_sync.runs (
    id bigint NOT NULL,
    kind text NOT NULL,
    scope text NOT NULL,
    since timestamp with time zone,
    sample integer NOT NULL,
    repair boolean NOT NULL,
    from_listing boolean NOT NULL,
    profile text NOT NULL,
    host text NOT NULL,
    write_mode text NOT NULL,
    limits jsonb NOT NULL,
    rate double precision NOT NULL,
    allow_removals boolean NOT NULL,
    status text DEFAULT 'running'::text NOT NULL,
    message text DEFAULT ''::text NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    stopped_at timestamp with time zone,
    attended_at timestamp with time zone DEFAULT now(),
    listed integer DEFAULT 0 NOT NULL,
    repeated boolean DEFAULT false NOT NULL,
    failures_forgiven integer DEFAULT 0 NOT NULL,
    stored integer,
    emptying_stopped boolean DEFAULT false NOT NULL,
    gone_asked_again boolean DEFAULT false NOT NULL,
    table_totals jsonb,
    requests bigint DEFAULT 0 NOT NULL,
    quota_seconds double precision DEFAULT 0 NOT NULL,
    supplier_seconds double precision DEFAULT 0 NOT NULL,
    database_seconds double precision DEFAULT 0 NOT NULL
);
ALTER TABLE public_sync.runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public_sync.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public_sync.staged (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    tables integer NOT NULL,
    removed boolean NOT NULL
);
CREATE TABLE public_sync.state (
    single boolean DEFAULT true NOT NULL,
    supplier text,
    scheduled_until timestamp with time zone,
    pruned_through bigint DEFAULT 0 NOT NULL,
    CONSTRAINT state_single_check CHECK (single)
);
CREATE TABLE public_sync.tasks (
    run_id bigint NOT NULL,
    number integer NOT NULL,
    state text DEFAULT 'pending'::text NOT NULL,
    job_id bigint,
    worker_id text,
    setbacks integer DEFAULT 0 NOT NULL,
    not_before timestamp with time zone DEFAULT now() NOT NULL,
    error text DEFAULT ''::text NOT NULL,
    size integer DEFAULT 0 NOT NULL,
    settled integer DEFAULT 0 NOT NULL,
    written integer DEFAULT 0 NOT NULL,
    unchanged integer DEFAULT 0 NOT NULL,
    unreachable integer DEFAULT 0 NOT NULL,
    rejected integer DEFAULT 0 NOT NULL,
    gone integer DEFAULT 0 NOT NULL,
    missing integer DEFAULT 0 NOT NULL,
    different integer DEFAULT 0 NOT NULL,
    extra integer DEFAULT 0 NOT NULL,
    removed integer DEFAULT 0 NOT NULL,
    dropped bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public_sync.workers (
    id text NOT NULL,
    run_id bigint NOT NULL,
    name text NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL,
    busy boolean DEFAULT false NOT NULL,
    share double precision DEFAULT 0 NOT NULL,
    bottleneck text DEFAULT ''::text NOT NULL,
    hotels_per_second double precision DEFAULT 0 NOT NULL,
    requests_per_second double precision DEFAULT 0 NOT NULL,
    requests bigint DEFAULT 0 NOT NULL,
    quota_seconds double precision DEFAULT 0 NOT NULL,
    supplier_seconds double precision DEFAULT 0 NOT NULL,
    database_seconds double precision DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY public_sync.river_job ALTER COLUMN id SET DEFAULT nextval('public_sync.river_job_id_seq'::regclass);
ALTER TABLE ONLY public_sync.river_notification ALTER COLUMN id SET DEFAULT nextval('public_sync.river_notification_id_seq'::regclass);
INSERT INTO public.hotel_amenities VALUES
	('H0000003', 'ballroom', 'Ballroom'),
	('H0000003', 'café_paid', 'Café (surcharge)'),
	('H0000003', 'car_hire_paid', 'Car hire (surcharge)'),
	('H0000003', 'concierge_paid', 'Concierge (surcharge)'),
	('H0000003', 'cots', 'Cots'),
	('H0000003', 'crèche_paid', 'Crèche (surcharge)'),
	('H0000003', 'dry_cleaning_paid', 'Dry cleaning (surcharge)'),
	('H0000003', 'heating', 'Heating'),
	('H0000003', 'ironing', 'Ironing'),
	('H0000003', 'library_paid', 'Library (surcharge)'),
	('H0000003', 'picnic_area', 'Picnic area'),
	('H0000003', 'terrace_paid', 'Terrace (surcharge)'),
	('H0000003', 'tour_desk', 'Tour desk'),
	('H0000003', 'water_park', 'Water park'),
	('H0000009', 'cinema_paid', 'Cinema (surcharge)'),
	('H0000009', 'concierge', 'Concierge'),
	('H0000009', 'fireplace', 'Fireplace'),
	('H0000009', 'golf', 'Golf'),
	('H0000009', 'hairdresser', 'Hairdresser'),
	('H0000009', 'hot_tub_paid', 'Hot tub (surcharge)'),
	('H0000009', 'kayaks_paid', 'Kayaks (surcharge)'),
	('H0000009', 'lift', 'Lift'),
	('H0000009', 'pet_beds_paid', 'Pet beds (surcharge)'),
	('H0000009', 'porter_paid', 'Porter (surcharge)'),
	('H0000009', 'printer', 'Printer'),
	('H0000009', 'restaurant', 'Restaurant'),
	('H0000009', 'room_service_paid', 'Room service (surcharge)'),
	('H0000009', 'spa_paid', 'Spa (surcharge)'),
	('H0000009', 'terrace_paid', 'Terrace (surcharge)'),
	('H0000009', 'tour_desk', 'Tour desk'),
	('H0000009', 'water_park_paid', 'Water park (surcharge)'),
	('H0000009', 'yoga', 'Yoga'),
	('H0000012', 'bar', 'Bar'),
	('H0000012', 'bar_paid', 'Bar (surcharge)'),
	('H0000012', 'café', 'Café'),
	('H0000012', 'cash_machine', 'Cash machine'),
	('H0000012', 'cash_machine_paid', 'Cash machine (surcharge)'),
	('H0000012', 'cinema', 'Cinema'),
	('H0000012', 'cinema_paid', 'Cinema (surcharge)'),
	('H0000012', 'games_room_paid', 'Games room (surcharge)'),
	('H0000012', 'heating', 'Heating'),
	('H0000012', 'karaoke', 'Karaoke'),
	('H0000012', 'karaoke_paid', 'Karaoke (surcharge)'),
	('H0000012', 'library', 'Library'),
	('H0000012', 'library_paid', 'Library (surcharge)'),
	('H0000012', 'lockers', 'Lockers'),
	('H0000012', 'lockers_paid', 'Lockers (surcharge)'),
	('H0000012', 'porter', 'Porter'),
	('H0000012', 'porter_paid', 'Porter (surcharge)'),
	('H0000012', 'restaurant', 'Restaurant'),
	('H0000012', 'restaurant_paid', 'Restaurant (surcharge)'),
	('H0000012', 'sauna', 'Sauna'),
	('H0000012', 'sauna_paid', 'Sauna (surcharge)'),
	('H0000012', 'spa', 'Spa'),
	('H0000012', 'spa_paid', 'Spa (surcharge)'),
	('H0000012', 'tennis', 'Tennis'),
	('H0000012', 'tennis_paid', 'Tennis (surcharge)'),
	('H0000012', 'tour_desk', 'Tour desk'),
	('H0000012', 'tour_desk_paid', 'Tour desk (surcharge)'),
	('H0000015', 'barbecue_paid', 'Barbecue (surcharge)'),
	('H0000015', 'bicycles', 'Bicycles'),
	('H0000015', 'cinema_paid', 'Cinema (surcharge)'),
	('H0000015', 'concierge_paid', 'Concierge (surcharge)'),
	('H0000015', 'cots_paid', 'Cots (surcharge)'),
	('H0000015', 'hot_tub_paid', 'Hot tub (surcharge)'),
	('H0000015', 'library', 'Library'),
	('H0000015', 'massage', 'Massage'),
	('H0000015', 'newspapers', 'Newspapers'),
	('H0000015', 'parking_paid', 'Parking (surcharge)'),
	('H0000015', 'restaurant_paid', 'Restaurant (surcharge)'),
	('H0000015', 'room_service', 'Room service'),
	('H0000015', 'shop', 'Shop'),
	('H0000015', 'wifi', 'WiFi'),
	('H0000002', 'air_conditioning', 'Air conditioning'),
	('H0000002', 'bar', 'Bar'),
	('H0000002', 'barbecue_paid', 'Barbecue (surcharge)'),
	('H0000002', 'beach_paid', 'Beach (surcharge)'),
	('H0000002', 'breakfast', 'Breakfast'),
	('H0000002', 'café_paid', 'Café (surcharge)'),
	('H0000002', 'cash_machine', 'Cash machine'),
	('H0000002', 'cots_paid', 'Cots (surcharge)'),
	('H0000002', 'dry_cleaning', 'Dry cleaning'),
	('H0000002', 'garden_paid', 'Garden (surcharge)'),
	('H0000002', 'gym_paid', 'Gym (surcharge)'),
	('H0000002', 'ironing', 'Ironing'),
	('H0000002', 'library_paid', 'Library (surcharge)'),
	('H0000002', 'lockers_paid', 'Lockers (surcharge)'),
	('H0000002', 'massage_paid', 'Massage (surcharge)'),
	('H0000002', 'meeting_rooms', 'Meeting rooms'),
	('H0000002', 'minibar', 'Minibar'),
	('H0000002', 'playground', 'Playground'),
	('H0000002', 'ski_storage', 'Ski storage'),
	('H0000002', 'solarium_paid', 'Solarium (surcharge)'),
	('H0000002', 'tennis', 'Tennis'),
	('H0000001', 'breakfast_paid', 'Breakfast (surcharge)'),
	('H0000001', 'fireplace_paid', 'Fireplace (surcharge)'),
	('H0000001', 'golf_paid', 'Golf (surcharge)'),
	('H0000001', 'heating', 'Heating'),
	('H0000001', 'laundry', 'Laundry'),
	('H0000001', 'massage_paid', 'Massage (surcharge)'),
	('H0000001', 'meeting_rooms', 'Meeting rooms'),
	('H0000001', 'minibar', 'Minibar'),
	('H0000001', 'picnic_area', 'Picnic area'),
	('H0000001', 'playground_paid', 'Playground (surcharge)'),
	('H0000001', 'solarium_paid', 'Solarium (surcharge)'),
	('H0000004', 'crèche', 'Crèche'),
	('H0000004', 'ev_charging_paid', 'EV charging (surcharge)'),
	('H0000004', 'garden_paid', 'Garden (surcharge)'),
	('H0000004', 'heating', 'Heating'),
	('H0000004', 'hot_tub', 'Hot tub'),
	('H0000004', 'laundry_paid', 'Laundry (surcharge)'),
	('H0000004', 'library', 'Library'),
	('H0000004', 'lift', 'Lift'),
	('H0000004', 'lockers_paid', 'Lockers (surcharge)'),
	('H0000004', 'playground_paid', 'Playground (surcharge)'),
	('H0000004', 'room_service', 'Room service'),
	('H0000004', 'ski_storage', 'Ski storage'),
	('H0000004', 'steam_room_paid', 'Steam room (surcharge)'),
	('H0000004', 'tour_desk', 'Tour desk'),
	('H0000004', 'water_park_paid', 'Water park (surcharge)'),
	('H0000004', 'wifi_paid', 'WiFi (surcharge)'),
	('H0000004', 'wine_cellar', 'Wine cellar'),
	('H0000004', 'yoga_paid', 'Yoga (surcharge)'),
	('H0000006', 'beach', 'Beach'),
	('H0000006', 'café_paid', 'Café (surcharge)'),
	('H0000006', 'concierge_paid', 'Concierge (surcharge)'),
	('H0000006', 'garden', 'Garden'),
	('H0000006', 'library_paid', 'Library (surcharge)'),
	('H0000006', 'printer', 'Printer'),
	('H0000006', 'spa', 'Spa'),
	('H0000006', 'valet', 'Valet'),
	('H0000006', 'wifi_paid', 'WiFi (surcharge)'),
	('H0000006', 'yoga_paid', 'Yoga (surcharge)'),
	('H0000007', 'cinema', 'Cinema'),
	('H0000007', 'concierge', 'Concierge'),
	('H0000007', 'coworking_paid', 'Coworking (surcharge)'),
	('H0000007', 'crèche_paid', 'Crèche (surcharge)'),
	('H0000007', 'diving_paid', 'Diving (surcharge)'),
	('H0000007', 'fireplace', 'Fireplace'),
	('H0000007', 'golf', 'Golf'),
	('H0000007', 'hairdresser', 'Hairdresser'),
	('H0000007', 'heating_paid', 'Heating (surcharge)'),
	('H0000007', 'karaoke_paid', 'Karaoke (surcharge)'),
	('H0000007', 'laundry_paid', 'Laundry (surcharge)'),
	('H0000007', 'lift', 'Lift'),
	('H0000007', 'newspapers_paid', 'Newspapers (surcharge)'),
	('H0000007', 'parking_paid', 'Parking (surcharge)'),
	('H0000007', 'picnic_area', 'Picnic area'),
	('H0000007', 'printer', 'Printer'),
	('H0000007', 'restaurant', 'Restaurant'),
	('H0000007', 'safe_paid', 'Safe (surcharge)'),
	('H0000007', 'sauna_paid', 'Sauna (surcharge)'),
	('H0000007', 'shop_paid', 'Shop (surcharge)'),
	('H0000007', 'shuttle_paid', 'Shuttle (surcharge)'),
	('H0000007', 'solarium_paid', 'Solarium (surcharge)'),
	('H0000007', 'spa', 'Spa'),
	('H0000007', 'tour_desk', 'Tour desk'),
	('H0000007', 'valet', 'Valet'),
	('H0000007', 'wifi', 'WiFi'),
	('H0000007', 'yoga', 'Yoga'),
	('H0000011', 'ballroom_paid', 'Ballroom (surcharge)'),
	('H0000011', 'bar', 'Bar'),
	('H0000011', 'bicycles', 'Bicycles'),
	('H0000011', 'café_paid', 'Café (surcharge)'),
	('H0000011', 'crèche', 'Crèche'),
	('H0000011', 'fireplace', 'Fireplace'),
	('H0000011', 'games_room_paid', 'Games room (surcharge)'),
	('H0000011', 'kayaks', 'Kayaks'),
	('H0000011', 'lift_paid', 'Lift (surcharge)'),
	('H0000011', 'lockers', 'Lockers'),
	('H0000011', 'massage', 'Massage'),
	('H0000011', 'pet_beds_paid', 'Pet beds (surcharge)'),
	('H0000011', 'pool', 'Pool'),
	('H0000011', 'printer', 'Printer'),
	('H0000011', 'safe', 'Safe'),
	('H0000011', 'shop_paid', 'Shop (surcharge)'),
	('H0000011', 'solarium_paid', 'Solarium (surcharge)'),
	('H0000011', 'steam_room_paid', 'Steam room (surcharge)'),
	('H0000011', 'tennis_paid', 'Tennis (surcharge)'),
	('H0000011', 'wifi_paid', 'WiFi (surcharge)'),
	('H0000011', 'wine_cellar', 'Wine cellar'),
	('H0000013', 'barbecue', 'Barbecue'),
	('H0000013', 'ev_charging', 'EV charging'),
	('H0000013', 'gym', 'Gym'),
	('H0000013', 'hot_tub_paid', 'Hot tub (surcharge)'),
	('H0000013', 'kayaks_paid', 'Kayaks (surcharge)'),
	('H0000013', 'library', 'Library'),
	('H0000013', 'lockers', 'Lockers'),
	('H0000013', 'pet_beds_paid', 'Pet beds (surcharge)'),
	('H0000013', 'porter_paid', 'Porter (surcharge)'),
	('H0000013', 'room_service_paid', 'Room service (surcharge)'),
	('H0000013', 'terrace_paid', 'Terrace (surcharge)'),
	('H0000013', 'wine_cellar', 'Wine cellar'),
	('H0000014', 'car_hire', 'Car hire'),
	('H0000014', 'cash_machine_paid', 'Cash machine (surcharge)'),
	('H0000014', 'cots', 'Cots'),
	('H0000014', 'diving', 'Diving'),
	('H0000014', 'garden_paid', 'Garden (surcharge)'),
	('H0000014', 'golf_paid', 'Golf (surcharge)'),
	('H0000014', 'gym', 'Gym'),
	('H0000014', 'hot_tub', 'Hot tub'),
	('H0000014', 'kitchen_paid', 'Kitchen (surcharge)'),
	('H0000014', 'library_paid', 'Library (surcharge)'),
	('H0000014', 'meeting_rooms_paid', 'Meeting rooms (surcharge)'),
	('H0000014', 'minibar', 'Minibar'),
	('H0000014', 'newspapers_paid', 'Newspapers (surcharge)'),
	('H0000014', 'porter', 'Porter'),
	('H0000014', 'restaurant', 'Restaurant'),
	('H0000014', 'room_service_paid', 'Room service (surcharge)'),
	('H0000014', 'sauna_paid', 'Sauna (surcharge)'),
	('H0000014', 'shop', 'Shop'),
	('H0000014', 'tennis', 'Tennis'),
	('H0000014', 'valet_paid', 'Valet (surcharge)'),
	('H0000014', 'water_park_paid', 'Water park (surcharge)'),
	('H0000014', 'wifi', 'WiFi'),
	('H0000017', 'air_conditioning', 'Air conditioning'),
	('H0000017', 'bar_paid', 'Bar (surcharge)'),
	('H0000017', 'beach', 'Beach'),
	('H0000017', 'games_room', 'Games room'),
	('H0000017', 'gym_paid', 'Gym (surcharge)'),
	('H0000017', 'hairdresser_paid', 'Hairdresser (surcharge)'),
	('H0000017', 'hot_tub', 'Hot tub'),
	('H0000017', 'karaoke', 'Karaoke'),
	('H0000017', 'kitchen', 'Kitchen'),
	('H0000017', 'lift_paid', 'Lift (surcharge)'),
	('H0000017', 'lockers', 'Lockers'),
	('H0000017', 'onsen_paid', 'Onsen (surcharge)'),
	('H0000017', 'parking_paid', 'Parking (surcharge)'),
	('H0000017', 'pet_beds_paid', 'Pet beds (surcharge)'),
	('H0000017', 'printer', 'Printer'),
	('H0000017', 'room_service_paid', 'Room service (surcharge)'),
	('H0000017', 'safe_paid', 'Safe (surcharge)'),
	('H0000017', 'shop', 'Shop'),
	('H0000017', 'shuttle_paid', 'Shuttle (surcharge)'),
	('H0000017', 'ski_storage', 'Ski storage'),
	('H0000017', 'valet', 'Valet'),
	('H0000018', 'air_conditioning', 'Air conditioning'),
	('H0000018', 'bar', 'Bar'),
	('H0000018', 'bicycles_paid', 'Bicycles (surcharge)'),
	('H0000018', 'café', 'Café'),
	('H0000018', 'cinema', 'Cinema'),
	('H0000018', 'concierge_paid', 'Concierge (surcharge)'),
	('H0000018', 'golf', 'Golf'),
	('H0000018', 'heating', 'Heating'),
	('H0000018', 'karaoke', 'Karaoke'),
	('H0000018', 'lockers', 'Lockers'),
	('H0000018', 'meeting_rooms_paid', 'Meeting rooms (surcharge)'),
	('H0000018', 'minibar_paid', 'Minibar (surcharge)'),
	('H0000018', 'onsen_paid', 'Onsen (surcharge)'),
	('H0000018', 'porter', 'Porter'),
	('H0000018', 'printer_paid', 'Printer (surcharge)'),
	('H0000018', 'restaurant', 'Restaurant'),
	('H0000018', 'room_service', 'Room service'),
	('H0000018', 'shuttle_paid', 'Shuttle (surcharge)'),
	('H0000018', 'solarium_paid', 'Solarium (surcharge)'),
	('H0000018', 'steam_room_paid', 'Steam room (surcharge)'),
	('H0000018', 'tennis', 'Tennis'),
	('H0000018', 'water_park_paid', 'Water park (surcharge)'),
	('H0000018', 'wine_cellar_paid', 'Wine cellar (surcharge)'),
	('H0000008', 'barbecue', 'Barbecue'),
	('H0000008', 'car_hire_paid', 'Car hire (surcharge)'),
	('H0000008', 'cash_machine', 'Cash machine'),
	('H0000008', 'cinema', 'Cinema'),
	('H0000008', 'concierge', 'Concierge'),
	('H0000008', 'cots', 'Cots'),
	('H0000008', 'crèche_paid', 'Crèche (surcharge)'),
	('H0000008', 'diving_paid', 'Diving (surcharge)'),
	('H0000008', 'garden_paid', 'Garden (surcharge)'),
	('H0000008', 'golf_paid', 'Golf (surcharge)'),
	('H0000008', 'gym_paid', 'Gym (surcharge)'),
	('H0000008', 'hot_tub', 'Hot tub'),
	('H0000008', 'ironing_paid', 'Ironing (surcharge)'),
	('H0000008', 'laundry', 'Laundry'),
	('H0000008', 'parking', 'Parking'),
	('H0000008', 'porter_paid', 'Porter (surcharge)'),
	('H0000008', 'printer_paid', 'Printer (surcharge)'),
	('H0000008', 'restaurant', 'Restaurant'),
	('H0000008', 'water_park_paid', 'Water park (surcharge)'),
	('H0000016', 'café_paid', 'Café (surcharge)'),
	('H0000016', 'cinema', 'Cinema'),
	('H0000016', 'cinema_paid', 'Cinema (surcharge)'),
	('H0000016', 'concierge_paid', 'Concierge (surcharge)'),
	('H0000016', 'cots', 'Cots'),
	('H0000016', 'cots_paid', 'Cots (surcharge)'),
	('H0000016', 'massage', 'Massage'),
	('H0000016', 'massage_paid', 'Massage (surcharge)'),
	('H0000016', 'parking', 'Parking'),
	('H0000016', 'pet_beds', 'Pet beds'),
	('H0000016', 'picnic_area', 'Picnic area'),
	('H0000016', 'picnic_area_paid', 'Picnic area (surcharge)'),
	('H0000016', 'room_service', 'Room service'),
	('H0000016', 'room_service_paid', 'Room service (surcharge)'),
	('H0000016', 'shop', 'Shop'),
	('H0000016', 'shuttle', 'Shuttle'),
	('H0000016', 'shuttle_paid', 'Shuttle (surcharge)'),
	('H0000016', 'wifi_paid', 'WiFi (surcharge)'),
	('H0000020', 'ballroom', 'Ballroom'),
	('H0000020', 'barbecue_paid', 'Barbecue (surcharge)'),
	('H0000020', 'beach', 'Beach'),
	('H0000020', 'car_hire', 'Car hire'),
	('H0000020', 'diving_paid', 'Diving (surcharge)'),
	('H0000020', 'garden_paid', 'Garden (surcharge)'),
	('H0000020', 'heating', 'Heating'),
	('H0000020', 'ironing_paid', 'Ironing (surcharge)'),
	('H0000020', 'pet_beds_paid', 'Pet beds (surcharge)'),
	('H0000020', 'playground_paid', 'Playground (surcharge)'),
	('H0000020', 'pool_paid', 'Pool (surcharge)'),
	('H0000020', 'printer', 'Printer'),
	('H0000020', 'restaurant', 'Restaurant'),
	('H0000020', 'room_service', 'Room service'),
	('H0000020', 'shop_paid', 'Shop (surcharge)'),
	('H0000020', 'shuttle', 'Shuttle'),
	('H0000020', 'spa_paid', 'Spa (surcharge)'),
	('H0000020', 'tennis', 'Tennis'),
	('H0000020', 'water_park', 'Water park'),
	('H0000020', 'wine_cellar', 'Wine cellar'),
	('H0000020', 'yoga_paid', 'Yoga (surcharge)'),
	('H0000010', 'bar', 'Bar'),
	('H0000010', 'barbecue', 'Barbecue'),
	('H0000010', 'bicycles_paid', 'Bicycles (surcharge)'),
	('H0000010', 'crèche_paid', 'Crèche (surcharge)'),
	('H0000010', 'ev_charging', 'EV charging'),
	('H0000010', 'fireplace_paid', 'Fireplace (surcharge)'),
	('H0000010', 'games_room', 'Games room'),
	('H0000010', 'golf_paid', 'Golf (surcharge)'),
	('H0000010', 'laundry', 'Laundry'),
	('H0000010', 'lockers_paid', 'Lockers (surcharge)'),
	('H0000010', 'massage', 'Massage'),
	('H0000010', 'parking_paid', 'Parking (surcharge)'),
	('H0000010', 'pet_beds', 'Pet beds'),
	('H0000010', 'picnic_area_paid', 'Picnic area (surcharge)'),
	('H0000010', 'printer', 'Printer'),
	('H0000010', 'safe_paid', 'Safe (surcharge)'),
	('H0000010', 'ski_storage_paid', 'Ski storage (surcharge)'),
	('H0000010', 'solarium', 'Solarium'),
	('H0000010', 'spa_paid', 'Spa (surcharge)'),
	('H0000010', 'steam_room_paid', 'Steam room (surcharge)'),
	('H0000010', 'tennis', 'Tennis'),
	('H0000010', 'terrace', 'Terrace'),
	('H0000010', 'tour_desk', 'Tour desk'),
	('H0000010', 'water_park_paid', 'Water park (surcharge)'),
	('H0000010', 'wifi', 'WiFi'),
	('H0000019', 'bicycles_paid', 'Bicycles (surcharge)'),
	('H0000019', 'concierge', 'Concierge'),
	('H0000019', 'fireplace', 'Fireplace'),
	('H0000019', 'golf', 'Golf'),
	('H0000019', 'hairdresser', 'Hairdresser'),
	('H0000019', 'hot_tub_paid', 'Hot tub (surcharge)'),
	('H0000019', 'kayaks_paid', 'Kayaks (surcharge)'),
	('H0000019', 'lift', 'Lift'),
	('H0000019', 'pet_beds_paid', 'Pet beds (surcharge)'),
	('H0000019', 'printer', 'Printer'),
	('H0000019', 'room_service_paid', 'Room service (surcharge)'),
	('H0000019', 'terrace_paid', 'Terrace (surcharge)'),
	('H0000019', 'water_park_paid', 'Water park (surcharge)'),
	('H0000019', 'wifi', 'WiFi'),
	('H0000019', 'yoga', 'Yoga');
INSERT INTO public.hotel_descriptions VALUES
	('H0000001', 1, 'en', 'dining', 'Our restored 19th-century wing keeps its original tiles and beams away from the traffic. This family-run house serves regional dishes until late away from the traffic. Our newest extension looks out over the old harbour away from the traffic. Our newest extension was renovated from top to bottom away from the traffic. This family-run house is a short walk from the station in the liveliest part of town.
 This family-run house keeps its original tiles and beams with the museums close by. The rooftop café suits families and business guests near the night market (夜市). The main building serves regional dishes until late near the night market (夜市).'),
	('H0000002', 1, 'en', 'location', 'The main building keeps its original tiles and beams and welcomes long stays. The spa serves regional dishes until late near the night market (夜市). The rooftop café looks out over the old harbour while the airport is 25 minutes away. This family-run house keeps its original tiles and beams as the staff will gladly show you. Every upper floor suits families and business guests near the night market (夜市). A quiet inner courtyard has step-free access throughout and is open all year. The main building stays cool when it is 35 °C outside while the airport is 25 minutes away. Our restored 19th-century wing looks out over the old harbour away from the traffic. The hotel looks out over the old harbour while the airport is 25 minutes away. The hotel was renovated from top to bottom as the staff will gladly show you. This family-run house keeps its original tiles and beams in the liveliest part of town.
'),
	('H0000002', 2, 'fr', 'rooms', 'The "Garden Annexe" looks out over the old harbour while the airport is 25 minutes away. The spa is a short walk from the station near the night market (夜市). Our restored 19th-century wing looks out over the old harbour away from the traffic. The rooftop café was renovated from top to bottom with a view of the hills 🌄. This family-run house was renovated from top to bottom away from the traffic. This family-run house looks out over the old harbour with the museums close by. The main building looks out over the old harbour and welcomes long stays. Every upper floor serves regional dishes until late with the museums close by. Our restored 19th-century wing stays cool when it is 35 °C outside with a view of the hills 🌄.'),
	('H0000004', 1, 'en', 'location', 'Our restored 19th-century wing stays cool when it is 35 °C outside away from the traffic. Every upper floor keeps its original tiles and beams while the airport is 25 minutes away. Our newest extension lies 400 m from the cathedral and welcomes long stays. Our newest extension keeps its original tiles and beams and welcomes long stays. The hotel is a short walk from the station with a view of the hills 🌄. Our restored 19th-century wing stays cool when it is 35 °C outside in the liveliest part of town.
 Every upper floor lies 400 m from the cathedral and is open all year. Every upper floor keeps its original tiles and beams and welcomes long stays. This family-run house looks out over the old harbour near the night market (夜市).'),
	('H0000004', 2, 'fr', 'dining', 'The "Garden Annexe" suits families and business guests and welcomes long stays. The spa keeps its original tiles and beams in the liveliest part of town.
 A quiet inner courtyard stays cool when it is 35 °C outside while the airport is 25 minutes away. The main building looks out over the old harbour while the airport is 25 minutes away. A quiet inner courtyard keeps its original tiles and beams with the museums close by. The spa stays cool when it is 35 °C outside and welcomes long stays.'),
	('H0000003', 1, 'en', 'dining', 'The "Garden Annexe" looks out over the old harbour while the airport is 25 minutes away. The spa is a short walk from the station near the night market (夜市). Our restored 19th-century wing looks out over the old harbour away from the traffic. The rooftop café was renovated from top to bottom with a view of the hills 🌄. This family-run house was renovated from top to bottom away from the traffic. This family-run house looks out over the old harbour with the museums close by. The main building looks out over the old harbour and welcomes long stays. Every upper floor serves regional dishes until late with the museums close by. Our restored 19th-century wing stays cool when it is 35 °C outside with a view of the hills 🌄.'),
	('H0000003', 2, 'fr', 'dining', 'Our newest extension looks out over the old harbour as the staff will gladly show you. The main building keeps its original tiles and beams and is open all year. The hotel is a short walk from the station near the night market (夜市). Our restored 19th-century wing stays cool when it is 35 °C outside and welcomes long stays. Our newest extension looks out over the old harbour and is open all year. The spa looks out over the old harbour with the museums close by. The hotel stays cool when it is 35 °C outside as the staff will gladly show you.'),
	('H0000006', 1, 'en', 'dining', 'A quiet inner courtyard was renovated from top to bottom in the liveliest part of town.
 The hotel stays cool when it is 35 °C outside and welcomes long stays. Our restored 19th-century wing looks out over the old harbour near the night market (夜市). A quiet inner courtyard stays cool when it is 35 °C outside while the airport is 25 minutes away. The spa lies 400 m from the cathedral near the night market (夜市). A quiet inner courtyard serves regional dishes until late and is open all year. The spa stays cool when it is 35 °C outside and is open all year. Our restored 19th-century wing suits families and business guests in the liveliest part of town.
 Our restored 19th-century wing is a short walk from the station away from the traffic. The "Garden Annexe" suits families and business guests and guests return for the crème brûlée.'),
	('H0000007', 1, 'en', 'location', 'The spa lies 400 m from the cathedral while the airport is 25 minutes away. The spa serves regional dishes until late away from the traffic. The hotel was renovated from top to bottom with the museums close by. The hotel was renovated from top to bottom away from the traffic. Our newest extension lies 400 m from the cathedral away from the traffic. Our restored 19th-century wing was renovated from top to bottom with the museums close by. This family-run house keeps its original tiles and beams while the airport is 25 minutes away. The "Garden Annexe" keeps its original tiles and beams near the night market (夜市). The hotel is a short walk from the station while the airport is 25 minutes away. Our newest extension has step-free access throughout with the museums close by. Every upper floor looks out over the old harbour near the night market (夜市).'),
	('H0000007', 2, 'fr', 'location', 'Every upper floor was renovated from top to bottom with the museums close by. The "Garden Annexe" suits families and business guests in the liveliest part of town.
 The "Garden Annexe" lies 400 m from the cathedral and is open all year. This family-run house lies 400 m from the cathedral with a view of the hills 🌄. The main building keeps its original tiles and beams near the night market (夜市). Every upper floor was renovated from top to bottom with a view of the hills 🌄. Our newest extension stays cool when it is 35 °C outside and guests return for the crème brûlée. The main building suits families and business guests with the museums close by. The "Garden Annexe" was renovated from top to bottom and is open all year. Our restored 19th-century wing is a short walk from the station while the airport is 25 minutes away. The main building was renovated from top to bottom away from the traffic.'),
	('H0000007', 3, 'de', 'business', 'The rooftop café looks out over the old harbour in the liveliest part of town.
 The main building was renovated from top to bottom as the staff will gladly show you. Every upper floor was renovated from top to bottom and guests return for the crème brûlée. The spa is a short walk from the station and guests return for the crème brûlée. The spa is a short walk from the station with a view of the hills 🌄. Our newest extension is a short walk from the station in the liveliest part of town.
 This family-run house is a short walk from the station and welcomes long stays.'),
	('H0000010', 1, 'en', 'overview', 'This family-run house keeps its original tiles and beams with a view of the hills 🌄. A quiet inner courtyard serves regional dishes until late with the museums close by. The "Garden Annexe" serves regional dishes until late while the airport is 25 minutes away. This family-run house stays cool when it is 35 °C outside and welcomes long stays. A quiet inner courtyard suits families and business guests with the museums close by. A quiet inner courtyard looks out over the old harbour in the liveliest part of town.
 Our restored 19th-century wing was renovated from top to bottom away from the traffic. The main building stays cool when it is 35 °C outside and welcomes long stays. The hotel stays cool when it is 35 °C outside away from the traffic.'),
	('H0000010', 2, 'fr', 'overview', 'Our newest extension keeps its original tiles and beams and welcomes long stays. A quiet inner courtyard was renovated from top to bottom and is open all year. Our newest extension looks out over the old harbour and is open all year. Every upper floor keeps its original tiles and beams as the staff will gladly show you. Every upper floor suits families and business guests away from the traffic. Our restored 19th-century wing keeps its original tiles and beams near the night market (夜市). Every upper floor lies 400 m from the cathedral as the staff will gladly show you.'),
	('H0000015', 1, 'en', 'location', 'The rooftop café was renovated from top to bottom near the night market (夜市). Our newest extension is a short walk from the station and is open all year. The main building stays cool when it is 35 °C outside away from the traffic. The hotel keeps its original tiles and beams and guests return for the crème brûlée. Every upper floor keeps its original tiles and beams and guests return for the crème brûlée. Our newest extension keeps its original tiles and beams as the staff will gladly show you.'),
	('H0000019', 1, 'en', 'business', 'The spa looks out over the old harbour while the airport is 25 minutes away. The spa was renovated from top to bottom while the airport is 25 minutes away. The rooftop café lies 400 m from the cathedral as the staff will gladly show you. Our newest extension serves regional dishes until late while the airport is 25 minutes away. A quiet inner courtyard stays cool when it is 35 °C outside with the museums close by. This family-run house has step-free access throughout and is open all year. The rooftop café looks out over the old harbour and is open all year. The hotel stays cool when it is 35 °C outside and is open all year. This family-run house has step-free access throughout while the airport is 25 minutes away. The spa suits families and business guests with the museums close by. The "Garden Annexe" has step-free access throughout near the night market (夜市).'),
	('H0000008', 1, 'en', 'rooms', 'The spa looks out over the old harbour near the night market (夜市). This family-run house is a short walk from the station and guests return for the crème brûlée. The spa serves regional dishes until late with the museums close by. The spa keeps its original tiles and beams in the liveliest part of town.
 The hotel was renovated from top to bottom with a view of the hills 🌄. Every upper floor was renovated from top to bottom while the airport is 25 minutes away. The rooftop café has step-free access throughout near the night market (夜市). Our restored 19th-century wing lies 400 m from the cathedral with the museums close by. A quiet inner courtyard looks out over the old harbour in the liveliest part of town.
 The hotel has step-free access throughout in the liveliest part of town.
 The spa looks out over the old harbour in the liveliest part of town.
'),
	('H0000012', 1, 'en', 'dining', 'The main building stays cool when it is 35 °C outside away from the traffic. The main building has step-free access throughout and welcomes long stays. The hotel serves regional dishes until late and welcomes long stays. The spa was renovated from top to bottom while the airport is 25 minutes away. Our newest extension serves regional dishes until late with the museums close by.'),
	('H0000012', 2, 'fr', 'business', 'The spa looks out over the old harbour near the night market (夜市). This family-run house is a short walk from the station and guests return for the crème brûlée. The spa serves regional dishes until late with the museums close by. The spa keeps its original tiles and beams in the liveliest part of town.
 The hotel was renovated from top to bottom with a view of the hills 🌄. Every upper floor was renovated from top to bottom while the airport is 25 minutes away. The rooftop café has step-free access throughout near the night market (夜市). Our restored 19th-century wing lies 400 m from the cathedral with the museums close by. A quiet inner courtyard looks out over the old harbour in the liveliest part of town.
 The hotel has step-free access throughout in the liveliest part of town.
 The spa looks out over the old harbour in the liveliest part of town.
'),
	('H0000012', 3, 'de', 'business', 'Every upper floor lies 400 m from the cathedral and guests return for the crème brûlée. The "Garden Annexe" has step-free access throughout and welcomes long stays. This family-run house is a short walk from the station as the staff will gladly show you. Every upper floor stays cool when it is 35 °C outside and welcomes long stays. The rooftop café suits families and business guests and is open all year.'),
	('H0000016', 1, 'en', 'overview', 'The "Garden Annexe" was renovated from top to bottom with the museums close by. The rooftop café has step-free access throughout in the liveliest part of town.
 The hotel has step-free access throughout and welcomes long stays. This family-run house was renovated from top to bottom and guests return for the crème brûlée. The main building stays cool when it is 35 °C outside and guests return for the crème brûlée. The hotel suits families and business guests near the night market (夜市). The "Garden Annexe" suits families and business guests and is open all year.'),
	('H0000016', 2, 'fr', 'dining', 'Our restored 19th-century wing looks out over the old harbour away from the traffic. This family-run house lies 400 m from the cathedral and is open all year. The spa has step-free access throughout in the liveliest part of town.
 Every upper floor is a short walk from the station as the staff will gladly show you. The spa was renovated from top to bottom and welcomes long stays. A quiet inner courtyard suits families and business guests and is open all year. The "Garden Annexe" keeps its original tiles and beams and is open all year. This family-run house was renovated from top to bottom and welcomes long stays. The main building serves regional dishes until late while the airport is 25 minutes away. The "Garden Annexe" lies 400 m from the cathedral in the liveliest part of town.
 The spa stays cool when it is 35 °C outside as the staff will gladly show you.'),
	('H0000016', 3, 'de', 'rooms', 'The hotel keeps its original tiles and beams as the staff will gladly show you. Every upper floor serves regional dishes until late in the liveliest part of town.
 The spa suits families and business guests with the museums close by. The main building keeps its original tiles and beams with a view of the hills 🌄. A quiet inner courtyard serves regional dishes until late and guests return for the crème brûlée. The main building lies 400 m from the cathedral while the airport is 25 minutes away. The hotel lies 400 m from the cathedral as the staff will gladly show you. The main building suits families and business guests away from the traffic. This family-run house looks out over the old harbour while the airport is 25 minutes away. Our newest extension suits families and business guests near the night market (夜市). Our restored 19th-century wing has step-free access throughout and guests return for the crème brûlée. The hotel serves regional dishes until late with the museums close by.'),
	('H0000020', 1, 'en', 'rooms', 'Our restored 19th-century wing keeps its original tiles and beams with the museums close by. Our newest extension serves regional dishes until late with a view of the hills 🌄. The hotel keeps its original tiles and beams and is open all year. The rooftop café was renovated from top to bottom as the staff will gladly show you. A quiet inner courtyard stays cool when it is 35 °C outside as the staff will gladly show you. The "Garden Annexe" stays cool when it is 35 °C outside and welcomes long stays. The spa is a short walk from the station with a view of the hills 🌄. The "Garden Annexe" serves regional dishes until late in the liveliest part of town.
'),
	('H0000020', 2, 'fr', 'rooms', 'The rooftop café was renovated from top to bottom and guests return for the crème brûlée. The spa suits families and business guests and guests return for the crème brûlée. The hotel has step-free access throughout with a view of the hills 🌄. A quiet inner courtyard is a short walk from the station in the liveliest part of town.
 The main building has step-free access throughout near the night market (夜市).'),
	('H0000020', 3, 'de', 'dining', 'The hotel was renovated from top to bottom and is open all year. Every upper floor serves regional dishes until late away from the traffic. Every upper floor lies 400 m from the cathedral and is open all year. This family-run house suits families and business guests near the night market (夜市). The spa is a short walk from the station away from the traffic. Our restored 19th-century wing suits families and business guests near the night market (夜市). The main building suits families and business guests with a view of the hills 🌄. Our newest extension serves regional dishes until late with a view of the hills 🌄. Every upper floor keeps its original tiles and beams away from the traffic. Our newest extension is a short walk from the station while the airport is 25 minutes away. The main building has step-free access throughout and is open all year.'),
	('H0000009', 1, 'en', 'dining', 'The hotel suits families and business guests while the airport is 25 minutes away. This family-run house keeps its original tiles and beams in the liveliest part of town.
 The "Garden Annexe" is a short walk from the station as the staff will gladly show you. A quiet inner courtyard lies 400 m from the cathedral in the liveliest part of town.
 Every upper floor looks out over the old harbour and welcomes long stays. The main building is a short walk from the station and welcomes long stays. Our newest extension suits families and business guests while the airport is 25 minutes away. The "Garden Annexe" suits families and business guests near the night market (夜市).'),
	('H0000009', 2, 'fr', 'rooms', 'The hotel looks out over the old harbour and guests return for the crème brûlée. The "Garden Annexe" lies 400 m from the cathedral with the museums close by. The hotel serves regional dishes until late with the museums close by. Our restored 19th-century wing lies 400 m from the cathedral near the night market (夜市). Our restored 19th-century wing is a short walk from the station away from the traffic. The "Garden Annexe" keeps its original tiles and beams in the liveliest part of town.
 The main building serves regional dishes until late and guests return for the crème brûlée.'),
	('H0000009', 3, 'de', 'location', 'The rooftop café suits families and business guests with the museums close by. Our newest extension has step-free access throughout and guests return for the crème brûlée. A quiet inner courtyard lies 400 m from the cathedral and welcomes long stays. Our newest extension serves regional dishes until late in the liveliest part of town.
 The rooftop café stays cool when it is 35 °C outside and welcomes long stays.'),
	('H0000011', 1, 'en', 'business', 'The spa keeps its original tiles and beams while the airport is 25 minutes away. The "Garden Annexe" has step-free access throughout and guests return for the crème brûlée. The hotel looks out over the old harbour away from the traffic. This family-run house serves regional dishes until late with the museums close by. The main building is a short walk from the station and guests return for the crème brûlée. Our restored 19th-century wing stays cool when it is 35 °C outside while the airport is 25 minutes away. The rooftop café lies 400 m from the cathedral and welcomes long stays. The rooftop café was renovated from top to bottom with a view of the hills 🌄. A quiet inner courtyard looks out over the old harbour in the liveliest part of town.
 Our newest extension serves regional dishes until late as the staff will gladly show you. The hotel has step-free access throughout in the liveliest part of town.
'),
	('H0000011', 2, 'fr', 'dining', 'This family-run house was renovated from top to bottom and guests return for the crème brûlée. Our newest extension keeps its original tiles and beams with a view of the hills 🌄. The rooftop café suits families and business guests near the night market (夜市). The hotel is a short walk from the station as the staff will gladly show you. The rooftop café has step-free access throughout while the airport is 25 minutes away. The hotel was renovated from top to bottom away from the traffic.'),
	('H0000011', 3, 'de', 'rooms', 'The spa has step-free access throughout while the airport is 25 minutes away. The spa looks out over the old harbour and welcomes long stays. Every upper floor is a short walk from the station and guests return for the crème brûlée. The rooftop café looks out over the old harbour and guests return for the crème brûlée. Every upper floor is a short walk from the station with a view of the hills 🌄. This family-run house lies 400 m from the cathedral near the night market (夜市). Every upper floor stays cool when it is 35 °C outside and is open all year. This family-run house keeps its original tiles and beams while the airport is 25 minutes away. A quiet inner courtyard is a short walk from the station with a view of the hills 🌄. Every upper floor keeps its original tiles and beams with the museums close by.'),
	('H0000013', 1, 'en', 'location', 'The spa suits families and business guests with a view of the hills 🌄. The main building stays cool when it is 35 °C outside in the liveliest part of town.
 The spa stays cool when it is 35 °C outside with the museums close by. Our newest extension suits families and business guests while the airport is 25 minutes away. Our restored 19th-century wing looks out over the old harbour and guests return for the crème brûlée. Our restored 19th-century wing was renovated from top to bottom and is open all year. The rooftop café has step-free access throughout as the staff will gladly show you. Every upper floor was renovated from top to bottom and welcomes long stays. The rooftop café stays cool when it is 35 °C outside in the liveliest part of town.
 The "Garden Annexe" looks out over the old harbour in the liveliest part of town.
 A quiet inner courtyard was renovated from top to bottom as the staff will gladly show you.'),
	('H0000013', 2, 'fr', 'location', 'The "Garden Annexe" is a short walk from the station with the museums close by. A quiet inner courtyard is a short walk from the station in the liveliest part of town.
 Every upper floor keeps its original tiles and beams with the museums close by. The spa suits families and business guests and guests return for the crème brûlée. Our restored 19th-century wing serves regional dishes until late and guests return for the crème brûlée. Our newest extension serves regional dishes until late near the night market (夜市). A quiet inner courtyard was renovated from top to bottom as the staff will gladly show you. Our newest extension looks out over the old harbour with the museums close by. This family-run house lies 400 m from the cathedral with a view of the hills 🌄. The spa serves regional dishes until late away from the traffic.'),
	('H0000014', 1, 'en', 'location', 'This family-run house suits families and business guests away from the traffic. The "Garden Annexe" keeps its original tiles and beams as the staff will gladly show you. Every upper floor stays cool when it is 35 °C outside away from the traffic. The spa is a short walk from the station and guests return for the crème brûlée. Every upper floor was renovated from top to bottom away from the traffic. The spa is a short walk from the station with a view of the hills 🌄. The main building was renovated from top to bottom with a view of the hills 🌄.'),
	('H0000014', 2, 'fr', 'overview', 'The spa has step-free access throughout in the liveliest part of town.
 The "Garden Annexe" stays cool when it is 35 °C outside away from the traffic. Our restored 19th-century wing serves regional dishes until late near the night market (夜市). A quiet inner courtyard suits families and business guests and guests return for the crème brûlée. The hotel was renovated from top to bottom away from the traffic. Our restored 19th-century wing suits families and business guests in the liveliest part of town.
 This family-run house is a short walk from the station and is open all year. The spa stays cool when it is 35 °C outside with a view of the hills 🌄. Our restored 19th-century wing keeps its original tiles and beams with the museums close by.'),
	('H0000014', 3, 'de', 'rooms', 'Every upper floor serves regional dishes until late in the liveliest part of town.
 This family-run house suits families and business guests while the airport is 25 minutes away. The main building is a short walk from the station in the liveliest part of town.
 The hotel keeps its original tiles and beams and welcomes long stays.'),
	('H0000017', 1, 'en', 'overview', 'This family-run house keeps its original tiles and beams away from the traffic. The rooftop café suits families and business guests away from the traffic. Our restored 19th-century wing keeps its original tiles and beams as the staff will gladly show you. The main building keeps its original tiles and beams and guests return for the crème brûlée. The spa is a short walk from the station with the museums close by. The main building looks out over the old harbour as the staff will gladly show you. The "Garden Annexe" looks out over the old harbour in the liveliest part of town.
 The hotel stays cool when it is 35 °C outside while the airport is 25 minutes away. Our newest extension stays cool when it is 35 °C outside while the airport is 25 minutes away. The rooftop café stays cool when it is 35 °C outside with a view of the hills 🌄.'),
	('H0000018', 1, 'en', 'rooms', 'A quiet inner courtyard has step-free access throughout and guests return for the crème brûlée. The rooftop café has step-free access throughout with the museums close by. The "Garden Annexe" looks out over the old harbour near the night market (夜市). This family-run house stays cool when it is 35 °C outside while the airport is 25 minutes away. Our newest extension was renovated from top to bottom away from the traffic. Our restored 19th-century wing keeps its original tiles and beams as the staff will gladly show you. A quiet inner courtyard has step-free access throughout near the night market (夜市). The spa lies 400 m from the cathedral near the night market (夜市). Every upper floor was renovated from top to bottom near the night market (夜市). The main building serves regional dishes until late with a view of the hills 🌄. Our restored 19th-century wing was renovated from top to bottom near the night market (夜市). The rooftop café stays cool when it is 35 °C outside and guests return for the crème brûlée.');
INSERT INTO public.hotel_images VALUES
	('H0000004', 1, 'https://img.example.com/hotels/H0000004/1024x768/660583d7c20f1d15.jpg', 'The "Blue" bar', false),
	('H0000004', 2, 'https://img.example.com/hotels/H0000004/1024x768/6d3b69bb34fbdf95.jpg', 'Lobby', false),
	('H0000004', 3, 'https://img.example.com/hotels/H0000004/1024x768/9af524f30830d33a.jpg', 'Guest room', false),
	('H0000004', 4, 'https://img.example.com/hotels/H0000004/1024x768/707bab7c34ad70bd.jpg', 'Bathroom', false),
	('H0000004', 5, 'https://img.example.com/hotels/H0000004/1024x768/6a895b2dcb8e84cb.jpg', NULL, false),
	('H0000004', 6, 'https://img.example.com/hotels/H0000004/1024x768/8043dfc6c38a9f67.jpg', 'Bathroom', false),
	('H0000004', 7, 'https://img.example.com/hotels/H0000004/1024x768/3d0e0be2761221c4.jpg', 'Lobby', false),
	('H0000004', 8, 'https://img.example.com/hotels/H0000004/1024x768/c0abf36ce65fce8.jpg', 'Breakfast buffet', false),
	('H0000004', 9, 'https://img.example.com/hotels/H0000004/1024x768/4169ac550c97b007.jpg', 'Façade at dusk', false),
	('H0000004', 10, 'https://img.example.com/hotels/H0000004/1024x768/f065c9d02b8ec48a.jpg', NULL, false),
	('H0000004', 11, 'https://img.example.com/hotels/H0000004/1024x768/1fdc691f4a53e4d1.jpg', '庭園', false),
	('H0000004', 12, 'https://img.example.com/hotels/H0000004/1024x768/cdccb153fc332cf7.jpg', 'Breakfast buffet', false),
	('H0000004', 13, 'https://img.example.com/hotels/H0000004/1024x768/8f3bbbb56dea4fb4.jpg', NULL, false),
	('H0000004', 14, 'https://img.example.com/hotels/H0000004/1024x768/c79b80f0e33b1ec8.jpg', 'Terrace', false),
	('H0000004', 15, 'https://img.example.com/hotels/H0000004/1024x768/1fe9b68f874c98d.jpg', NULL, false),
	('H0000004', 16, 'https://img.example.com/hotels/H0000004/1024x768/61d3c2a04d057821.jpg', 'View from the roof', false),
	('H0000001', 1, 'https://img.example.com/hotels/H0000001/1024x768/e101c8d8c686131c.jpg', NULL, false),
	('H0000001', 2, 'https://img.example.com/hotels/H0000001/1024x768/84987455b6864fd1.jpg', 'Breakfast buffet', false),
	('H0000001', 3, 'https://img.example.com/hotels/H0000001/1024x768/754c9a87b33193a7.jpg', 'Terrace', false),
	('H0000001', 4, 'https://img.example.com/hotels/H0000001/1024x768/5b904d09e9613198.jpg', 'Terrace', false),
	('H0000001', 5, 'https://img.example.com/hotels/H0000001/1024x768/897b3b034e8610f2.jpg', 'Façade at dusk', false),
	('H0000001', 6, 'https://img.example.com/hotels/H0000001/1024x768/71ec76a9992f81e2.jpg', '庭園', false),
	('H0000001', 7, 'https://img.example.com/hotels/H0000001/1024x768/17a3884cfad333ec.jpg', NULL, false),
	('H0000001', 8, 'https://img.example.com/hotels/H0000001/1024x768/8668cec0e03b8445.jpg', 'The "Blue" bar', false),
	('H0000001', 9, 'https://img.example.com/hotels/H0000001/1024x768/2563b5aab0b71b5.jpg', 'Lobby', false),
	('H0000001', 10, 'https://img.example.com/hotels/H0000001/1024x768/4404dee2df293296.jpg', '庭園', true),
	('H0000001', 11, 'https://img.example.com/hotels/H0000001/1024x768/930d31746d43d19.jpg', '庭園', false),
	('H0000001', 12, 'https://img.example.com/hotels/H0000001/1024x768/300d410c163c49cc.jpg', NULL, false),
	('H0000001', 13, 'https://img.example.com/hotels/H0000001/1024x768/839fa03ea8236972.jpg', 'Pool', false),
	('H0000001', 14, 'https://img.example.com/hotels/H0000001/1024x768/5bee84735e2d0341.jpg', NULL, false),
	('H0000001', 15, 'https://img.example.com/hotels/H0000001/1024x768/3880250163a3f039.jpg', 'View from the roof', false),
	('H0000001', 16, 'https://img.example.com/hotels/H0000001/1024x768/3ae81c68b4fed62.jpg', 'Pool', false),
	('H0000001', 17, 'https://img.example.com/hotels/H0000001/1024x768/f275b1fb56ac15b7.jpg', 'Façade at dusk', false),
	('H0000001', 18, 'https://img.example.com/hotels/H0000001/1024x768/73ac11faab63d55f.jpg', 'Façade at dusk', false),
	('H0000001', 19, 'https://img.example.com/hotels/H0000001/1024x768/bc34820df495cd29.jpg', 'The "Blue" bar', false),
	('H0000001', 20, 'https://img.example.com/hotels/H0000001/1024x768/8245ce8c21de14c6.jpg', 'View from the roof', false),
	('H0000001', 21, 'https://img.example.com/hotels/H0000001/1024x768/3d6869c74ef17ac3.jpg', 'Bathroom', false),
	('H0000001', 22, 'https://img.example.com/hotels/H0000001/1024x768/4c78b60dcc465141.jpg', 'View from the roof', false),
	('H0000001', 23, 'https://img.example.com/hotels/H0000001/1024x768/4d8b66d9c3e5abaf.jpg', '庭園', false),
	('H0000001', 24, 'https://img.example.com/hotels/H0000001/1024x768/bd6713af8877da69.jpg', '庭園', false),
	('H0000003', 1, 'https://img.example.com/hotels/H0000003/1024x768/761bfc9e99e71116.jpg', 'Pool', false),
	('H0000003', 2, 'https://img.example.com/hotels/H0000003/1024x768/1501a7314c59ecde.jpg', NULL, false),
	('H0000003', 3, 'https://img.example.com/hotels/H0000003/1024x768/707c29224bd3d386.jpg', '庭園', false),
	('H0000003', 4, 'https://img.example.com/hotels/H0000003/1024x768/6f41104b9620192f.jpg', NULL, false),
	('H0000003', 5, 'https://img.example.com/hotels/H0000003/1024x768/79aa808f023e7448.jpg', 'Lobby', false),
	('H0000003', 6, 'https://img.example.com/hotels/H0000003/1024x768/8d900274f70937af.jpg', 'Bathroom', false),
	('H0000003', 7, 'https://img.example.com/hotels/H0000003/1024x768/9bdfc1dd0518d780.jpg', NULL, false),
	('H0000003', 8, 'https://img.example.com/hotels/H0000003/1024x768/c68329a086096f46.jpg', 'Pool', false),
	('H0000003', 9, 'https://img.example.com/hotels/H0000003/1024x768/7792ea51dd2c130d.jpg', 'Façade at dusk', true),
	('H0000003', 10, 'https://img.example.com/hotels/H0000003/1024x768/8edbcfa18910c5e4.jpg', 'Breakfast buffet', false),
	('H0000003', 11, 'https://img.example.com/hotels/H0000003/1024x768/3f3b084a17a936f2.jpg', 'Lobby', false),
	('H0000012', 1, 'https://img.example.com/hotels/H0000012/1024x768/30d47709c01df3cc.jpg', 'Terrace', false),
	('H0000012', 2, 'https://img.example.com/hotels/H0000012/1024x768/a09a707ee67cc8fa.jpg', 'Breakfast buffet', false),
	('H0000012', 3, 'https://img.example.com/hotels/H0000012/1024x768/81138380da647496.jpg', NULL, false),
	('H0000012', 4, 'https://img.example.com/hotels/H0000012/1024x768/ad0a33791417bdcd.jpg', 'The "Blue" bar', false),
	('H0000012', 5, 'https://img.example.com/hotels/H0000012/1024x768/42518ff36e64033d.jpg', '庭園', false),
	('H0000012', 6, 'https://img.example.com/hotels/H0000012/1024x768/66772e8af9213fa9.jpg', 'The "Blue" bar', false),
	('H0000012', 7, 'https://img.example.com/hotels/H0000012/1024x768/5d69f8000f44845.jpg', 'Façade at dusk', false),
	('H0000012', 8, 'https://img.example.com/hotels/H0000012/1024x768/99e75ad80e2d934e.jpg', NULL, true),
	('H0000012', 9, 'https://img.example.com/hotels/H0000012/1024x768/56154aa4f4a3aeef.jpg', '庭園', false),
	('H0000012', 10, 'https://img.example.com/hotels/H0000012/1024x768/39aab29d78772380.jpg', 'Bathroom', false),
	('H0000002', 1, 'https://img.example.com/hotels/H0000002/1024x768/c9855ef4b56b0f5.jpg', 'View from the roof', false),
	('H0000002', 2, 'https://img.example.com/hotels/H0000002/1024x768/6a331dc999c4886b.jpg', 'Bathroom', false),
	('H0000002', 3, 'https://img.example.com/hotels/H0000002/1024x768/297255263da7511f.jpg', NULL, false),
	('H0000002', 4, 'https://img.example.com/hotels/H0000002/1024x768/4101d795081bf628.jpg', 'Lobby', false),
	('H0000002', 5, 'https://img.example.com/hotels/H0000002/1024x768/ed8dd34eb863d1a7.jpg', 'View from the roof', false),
	('H0000002', 6, 'https://img.example.com/hotels/H0000002/1024x768/b15f112dea402db3.jpg', 'View from the roof', false),
	('H0000002', 7, 'https://img.example.com/hotels/H0000002/1024x768/a4ed816359543ac9.jpg', 'Bathroom', true),
	('H0000002', 8, 'https://img.example.com/hotels/H0000002/1024x768/d13ac6da4de370b8.jpg', '庭園', false),
	('H0000002', 9, 'https://img.example.com/hotels/H0000002/1024x768/18ac65bdba20089c.jpg', '庭園', false),
	('H0000002', 10, 'https://img.example.com/hotels/H0000002/1024x768/7316a8de2b2a184d.jpg', NULL, false),
	('H0000002', 11, 'https://img.example.com/hotels/H0000002/1024x768/1e7885eb2d54233e.jpg', '庭園', false),
	('H0000002', 12, 'https://img.example.com/hotels/H0000002/1024x768/d7b1e7b917108b1c.jpg', NULL, false),
	('H0000002', 13, 'https://img.example.com/hotels/H0000002/1024x768/8a971e7d597f66a7.jpg', 'Bathroom', false),
	('H0000002', 14, 'https://img.example.com/hotels/H0000002/1024x768/f32debad60a8fe82.jpg', 'Breakfast buffet', false),
	('H0000006', 1, 'https://img.example.com/hotels/H0000006/1024x768/2a9754a1862034d2.jpg', NULL, false),
	('H0000006', 2, 'https://img.example.com/hotels/H0000006/1024x768/6cfe5c76465af29d.jpg', 'Guest room', false),
	('H0000006', 3, 'https://img.example.com/hotels/H0000006/1024x768/5f60e86c80528b7e.jpg', 'Lobby', false),
	('H0000006', 4, 'https://img.example.com/hotels/H0000006/1024x768/a9370f8e571b8b57.jpg', 'Façade at dusk', false),
	('H0000006', 5, 'https://img.example.com/hotels/H0000006/1024x768/3093fa11abc8a172.jpg', NULL, false),
	('H0000006', 6, 'https://img.example.com/hotels/H0000006/1024x768/3364a1b53906a4dc.jpg', 'Breakfast buffet', false),
	('H0000006', 7, 'https://img.example.com/hotels/H0000006/1024x768/c15017dcabb30423.jpg', 'Breakfast buffet', false),
	('H0000006', 8, 'https://img.example.com/hotels/H0000006/1024x768/1598837ddd0af5c9.jpg', 'View from the roof', true),
	('H0000006', 9, 'https://img.example.com/hotels/H0000006/1024x768/b3dcbac8a9d15af3.jpg', NULL, false),
	('H0000006', 10, 'https://img.example.com/hotels/H0000006/1024x768/195f315ca86164d1.jpg', 'Bathroom', false),
	('H0000006', 11, 'https://img.example.com/hotels/H0000006/1024x768/eb9f6f94304db082.jpg', 'Terrace', false),
	('H0000006', 12, 'https://img.example.com/hotels/H0000006/1024x768/40f3194d401beccb.jpg', '庭園', false),
	('H0000006', 13, 'https://img.example.com/hotels/H0000006/1024x768/4078f5189203807d.jpg', 'View from the roof', false),
	('H0000006', 14, 'https://img.example.com/hotels/H0000006/1024x768/46a837c94ac5970e.jpg', 'Terrace', false),
	('H0000006', 15, 'https://img.example.com/hotels/H0000006/1024x768/447e1d20c885b86e.jpg', '庭園', false),
	('H0000006', 16, 'https://img.example.com/hotels/H0000006/1024x768/d981164eeee558a2.jpg', 'Guest room', false),
	('H0000006', 17, 'https://img.example.com/hotels/H0000006/1024x768/b1c0c69e495fc12f.jpg', NULL, false),
	('H0000006', 18, 'https://img.example.com/hotels/H0000006/1024x768/d40e7aba21b8dec7.jpg', 'Terrace', false),
	('H0000006', 19, 'https://img.example.com/hotels/H0000006/1024x768/dcc7028ffb75df19.jpg', NULL, false),
	('H0000006', 20, 'https://img.example.com/hotels/H0000006/1024x768/7edd6b2dde4bd1e0.jpg', 'Pool', false),
	('H0000006', 21, 'https://img.example.com/hotels/H0000006/1024x768/88dcb343603e1c0d.jpg', 'Lobby', false),
	('H0000006', 22, 'https://img.example.com/hotels/H0000006/1024x768/b7d916c0bc8413c5.jpg', NULL, false),
	('H0000006', 23, 'https://img.example.com/hotels/H0000006/1024x768/c7743ec316f6d032.jpg', 'Bathroom', false),
	('H0000009', 1, 'https://img.example.com/hotels/H0000009/1024x768/341d4eeb06b91e5d.jpg', '庭園', false),
	('H0000009', 2, 'https://img.example.com/hotels/H0000009/1024x768/6d43a74dcb356f7e.jpg', 'Guest room', false),
	('H0000009', 3, 'https://img.example.com/hotels/H0000009/1024x768/5392b7f121b6f05e.jpg', 'Façade at dusk', false),
	('H0000009', 4, 'https://img.example.com/hotels/H0000009/1024x768/6fddd49330da61e7.jpg', NULL, false),
	('H0000009', 5, 'https://img.example.com/hotels/H0000009/1024x768/33a7446de86f2496.jpg', 'Guest room', true),
	('H0000009', 6, 'https://img.example.com/hotels/H0000009/1024x768/d6b89ed70f389867.jpg', NULL, false),
	('H0000009', 7, 'https://img.example.com/hotels/H0000009/1024x768/ea0c34d28dd39653.jpg', 'Terrace', false),
	('H0000009', 8, 'https://img.example.com/hotels/H0000009/1024x768/9c7172ba35ace022.jpg', NULL, false),
	('H0000011', 1, 'https://img.example.com/hotels/H0000011/1024x768/426ddafb20d70222.jpg', NULL, false),
	('H0000011', 2, 'https://img.example.com/hotels/H0000011/1024x768/6bb7565fd04adc42.jpg', 'Lobby', false),
	('H0000011', 3, 'https://img.example.com/hotels/H0000011/1024x768/932930f4116fa2c8.jpg', 'The "Blue" bar', false),
	('H0000011', 4, 'https://img.example.com/hotels/H0000011/1024x768/71f1b2abdbc673e5.jpg', NULL, false),
	('H0000008', 1, 'https://img.example.com/hotels/H0000008/1024x768/d00fa3eb597c1376.jpg', 'Breakfast buffet', true),
	('H0000008', 2, 'https://img.example.com/hotels/H0000008/1024x768/4269ebb9d073ad22.jpg', 'View from the roof', false),
	('H0000008', 3, 'https://img.example.com/hotels/H0000008/1024x768/3befd6c4b0f16e75.jpg', NULL, false),
	('H0000008', 4, 'https://img.example.com/hotels/H0000008/1024x768/92f4875c1a5999d.jpg', 'Pool', false),
	('H0000008', 5, 'https://img.example.com/hotels/H0000008/1024x768/d0f6818ad8351738.jpg', 'View from the roof', false),
	('H0000008', 6, 'https://img.example.com/hotels/H0000008/1024x768/93cedaf4c7396124.jpg', 'Guest room', false),
	('H0000008', 7, 'https://img.example.com/hotels/H0000008/1024x768/d4d298736a008a50.jpg', 'Guest room', false),
	('H0000008', 8, 'https://img.example.com/hotels/H0000008/1024x768/e5e568e4a08efcce.jpg', 'Bathroom', false),
	('H0000008', 9, 'https://img.example.com/hotels/H0000008/1024x768/bdddd989c914b0fc.jpg', 'Bathroom', false),
	('H0000008', 10, 'https://img.example.com/hotels/H0000008/1024x768/920156c309e0b6fd.jpg', 'Lobby', false),
	('H0000008', 11, 'https://img.example.com/hotels/H0000008/1024x768/3d388a286b2c0f7c.jpg', 'View from the roof', false),
	('H0000008', 12, 'https://img.example.com/hotels/H0000008/1024x768/5017bcf2ffa4cd52.jpg', 'Breakfast buffet', false),
	('H0000008', 13, 'https://img.example.com/hotels/H0000008/1024x768/e9f2f5cd852dd0ff.jpg', 'Lobby', false),
	('H0000016', 1, 'https://img.example.com/hotels/H0000016/1024x768/4ffbc629f2c79421.jpg', 'Guest room', false),
	('H0000016', 2, 'https://img.example.com/hotels/H0000016/1024x768/e797bf18ac1723c6.jpg', 'Lobby', true),
	('H0000016', 3, 'https://img.example.com/hotels/H0000016/1024x768/347f737d9773fb83.jpg', 'Façade at dusk', false),
	('H0000016', 4, 'https://img.example.com/hotels/H0000016/1024x768/86e1fb44e723277a.jpg', NULL, false),
	('H0000016', 5, 'https://img.example.com/hotels/H0000016/1024x768/4268c83105129e60.jpg', NULL, false),
	('H0000016', 6, 'https://img.example.com/hotels/H0000016/1024x768/44c28349ceb3465b.jpg', NULL, false),
	('H0000016', 7, 'https://img.example.com/hotels/H0000016/1024x768/64e7cc14e932f976.jpg', NULL, false),
	('H0000016', 8, 'https://img.example.com/hotels/H0000016/1024x768/d947010b0bda5a91.jpg', 'Bathroom', false),
	('H0000016', 9, 'https://img.example.com/hotels/H0000016/1024x768/7affb1ac18785513.jpg', 'Façade at dusk', false),
	('H0000016', 10, 'https://img.example.com/hotels/H0000016/1024x768/5a7599b91f1e90d6.jpg', 'Guest room', false),
	('H0000016', 11, 'https://img.example.com/hotels/H0000016/1024x768/12cdf93f6fb597af.jpg', 'Breakfast buffet', false),
	('H0000020', 1, 'https://img.example.com/hotels/H0000020/1024x768/ffb60f0f05a8d63e.jpg', '庭園', false),
	('H0000020', 2, 'https://img.example.com/hotels/H0000020/1024x768/da175f52c218a608.jpg', 'Façade at dusk', false),
	('H0000020', 3, 'https://img.example.com/hotels/H0000020/1024x768/258791ec71849d7f.jpg', 'Lobby', false),
	('H0000020', 4, 'https://img.example.com/hotels/H0000020/1024x768/5bee5ed0b8545f23.jpg', 'Pool', false),
	('H0000020', 5, 'https://img.example.com/hotels/H0000020/1024x768/98bef5a958f28e45.jpg', 'The "Blue" bar', false),
	('H0000020', 6, 'https://img.example.com/hotels/H0000020/1024x768/45ba0db6199e2a75.jpg', '庭園', false),
	('H0000020', 7, 'https://img.example.com/hotels/H0000020/1024x768/865fb14935fe1820.jpg', '庭園', false),
	('H0000020', 8, 'https://img.example.com/hotels/H0000020/1024x768/3ac3c617fab5314b.jpg', 'Façade at dusk', false),
	('H0000020', 9, 'https://img.example.com/hotels/H0000020/1024x768/7d9ae91a8652e845.jpg', NULL, false),
	('H0000011', 5, 'https://img.example.com/hotels/H0000011/1024x768/1baeec3495025a48.jpg', 'Bathroom', false),
	('H0000011', 6, 'https://img.example.com/hotels/H0000011/1024x768/a7356ed3f3324242.jpg', 'View from the roof', false),
	('H0000011', 7, 'https://img.example.com/hotels/H0000011/1024x768/e47906a1af4f3371.jpg', 'Bathroom', false),
	('H0000011', 8, 'https://img.example.com/hotels/H0000011/1024x768/564804c71c5854e5.jpg', 'Breakfast buffet', false),
	('H0000011', 9, 'https://img.example.com/hotels/H0000011/1024x768/6de4f131c013300e.jpg', NULL, false),
	('H0000011', 10, 'https://img.example.com/hotels/H0000011/1024x768/aff7b780dbeaf5d0.jpg', NULL, false),
	('H0000011', 11, 'https://img.example.com/hotels/H0000011/1024x768/81e07e5dd1b19d3c.jpg', 'Bathroom', false),
	('H0000011', 12, 'https://img.example.com/hotels/H0000011/1024x768/933480f9b553fc17.jpg', 'Terrace', false),
	('H0000011', 13, 'https://img.example.com/hotels/H0000011/1024x768/acb87e437ab92bbb.jpg', 'View from the roof', true),
	('H0000011', 14, 'https://img.example.com/hotels/H0000011/1024x768/5583c0025eaa203b.jpg', 'The "Blue" bar', false),
	('H0000011', 15, 'https://img.example.com/hotels/H0000011/1024x768/736bef852cadb454.jpg', 'Pool', false),
	('H0000011', 16, 'https://img.example.com/hotels/H0000011/1024x768/a176d226a37ac693.jpg', 'Terrace', false),
	('H0000011', 17, 'https://img.example.com/hotels/H0000011/1024x768/95a1081607237501.jpg', 'Bathroom', false),
	('H0000011', 18, 'https://img.example.com/hotels/H0000011/1024x768/84b87e94c1b8564.jpg', NULL, false),
	('H0000013', 1, 'https://img.example.com/hotels/H0000013/1024x768/10a9fcaeba7716b9.jpg', 'Façade at dusk', false),
	('H0000013', 2, 'https://img.example.com/hotels/H0000013/1024x768/ce97ee945a882b65.jpg', 'Guest room', false),
	('H0000013', 3, 'https://img.example.com/hotels/H0000013/1024x768/35258d848f984314.jpg', 'Pool', false),
	('H0000013', 4, 'https://img.example.com/hotels/H0000013/1024x768/2e05f7a36b368c19.jpg', '庭園', false),
	('H0000013', 5, 'https://img.example.com/hotels/H0000013/1024x768/d667e17ffeb90527.jpg', 'The "Blue" bar', false),
	('H0000013', 6, 'https://img.example.com/hotels/H0000013/1024x768/9fcdb5f9b94494d7.jpg', '庭園', false),
	('H0000013', 7, 'https://img.example.com/hotels/H0000013/1024x768/f266f03834dd7ea1.jpg', 'Lobby', false),
	('H0000013', 8, 'https://img.example.com/hotels/H0000013/1024x768/19bd7ac9bb482198.jpg', NULL, false),
	('H0000013', 9, 'https://img.example.com/hotels/H0000013/1024x768/536518f7f2d296ff.jpg', NULL, false),
	('H0000013', 10, 'https://img.example.com/hotels/H0000013/1024x768/529a9cd4fe271f58.jpg', 'Pool', false),
	('H0000013', 11, 'https://img.example.com/hotels/H0000013/1024x768/54daaba87cde8e99.jpg', '庭園', false),
	('H0000013', 12, 'https://img.example.com/hotels/H0000013/1024x768/8b7ffebc41b43766.jpg', 'Lobby', false),
	('H0000013', 13, 'https://img.example.com/hotels/H0000013/1024x768/96db03bd408f6f3c.jpg', 'The "Blue" bar', false),
	('H0000013', 14, 'https://img.example.com/hotels/H0000013/1024x768/5cd68e5eaa13426a.jpg', 'Guest room', false),
	('H0000013', 15, 'https://img.example.com/hotels/H0000013/1024x768/ebf06da08f647f5d.jpg', 'Façade at dusk', true),
	('H0000013', 16, 'https://img.example.com/hotels/H0000013/1024x768/157c54ce966e4414.jpg', NULL, false),
	('H0000013', 17, 'https://img.example.com/hotels/H0000013/1024x768/519f941a82a71f72.jpg', 'Terrace', false),
	('H0000013', 18, 'https://img.example.com/hotels/H0000013/1024x768/631c96a3c418517b.jpg', 'Breakfast buffet', false),
	('H0000013', 19, 'https://img.example.com/hotels/H0000013/1024x768/8a503ae0607a3147.jpg', 'Façade at dusk', false),
	('H0000013', 20, 'https://img.example.com/hotels/H0000013/1024x768/f2e11562ee93cf52.jpg', NULL, false),
	('H0000014', 1, 'https://img.example.com/hotels/H0000014/1024x768/67bf9c1ef2cf7dca.jpg', 'Breakfast buffet', false),
	('H0000014', 2, 'https://img.example.com/hotels/H0000014/1024x768/3ad73db176e14f98.jpg', 'Guest room', false),
	('H0000014', 3, 'https://img.example.com/hotels/H0000014/1024x768/24f28920f2e18fc9.jpg', 'The "Blue" bar', false),
	('H0000014', 4, 'https://img.example.com/hotels/H0000014/1024x768/9af8e0180b2c0949.jpg', 'Breakfast buffet', true),
	('H0000014', 5, 'https://img.example.com/hotels/H0000014/1024x768/9556e174abd4e522.jpg', 'Breakfast buffet', false),
	('H0000014', 6, 'https://img.example.com/hotels/H0000014/1024x768/b8cc35cd7b29928c.jpg', 'Breakfast buffet', false),
	('H0000014', 7, 'https://img.example.com/hotels/H0000014/1024x768/e6d0beda590fc69f.jpg', '庭園', false),
	('H0000014', 8, 'https://img.example.com/hotels/H0000014/1024x768/348ae003c953c103.jpg', 'Façade at dusk', false),
	('H0000014', 9, 'https://img.example.com/hotels/H0000014/1024x768/29861d4976f9fdbc.jpg', '庭園', false),
	('H0000014', 10, 'https://img.example.com/hotels/H0000014/1024x768/500fe0de78843b71.jpg', 'Breakfast buffet', false),
	('H0000014', 11, 'https://img.example.com/hotels/H0000014/1024x768/62cf1d029acdd8a2.jpg', 'Breakfast buffet', false),
	('H0000014', 12, 'https://img.example.com/hotels/H0000014/1024x768/cf00aeb8eed23a21.jpg', NULL, false),
	('H0000014', 13, 'https://img.example.com/hotels/H0000014/1024x768/32b8cb7606117b46.jpg', 'Bathroom', false),
	('H0000014', 14, 'https://img.example.com/hotels/H0000014/1024x768/4f81f8ae08103020.jpg', 'Façade at dusk', false),
	('H0000014', 15, 'https://img.example.com/hotels/H0000014/1024x768/4e234b021fa50bf2.jpg', 'Breakfast buffet', false),
	('H0000014', 16, 'https://img.example.com/hotels/H0000014/1024x768/30df29b23b4f48db.jpg', 'Bathroom', false),
	('H0000014', 17, 'https://img.example.com/hotels/H0000014/1024x768/b724eca01795399b.jpg', 'Guest room', false),
	('H0000014', 18, 'https://img.example.com/hotels/H0000014/1024x768/c243744f2b7cd035.jpg', 'Guest room', false),
	('H0000014', 19, 'https://img.example.com/hotels/H0000014/1024x768/ab89017e6b630fa9.jpg', 'Guest room', false),
	('H0000014', 20, 'https://img.example.com/hotels/H0000014/1024x768/4ad17ed9183be69d.jpg', 'Pool', false),
	('H0000014', 21, 'https://img.example.com/hotels/H0000014/1024x768/5d2b1a68b3815af.jpg', 'Breakfast buffet', false),
	('H0000014', 22, 'https://img.example.com/hotels/H0000014/1024x768/6811b43e29283442.jpg', 'Breakfast buffet', false),
	('H0000017', 1, 'https://img.example.com/hotels/H0000017/1024x768/af01e6779a5249c7.jpg', 'The "Blue" bar', false),
	('H0000017', 2, 'https://img.example.com/hotels/H0000017/1024x768/11b6bef4cd7dd75a.jpg', 'The "Blue" bar', true),
	('H0000017', 3, 'https://img.example.com/hotels/H0000017/1024x768/2155cb749d48cb1c.jpg', 'Terrace', false),
	('H0000017', 4, 'https://img.example.com/hotels/H0000017/1024x768/5f8f5a84ab23f9b6.jpg', 'Bathroom', false),
	('H0000017', 5, 'https://img.example.com/hotels/H0000017/1024x768/33d569867cdbeaa1.jpg', NULL, false),
	('H0000017', 6, 'https://img.example.com/hotels/H0000017/1024x768/3af46efd5801b7d9.jpg', 'View from the roof', false),
	('H0000017', 7, 'https://img.example.com/hotels/H0000017/1024x768/8bc5382ecf107531.jpg', 'Guest room', false),
	('H0000017', 8, 'https://img.example.com/hotels/H0000017/1024x768/e357b63c1f994d.jpg', 'Bathroom', false),
	('H0000010', 5, 'https://img.example.com/hotels/H0000010/1024x768/c67a793bf00cd9fd.jpg', 'Bathroom', false),
	('H0000010', 6, 'https://img.example.com/hotels/H0000010/1024x768/faefd3f0e756d471.jpg', NULL, false),
	('H0000010', 7, 'https://img.example.com/hotels/H0000010/1024x768/3fbe41381414af84.jpg', 'Terrace', false),
	('H0000010', 8, 'https://img.example.com/hotels/H0000010/1024x768/d3ee19eadfe3875e.jpg', NULL, false),
	('H0000010', 9, 'https://img.example.com/hotels/H0000010/1024x768/f501978b37b6afb3.jpg', 'Pool', false),
	('H0000010', 10, 'https://img.example.com/hotels/H0000010/1024x768/35f880804fea527e.jpg', 'The "Blue" bar', false),
	('H0000010', 11, 'https://img.example.com/hotels/H0000010/1024x768/f023e24cf1a10a4b.jpg', 'View from the roof', false),
	('H0000010', 12, 'https://img.example.com/hotels/H0000010/1024x768/f6d3604c4e13463d.jpg', 'Façade at dusk', false),
	('H0000010', 13, 'https://img.example.com/hotels/H0000010/1024x768/320355dac316bb73.jpg', 'Bathroom', false),
	('H0000010', 14, 'https://img.example.com/hotels/H0000010/1024x768/4b553ee522efa6a4.jpg', NULL, false),
	('H0000010', 15, 'https://img.example.com/hotels/H0000010/1024x768/474603964afe3f9f.jpg', 'Lobby', false),
	('H0000010', 16, 'https://img.example.com/hotels/H0000010/1024x768/e204a9ae21d9247.jpg', 'Terrace', false),
	('H0000010', 17, 'https://img.example.com/hotels/H0000010/1024x768/7883022bf3bdfddf.jpg', 'The "Blue" bar', false),
	('H0000015', 1, 'https://img.example.com/hotels/H0000015/1024x768/b2db80bfaf2a87d3.jpg', 'Bathroom', false),
	('H0000015', 2, 'https://img.example.com/hotels/H0000015/1024x768/a2aa3276ab023f51.jpg', NULL, false),
	('H0000015', 3, 'https://img.example.com/hotels/H0000015/1024x768/907bade471edb642.jpg', NULL, false),
	('H0000015', 4, 'https://img.example.com/hotels/H0000015/1024x768/f89f1eb5eece166d.jpg', 'The "Blue" bar', false),
	('H0000015', 5, 'https://img.example.com/hotels/H0000015/1024x768/f183ce578c4602ba.jpg', NULL, true),
	('H0000015', 6, 'https://img.example.com/hotels/H0000015/1024x768/4ec727af98cb8ba1.jpg', 'Terrace', false),
	('H0000015', 7, 'https://img.example.com/hotels/H0000015/1024x768/fcbb6395e61dd525.jpg', 'Guest room', false),
	('H0000015', 8, 'https://img.example.com/hotels/H0000015/1024x768/83c390b46ea3a902.jpg', 'View from the roof', false),
	('H0000015', 9, 'https://img.example.com/hotels/H0000015/1024x768/452664d7f537fdbe.jpg', NULL, false),
	('H0000015', 10, 'https://img.example.com/hotels/H0000015/1024x768/91d64522158b6508.jpg', 'Lobby', false),
	('H0000015', 11, 'https://img.example.com/hotels/H0000015/1024x768/ac9c0255b475b16b.jpg', 'View from the roof', false),
	('H0000015', 12, 'https://img.example.com/hotels/H0000015/1024x768/a2cb91d5fe1fa070.jpg', 'Terrace', false),
	('H0000015', 13, 'https://img.example.com/hotels/H0000015/1024x768/d970715e1017847f.jpg', 'The "Blue" bar', false),
	('H0000019', 1, 'https://img.example.com/hotels/H0000019/1024x768/12a7bd1262a8cb44.jpg', 'Façade at dusk', false),
	('H0000019', 2, 'https://img.example.com/hotels/H0000019/1024x768/a16383fb9b879b05.jpg', 'Breakfast buffet', false),
	('H0000019', 3, 'https://img.example.com/hotels/H0000019/1024x768/c0bdce23fc288bd8.jpg', 'Lobby', false),
	('H0000019', 4, 'https://img.example.com/hotels/H0000019/1024x768/b8003da77cddc11c.jpg', 'Bathroom', false),
	('H0000019', 5, 'https://img.example.com/hotels/H0000019/1024x768/68a7f4ea61bc8c77.jpg', 'The "Blue" bar', false),
	('H0000019', 6, 'https://img.example.com/hotels/H0000019/1024x768/9fa898a88c84ec47.jpg', 'Breakfast buffet', true),
	('H0000019', 7, 'https://img.example.com/hotels/H0000019/1024x768/855492d9b9a6abe1.jpg', 'Lobby', false),
	('H0000019', 8, 'https://img.example.com/hotels/H0000019/1024x768/b7846db4d3a271b7.jpg', 'Bathroom', false),
	('H0000019', 9, 'https://img.example.com/hotels/H0000019/1024x768/3ed04ec653773923.jpg', NULL, false),
	('H0000019', 10, 'https://img.example.com/hotels/H0000019/1024x768/6c75bb21f9994ff.jpg', 'Lobby', false),
	('H0000019', 11, 'https://img.example.com/hotels/H0000019/1024x768/b839be5ef36c5142.jpg', 'The "Blue" bar', false),
	('H0000019', 12, 'https://img.example.com/hotels/H0000019/1024x768/dae69d2f13083d38.jpg', 'Façade at dusk', false),
	('H0000019', 13, 'https://img.example.com/hotels/H0000019/1024x768/9c9244c4b1ff2641.jpg', 'Façade at dusk', false),
	('H0000019', 14, 'https://img.example.com/hotels/H0000019/1024x768/cebf577233e717c7.jpg', 'Pool', false),
	('H0000019', 15, 'https://img.example.com/hotels/H0000019/1024x768/ebc16e12c26756b2.jpg', 'Bathroom', false),
	('H0000017', 9, 'https://img.example.com/hotels/H0000017/1024x768/b5810444a8edfb87.jpg', 'Pool', false),
	('H0000017', 10, 'https://img.example.com/hotels/H0000017/1024x768/506d9bee2e7ebc0.jpg', 'Guest room', false),
	('H0000017', 11, 'https://img.example.com/hotels/H0000017/1024x768/d2cf2c3e9b96d65d.jpg', '庭園', false),
	('H0000017', 12, 'https://img.example.com/hotels/H0000017/1024x768/eaed2996aabb5539.jpg', NULL, false),
	('H0000017', 13, 'https://img.example.com/hotels/H0000017/1024x768/6e4d0f2bbd97bbe6.jpg', 'Bathroom', false),
	('H0000017', 14, 'https://img.example.com/hotels/H0000017/1024x768/dc9811b022fde7f9.jpg', 'View from the roof', false),
	('H0000017', 15, 'https://img.example.com/hotels/H0000017/1024x768/34a30c24b072d4b3.jpg', 'View from the roof', false),
	('H0000017', 16, 'https://img.example.com/hotels/H0000017/1024x768/12b34e61cd3bcbe0.jpg', 'Breakfast buffet', false),
	('H0000017', 17, 'https://img.example.com/hotels/H0000017/1024x768/92da6aa84c771ce1.jpg', 'Façade at dusk', false),
	('H0000017', 18, 'https://img.example.com/hotels/H0000017/1024x768/8e9dbb46788a382f.jpg', NULL, false),
	('H0000017', 19, 'https://img.example.com/hotels/H0000017/1024x768/2849b0837992c907.jpg', 'Pool', false),
	('H0000018', 1, 'https://img.example.com/hotels/H0000018/1024x768/93a1be28d08517e0.jpg', 'Pool', false),
	('H0000018', 2, 'https://img.example.com/hotels/H0000018/1024x768/a51a200fba6c0d64.jpg', 'View from the roof', false),
	('H0000018', 3, 'https://img.example.com/hotels/H0000018/1024x768/97be511a6d94a19f.jpg', NULL, false),
	('H0000018', 4, 'https://img.example.com/hotels/H0000018/1024x768/e765bdd498392ebf.jpg', 'Façade at dusk', false),
	('H0000018', 5, 'https://img.example.com/hotels/H0000018/1024x768/ce78ae660197db67.jpg', 'Bathroom', false),
	('H0000018', 6, 'https://img.example.com/hotels/H0000018/1024x768/7b7a42efe2c3b594.jpg', '庭園', false),
	('H0000018', 7, 'https://img.example.com/hotels/H0000018/1024x768/464d216abdac2e57.jpg', 'View from the roof', false),
	('H0000018', 8, 'https://img.example.com/hotels/H0000018/1024x768/58c88b4e2f520bdf.jpg', 'Façade at dusk', false),
	('H0000018', 9, 'https://img.example.com/hotels/H0000018/1024x768/7f15b3aa511bcbc.jpg', 'Guest room', false),
	('H0000018', 10, 'https://img.example.com/hotels/H0000018/1024x768/6aa4a6eb4e516513.jpg', '庭園', true),
	('H0000007', 1, 'https://img.example.com/hotels/H0000007/1024x768/33e852f766fa94a1.jpg', '庭園', false),
	('H0000007', 2, 'https://img.example.com/hotels/H0000007/1024x768/7854aa88d62f3ab6.jpg', 'Bathroom', false),
	('H0000007', 3, 'https://img.example.com/hotels/H0000007/1024x768/23116ec60b0869c1.jpg', 'The "Blue" bar', false),
	('H0000007', 4, 'https://img.example.com/hotels/H0000007/1024x768/366cd049afcb4e1c.jpg', 'Bathroom', false),
	('H0000007', 5, 'https://img.example.com/hotels/H0000007/1024x768/d25a81e67f60aba.jpg', 'Façade at dusk', false),
	('H0000007', 6, 'https://img.example.com/hotels/H0000007/1024x768/c7079482413c02c3.jpg', 'Breakfast buffet', false),
	('H0000007', 7, 'https://img.example.com/hotels/H0000007/1024x768/2602d9e70bc6ead4.jpg', 'Bathroom', false),
	('H0000007', 8, 'https://img.example.com/hotels/H0000007/1024x768/b327b0464ae7154.jpg', 'Lobby', false),
	('H0000007', 9, 'https://img.example.com/hotels/H0000007/1024x768/7dfb42b81a04a49e.jpg', NULL, false),
	('H0000007', 10, 'https://img.example.com/hotels/H0000007/1024x768/db4e45bda8d7d675.jpg', 'Terrace', false),
	('H0000007', 11, 'https://img.example.com/hotels/H0000007/1024x768/395b2257403ccaeb.jpg', NULL, false),
	('H0000007', 12, 'https://img.example.com/hotels/H0000007/1024x768/a09fa2863e8f48bc.jpg', '庭園', true),
	('H0000007', 13, 'https://img.example.com/hotels/H0000007/1024x768/66507d7679a0e94a.jpg', 'View from the roof', false),
	('H0000007', 14, 'https://img.example.com/hotels/H0000007/1024x768/672f12ecfde8415f.jpg', 'Pool', false),
	('H0000010', 1, 'https://img.example.com/hotels/H0000010/1024x768/8a9b177d317fcd03.jpg', 'Pool', false),
	('H0000010', 2, 'https://img.example.com/hotels/H0000010/1024x768/e278c808eeff6d65.jpg', 'View from the roof', false),
	('H0000010', 3, 'https://img.example.com/hotels/H0000010/1024x768/e960caa1fca0a4b0.jpg', 'Terrace', false),
	('H0000010', 4, 'https://img.example.com/hotels/H0000010/1024x768/dca3c699df5d1c61.jpg', 'Bathroom', false);
INSERT INTO public.hotel_locations VALUES
	('H0000001', '288 George Street', 'Sydney', 'New South Wales', '18466', 'AU', -33.8721, 151.1252),
	('H0000002', '69 West 44th Street', 'New York', 'New York', '90669', 'US', 40.7363, -73.9624),
	('H0000003', '145 銀座通り', '東京', '東京都', '73585', 'JP', 35.7214, 139.6537),
	('H0000004', '26 ulica Długa', 'Kraków', 'Małopolskie', '95848', 'PL', 49.9884, 20.017),
	('H0000006', '220 Avenida São João', 'São Paulo', 'São Paulo', '85323', 'BR', -23.5411, -46.6369),
	('H0000007', '251 Rua do Cais', 'Lisbon', 'Lisboa', NULL, 'PT', 38.6569, -9.1622),
	('H0000008', '238 ulica Długa', 'Kraków', 'Małopolskie', NULL, 'PL', 50.0726, 19.9097),
	('H0000009', '277 West 44th Street', 'New York', 'New York', NULL, 'US', 40.7732, -74.0399),
	('H0000011', '201 King''s Road', 'London', 'England', '17889', 'GB', 51.5641, -0.0658),
	('H0000010', '109 King''s Road', 'London', 'England', '39510', 'GB', 51.5936, -0.1814),
	('H0000013', '231 North Wabash Avenue', 'Chicago', 'Illinois', '99933', 'US', 41.9684, -87.6326),
	('H0000012', '196 West 44th Street', 'New York', 'New York', '17693', 'US', 40.6911, -73.9867),
	('H0000014', '169 Beach Road', 'Singapore', NULL, '95842', 'SG', 1.3591, 103.8751),
	('H0000015', '26 銀座通り', '東京', '東京都', '37959', 'JP', 35.6039, 139.5936),
	('H0000017', '126 شارع الوصل', 'دبي', NULL, '41538', 'AE', 25.2851, 55.2118),
	('H0000016', '227 North Wabash Avenue', 'Chicago', 'Illinois', '90674', 'US', 41.9379, -87.7049),
	('H0000018', '117 North Wabash Avenue', 'Chicago', 'Illinois', '75227', 'US', 41.7877, -87.5648),
	('H0000019', '35 銀座通り', '東京', '東京都', '66227', 'JP', 35.5842, 139.644),
	('H0000020', '191 West 44th Street', 'New York', 'New York', '13029', 'US', 40.7703, -74.0778);
INSERT INTO public.hotel_policies VALUES
	('H0000001', 1, 'check_out', 'An extra bed depends on the season on request.'),
	('H0000001', 2, 'check_in', 'An extra bed must be arranged ahead at the front desk.'),
	('H0000001', 3, 'children', 'A cot must be arranged ahead for direct bookings. Luggage storage needs a deposit at the front desk. A cot depends on the season except on holidays.'),
	('H0000001', 4, 'children', 'An extra bed is possible from 15:00 except on holidays. Late check-out is free of charge on request.'),
	('H0000002', 1, 'cancellation', 'Changing a booking depends on the season except on holidays. An extra bed costs €25 a night except on holidays.'),
	('H0000002', 2, 'check_out', 'An extra bed costs €25 a night up to 48 h before. Check-in needs a deposit on request.'),
	('H0000002', 3, 'cancellation', 'Changing a booking depends on the season on request. Bringing a pet depends on the season at the front desk.'),
	('H0000002', 4, 'deposit', 'An extra bed depends on the season for direct bookings.'),
	('H0000004', 1, 'pets', 'Check-in costs €25 a night for direct bookings. Check-in must be arranged ahead for direct bookings.'),
	('H0000004', 2, 'children', 'An extra bed must be arranged ahead for direct bookings. A cot is possible from 15:00 on request. Luggage storage costs €25 a night at the front desk.'),
	('H0000003', 1, 'pets', 'Late check-out must be arranged ahead at the front desk. Bringing a pet costs €25 a night with photo ID. Parking needs a deposit for direct bookings.'),
	('H0000003', 2, 'cancellation', 'Changing a booking must be arranged ahead except on holidays. Bringing a pet depends on the season up to 48 h before.'),
	('H0000006', 1, 'pets', 'Changing a booking needs a deposit except on holidays. Late check-out is free of charge except on holidays. An extra bed costs €25 a night for direct bookings.'),
	('H0000006', 2, 'pets', 'Bringing a pet is free of charge at the front desk. A cot must be arranged ahead except on holidays. Changing a booking needs a deposit at the front desk.'),
	('H0000006', 3, 'deposit', 'Parking depends on the season except on holidays. Luggage storage is free of charge with photo ID. Changing a booking depends on the season at the front desk.'),
	('H0000007', 1, 'check_out', 'Changing a booking is possible from 15:00 up to 48 h before. Changing a booking must be arranged ahead except on holidays. Parking costs €25 a night on request.'),
	('H0000007', 2, NULL, 'Changing a booking depends on the season up to 48 h before. Luggage storage is possible from 15:00 for direct bookings. Luggage storage needs a deposit for direct bookings.'),
	('H0000007', 3, 'children', 'An extra bed needs a deposit up to 48 h before. Late check-out is possible from 15:00 on request. A cot needs a deposit for direct bookings.'),
	('H0000009', 1, 'check_in', 'Check-in costs €25 a night except on holidays. An extra bed costs €25 a night at the front desk.'),
	('H0000009', 2, 'deposit', 'Parking needs a deposit up to 48 h before. Check-in is possible from 15:00 except on holidays.'),
	('H0000009', 3, 'check_in', 'Late check-out is possible from 15:00 on request. Late check-out is free of charge at the front desk.'),
	('H0000009', 4, NULL, 'A cot is possible from 15:00 with photo ID.'),
	('H0000008', 1, 'deposit', 'Luggage storage costs €25 a night for direct bookings. Parking needs a deposit up to 48 h before.'),
	('H0000008', 2, 'check_out', 'Check-in costs €25 a night except on holidays. Late check-out must be arranged ahead for direct bookings. A cot needs a deposit except on holidays.'),
	('H0000008', 3, 'children', 'Luggage storage depends on the season for direct bookings.'),
	('H0000011', 1, NULL, 'A cot must be arranged ahead for direct bookings. Changing a booking needs a deposit for direct bookings.'),
	('H0000011', 2, 'check_out', 'A cot is possible from 15:00 for direct bookings. Bringing a pet must be arranged ahead except on holidays.'),
	('H0000010', 1, 'pets', 'Bringing a pet must be arranged ahead with photo ID.'),
	('H0000010', 2, 'cancellation', 'Luggage storage must be arranged ahead up to 48 h before. A cot is possible from 15:00 for direct bookings. Check-in needs a deposit for direct bookings.'),
	('H0000010', 3, NULL, 'An extra bed depends on the season up to 48 h before. A cot depends on the season for direct bookings. Bringing a pet costs €25 a night for direct bookings.'),
	('H0000010', 4, 'children', 'Check-in costs €25 a night with photo ID. A cot is possible from 15:00 for direct bookings. A cot depends on the season up to 48 h before.'),
	('H0000013', 1, 'cancellation', 'Late check-out needs a deposit with photo ID. Bringing a pet depends on the season on request. Parking costs €25 a night for direct bookings.'),
	('H0000013', 2, 'deposit', 'A cot depends on the season on request. An extra bed depends on the season up to 48 h before.'),
	('H0000012', 1, 'deposit', 'An extra bed is possible from 15:00 except on holidays. An extra bed costs €25 a night with photo ID. A cot depends on the season on request.'),
	('H0000012', 2, 'check_out', 'An extra bed depends on the season up to 48 h before. Changing a booking needs a deposit with photo ID.'),
	('H0000014', 1, 'check_in', 'Changing a booking depends on the season with photo ID. Changing a booking must be arranged ahead up to 48 h before. A cot is possible from 15:00 except on holidays.'),
	('H0000014', 2, 'cancellation', 'A cot needs a deposit at the front desk. Bringing a pet is free of charge at the front desk. A cot is possible from 15:00 up to 48 h before.'),
	('H0000014', 3, 'check_in', 'Check-in must be arranged ahead on request. Bringing a pet costs €25 a night up to 48 h before.'),
	('H0000014', 4, 'pets', 'An extra bed is free of charge on request. Parking needs a deposit at the front desk. Changing a booking costs €25 a night at the front desk.'),
	('H0000015', 1, 'deposit', 'Check-in must be arranged ahead on request. Check-in is possible from 15:00 on request. Late check-out is possible from 15:00 with photo ID.'),
	('H0000015', 2, 'deposit', 'Changing a booking is free of charge except on holidays. An extra bed depends on the season up to 48 h before. Check-in must be arranged ahead at the front desk.'),
	('H0000015', 3, 'pets', 'An extra bed depends on the season at the front desk. Bringing a pet costs €25 a night with photo ID. An extra bed is free of charge with photo ID.'),
	('H0000017', 1, 'cancellation', 'A cot is possible from 15:00 on request. Check-in is free of charge on request. Bringing a pet is possible from 15:00 at the front desk.'),
	('H0000016', 1, 'children', 'An extra bed costs €25 a night at the front desk. Late check-out must be arranged ahead at the front desk.'),
	('H0000017', 2, 'check_out', 'Check-in needs a deposit up to 48 h before. Late check-out costs €25 a night on request. A cot is free of charge except on holidays.'),
	('H0000018', 1, 'children', 'Check-in must be arranged ahead up to 48 h before. An extra bed must be arranged ahead at the front desk. Changing a booking needs a deposit except on holidays.'),
	('H0000018', 2, 'deposit', 'Parking depends on the season for direct bookings.'),
	('H0000016', 2, 'check_in', 'Check-in is free of charge at the front desk. A cot is free of charge up to 48 h before. Parking needs a deposit up to 48 h before.'),
	('H0000020', 1, 'pets', 'Check-in needs a deposit on request. Luggage storage must be arranged ahead up to 48 h before.'),
	('H0000020', 2, 'cancellation', 'Late check-out is possible from 15:00 at the front desk.'),
	('H0000020', 3, NULL, 'Check-in must be arranged ahead on request. Bringing a pet costs €25 a night up to 48 h before.'),
	('H0000020', 4, 'check_out', 'Check-in is free of charge up to 48 h before.'),
	('H0000019', 1, 'check_in', 'Parking depends on the season at the front desk. Luggage storage needs a deposit at the front desk. Changing a booking needs a deposit up to 48 h before.'),
	('H0000019', 2, 'deposit', 'A cot costs €25 a night with photo ID. Bringing a pet is free of charge up to 48 h before.'),
	('H0000019', 3, 'deposit', 'Changing a booking costs €25 a night up to 48 h before. Changing a booking must be arranged ahead except on holidays.');
INSERT INTO public.hotel_ratings VALUES
	('H0000002', 3087, 8.855329),
	('H0000005', 1163, 8.6),
	('H0000007', 2249, 8.54104),
	('H0000008', 363, 7.4),
	('H0000010', 1228, 8.2),
	('H0000011', 2263, 6.2113123),
	('H0000012', 2693, 7.7826214),
	('H0000013', 537, 9.6),
	('H0000014', 696, 10),
	('H0000015', 740, 8.258649),
	('H0000016', 2298, 7.839556),
	('H0000017', 3240, 8.862438),
	('H0000018', 2487, 6.632368),
	('H0000019', 3701, 7.2466903),
	('H0000020', 3095, 7.742488),
	('H0000001', 1262, 5.8458796),
	('H0000003', 784, 9),
	('H0000004', 1736, 6.4),
	('H0000006', 294, 7.8),
	('H0000009', 803, 8.068244);
INSERT INTO public.hotel_rooms VALUES
	('H0000020', 'r1', 'Family Room', 'The sleeping area with a tea/coffee tray has a view of the river.', 6, 73.4),
	('H0000020', 'r2', 'Junior Suite', 'A corner room with a 43" television faces the garden. The lounge with blackout curtains overlooks the square.', 6, 28.9),
	('H0000020', 'r3', NULL, 'A loft with a tea/coffee tray faces the garden. The lounge with a walk-in shower opens onto a balcony.', 3, 64.2),
	('H0000020', 'r4', 'Junior Suite', 'A loft with a king-size bed opens onto a balcony.', 6, NULL),
	('H0000020', 'r5', 'Single', 'A loft with blackout curtains is fully soundproofed. A bright room with a desk and armchair is cleaned every day. A corner room with a 43" television overlooks the square.', 4, 78.6),
	('H0000001', 'r1', NULL, 'The sleeping area with a tea/coffee tray faces the garden. A bright room with a king-size bed has a view of the river. A bright room with a tea/coffee tray has a view of the river.', 1, NULL),
	('H0000001', 'r2', 'Studio with Kitchenette', 'The sleeping area with a tea/coffee tray faces the garden. A bright room with a king-size bed has a view of the river. A bright room with a tea/coffee tray has a view of the river.', 1, 77.1),
	('H0000001', 'r3', 'Studio with Kitchenette', 'A corner room with a 43" television is cleaned every day. A corner room with a tea/coffee tray is fully soundproofed.', 5, NULL),
	('H0000002', 'r1', 'Penthouse', 'A loft with a walk-in shower has a view of the river. A loft with a 43" television faces the garden. The sleeping area with a 43" television is cleaned every day.', 3, 63.5),
	('H0000002', 'r2', 'Double', 'A loft with a 43" television overlooks the square. A corner room with a king-size bed opens onto a balcony.', 2, 43.4),
	('H0000002', 'r3', 'Double', 'The sleeping area with blackout curtains opens onto a balcony.', 5, 78.4),
	('H0000002', 'r4', 'Junior Suite', 'The lounge with a king-size bed overlooks the square. A 6 m² alcove with a walk-in shower is fully soundproofed. A corner room with blackout curtains is cleaned every day.', 2, 16.7),
	('H0000002', 'r5', 'Studio with Kitchenette', 'A corner room with a desk and armchair is fully soundproofed. A 6 m² alcove with a tea/coffee tray is cleaned every day. The sleeping area with a walk-in shower has a view of the river.', 5, 32.3),
	('H0000002', 'r6', 'Single', 'The lounge with a walk-in shower is cleaned every day. A corner room with a walk-in shower is fully soundproofed.', 3, 22.9),
	('H0000004', 'r1', 'Double', 'The sleeping area with a tea/coffee tray is fully soundproofed. The lounge with a tea/coffee tray is fully soundproofed.', NULL, 39.9),
	('H0000004', 'r2', 'Double', 'A loft with a king-size bed overlooks the square. The sleeping area with a walk-in shower overlooks the square. A corner room with a king-size bed faces the garden.', 6, 44.6),
	('H0000003', 'r1', 'Studio with Kitchenette', 'A corner room with a desk and armchair overlooks the square.', 2, 73.4),
	('H0000003', 'r2', NULL, 'A loft with a 43" television has a view of the river. A 6 m² alcove with a walk-in shower has a view of the river. The sleeping area with a king-size bed is cleaned every day.', 6, 16.6),
	('H0000006', 'r1', '和室', 'A corner room with a walk-in shower opens onto a balcony. A 6 m² alcove with a desk and armchair has a view of the river.', 2, 46.3),
	('H0000006', 'r2', '和室', 'The lounge with blackout curtains has a view of the river. A loft with a king-size bed faces the garden.', 4, 20.5),
	('H0000007', 'r1', 'Deluxe King', 'A corner room with a walk-in shower has a view of the river. A 6 m² alcove with a king-size bed has a view of the river. The lounge with a desk and armchair faces the garden.', 4, 26.4),
	('H0000007', 'r2', 'Double', 'A loft with a 43" television is cleaned every day.', 3, 19),
	('H0000009', 'r1', 'Double', 'A 6 m² alcove with a tea/coffee tray has a view of the river. A 6 m² alcove with a walk-in shower is fully soundproofed.', 6, NULL),
	('H0000009', 'r2', 'Studio with Kitchenette', 'A loft with a tea/coffee tray is cleaned every day. A loft with a tea/coffee tray overlooks the square. A bright room with a tea/coffee tray opens onto a balcony.', 6, 15.5),
	('H0000009', 'r3', 'Junior Suite', 'The sleeping area with a king-size bed has a view of the river. The sleeping area with a desk and armchair opens onto a balcony. The sleeping area with a desk and armchair is cleaned every day.', 5, 32.3),
	('H0000009', 'r4', 'Studio with Kitchenette', 'The sleeping area with a walk-in shower is cleaned every day. The sleeping area with a 43" television is cleaned every day.', 5, 38.4),
	('H0000008', 'r1', 'Studio with Kitchenette', 'A 6 m² alcove with a king-size bed is fully soundproofed.', 5, NULL),
	('H0000008', 'r2', 'Twin', 'A bright room with a desk and armchair opens onto a balcony. A corner room with a king-size bed overlooks the square. A loft with a 43" television faces the garden.', 2, 31.8),
	('H0000011', 'r1', 'Single', 'The sleeping area with a tea/coffee tray faces the garden. A bright room with a king-size bed has a view of the river. A bright room with a tea/coffee tray has a view of the river.', 2, 33.9),
	('H0000011', 'r2', NULL, 'The lounge with a walk-in shower faces the garden. A bright room with a tea/coffee tray opens onto a balcony.', 4, 66.5),
	('H0000011', 'r3', 'Single', 'A bright room with a 43" television faces the garden.', 4, NULL),
	('H0000011', 'r4', 'Suite Supérieure', 'A loft with a 43" television opens onto a balcony.', 1, 34.4),
	('H0000011', 'r5', 'Suite Supérieure', 'The lounge with blackout curtains overlooks the square. A 6 m² alcove with a walk-in shower faces the garden.', 2, NULL),
	('H0000011', 'r6', NULL, 'A 6 m² alcove with a desk and armchair is fully soundproofed.', 2, 18.6),
	('H0000010', 'r1', 'Deluxe King', 'A 6 m² alcove with a 43" television has a view of the river. The sleeping area with a king-size bed is fully soundproofed. A 6 m² alcove with a walk-in shower is cleaned every day.', 5, 21.5),
	('H0000010', 'r2', 'Deluxe King', 'A bright room with blackout curtains faces the garden.', 6, 40.9),
	('H0000010', 'r3', 'Single', 'A bright room with blackout curtains opens onto a balcony. A bright room with a tea/coffee tray opens onto a balcony. A bright room with a tea/coffee tray is fully soundproofed.', 3, NULL),
	('H0000010', 'r4', 'Suite Supérieure', 'A 6 m² alcove with a tea/coffee tray faces the garden. A bright room with a 43" television faces the garden. A loft with a desk and armchair opens onto a balcony.', 3, 75.3),
	('H0000010', 'r5', 'Double', 'The lounge with a desk and armchair faces the garden. The sleeping area with a desk and armchair is fully soundproofed. The lounge with a 43" television faces the garden.', 6, 18.1),
	('H0000010', 'r6', 'Studio with Kitchenette', 'A 6 m² alcove with a desk and armchair is fully soundproofed.', 3, 57.5),
	('H0000013', 'r1', NULL, 'The sleeping area with a tea/coffee tray faces the garden. The lounge with blackout curtains faces the garden. The sleeping area with a walk-in shower is cleaned every day.', 3, 55.6),
	('H0000013', 'r2', 'Family Room', 'A 6 m² alcove with a tea/coffee tray is fully soundproofed. A bright room with a walk-in shower is cleaned every day. A corner room with a king-size bed faces the garden.', 5, 34),
	('H0000013', 'r3', 'Single', NULL, 5, NULL),
	('H0000013', 'r4', 'Twin', 'A corner room with a tea/coffee tray opens onto a balcony. The lounge with a walk-in shower overlooks the square. A 6 m² alcove with a desk and armchair has a view of the river.', 1, 25.5),
	('H0000013', 'r5', 'Junior Suite', 'A bright room with a 43" television overlooks the square. A corner room with a desk and armchair is cleaned every day. A 6 m² alcove with a king-size bed overlooks the square.', 5, NULL),
	('H0000015', 'r1', NULL, 'A loft with a desk and armchair has a view of the river.', 5, 37.7),
	('H0000013', 'r6', 'Family Room', 'The sleeping area with a 43" television is fully soundproofed. A corner room with a king-size bed opens onto a balcony. A corner room with a tea/coffee tray is cleaned every day.', 2, NULL),
	('H0000014', 'r1', 'Twin', 'The lounge with a tea/coffee tray faces the garden. The sleeping area with a desk and armchair has a view of the river.', 1, 72.1),
	('H0000014', 'r2', 'Suite Supérieure', 'The lounge with a desk and armchair faces the garden. A loft with a walk-in shower is fully soundproofed. The lounge with blackout curtains is fully soundproofed.', 5, 53.8),
	('H0000014', 'r3', 'Penthouse', 'A 6 m² alcove with blackout curtains is fully soundproofed.', 2, 69),
	('H0000014', 'r4', 'Junior Suite', 'The lounge with blackout curtains has a view of the river. The sleeping area with a desk and armchair is fully soundproofed.', 6, 14.2),
	('H0000014', 'r5', 'Twin', 'The lounge with a tea/coffee tray is cleaned every day. A bright room with a walk-in shower has a view of the river.', 5, NULL),
	('H0000017', 'r1', 'Suite Supérieure', 'A bright room with a tea/coffee tray is fully soundproofed. The sleeping area with a desk and armchair is cleaned every day. A 6 m² alcove with a king-size bed has a view of the river.', 4, NULL),
	('H0000017', 'r2', 'Deluxe King', 'The lounge with a tea/coffee tray is fully soundproofed. A corner room with a desk and armchair overlooks the square. The sleeping area with blackout curtains faces the garden.', 5, 65.6),
	('H0000018', 'r1', 'Suite Supérieure', 'A corner room with a desk and armchair is cleaned every day. The lounge with a tea/coffee tray opens onto a balcony. A loft with a tea/coffee tray has a view of the river.', 5, 28.7),
	('H0000018', 'r2', 'Suite Supérieure', 'A 6 m² alcove with a walk-in shower is cleaned every day. The lounge with a 43" television is fully soundproofed.', 3, NULL),
	('H0000012', 'r1', 'Studio with Kitchenette', 'A corner room with a walk-in shower is fully soundproofed. The sleeping area with a 43" television is fully soundproofed. A loft with a desk and armchair is cleaned every day.', 6, 48.2),
	('H0000012', 'r2', 'Double', 'A loft with blackout curtains overlooks the square. The lounge with a walk-in shower has a view of the river. A loft with a tea/coffee tray opens onto a balcony.', 3, 50.2),
	('H0000012', 'r3', 'Deluxe King', 'A bright room with a tea/coffee tray opens onto a balcony. The lounge with a king-size bed opens onto a balcony.', 3, 75.8),
	('H0000012', 'r4', 'Deluxe King', 'The sleeping area with a tea/coffee tray overlooks the square. A 6 m² alcove with a tea/coffee tray opens onto a balcony. A 6 m² alcove with a 43" television has a view of the river.', 1, NULL),
	('H0000012', 'r5', '和室', 'The sleeping area with a desk and armchair is cleaned every day. A 6 m² alcove with blackout curtains faces the garden.', 1, 32.6),
	('H0000012', 'r6', 'Suite Supérieure', 'A loft with a 43" television overlooks the square.', 2, 61.3),
	('H0000016', 'r1', NULL, 'The sleeping area with blackout curtains faces the garden. The lounge with a tea/coffee tray has a view of the river. A loft with a desk and armchair is fully soundproofed.', 6, 25.4),
	('H0000016', 'r2', 'Deluxe King', 'A 6 m² alcove with a walk-in shower is cleaned every day. A bright room with a king-size bed opens onto a balcony.', 5, 38),
	('H0000015', 'r2', 'Penthouse', 'The sleeping area with a desk and armchair opens onto a balcony.', NULL, 56.9),
	('H0000015', 'r3', 'Penthouse', 'A corner room with blackout curtains overlooks the square. A 6 m² alcove with a 43" television has a view of the river.', NULL, 67.2),
	('H0000015', 'r4', 'Double', 'A corner room with a king-size bed opens onto a balcony. The sleeping area with a walk-in shower is cleaned every day. A 6 m² alcove with blackout curtains is fully soundproofed.', 2, 55.7),
	('H0000015', 'r5', 'Penthouse', NULL, 5, 62.9),
	('H0000015', 'r6', 'Double', 'The sleeping area with a desk and armchair is fully soundproofed. The lounge with a king-size bed faces the garden.', 4, 21.6),
	('H0000019', 'r1', 'Deluxe King', 'A 6 m² alcove with a desk and armchair is cleaned every day. The lounge with a desk and armchair is fully soundproofed. A loft with a tea/coffee tray is fully soundproofed.', 4, 41.3),
	('H0000019', 'r2', 'Deluxe King', 'A 6 m² alcove with a king-size bed has a view of the river.', 6, 49.2),
	('H0000019', 'r3', 'Junior Suite', 'A loft with a walk-in shower has a view of the river. A bright room with a king-size bed overlooks the square.', 2, NULL),
	('H0000019', 'r4', 'Deluxe King', 'A 6 m² alcove with a walk-in shower opens onto a balcony.', 2, 80.5),
	('H0000019', 'r5', NULL, 'The lounge with blackout curtains faces the garden. A 6 m² alcove with a walk-in shower overlooks the square.', 4, 50.2),
	('H0000019', 'r6', 'Deluxe King', 'The lounge with a 43" television has a view of the river. A loft with a king-size bed is fully soundproofed. The lounge with blackout curtains has a view of the river.', 1, 44.7);
INSERT INTO public.hotel_summaries VALUES
	('H0000002', 'Alpine Lodge', 'New York', 'US', 6, 14, 21, 'https://img.example.com/hotels/H0000002/1024x768/a4ed816359543ac9.jpg', true),
	('H0000006', 'Alpine House', 'São Paulo', 'BR', 2, 23, 10, 'https://img.example.com/hotels/H0000006/1024x768/1598837ddd0af5c9.jpg', true),
	('H0000007', 'Sunset Lodge', 'Lisbon', 'PT', 2, 14, 27, 'https://img.example.com/hotels/H0000007/1024x768/a09fa2863e8f48bc.jpg', true),
	('H0000008', 'Lakeview Garden', 'Kraków', 'PL', 2, 13, 19, 'https://img.example.com/hotels/H0000008/1024x768/d00fa3eb597c1376.jpg', true),
	('H0000009', 'Sunset Palace', 'New York', 'US', 4, 8, 18, 'https://img.example.com/hotels/H0000009/1024x768/33a7446de86f2496.jpg', true),
	('H0000010', 'Royal Lodge', 'London', 'GB', 6, 17, 25, 'https://img.example.com/hotels/H0000010/1024x768/8a9b177d317fcd03.jpg', true),
	('H0000011', 'Central Résidence', 'London', 'GB', 6, 18, 21, 'https://img.example.com/hotels/H0000011/1024x768/acb87e437ab92bbb.jpg', true),
	('H0000013', 'Old Town 酒店', 'Chicago', 'US', 6, 20, 12, 'https://img.example.com/hotels/H0000013/1024x768/ebf06da08f647f5d.jpg', true),
	('H0000014', 'Riverside Inn', 'Singapore', 'SG', 5, 22, 22, 'https://img.example.com/hotels/H0000014/1024x768/9af8e0180b2c0949.jpg', true),
	('H0000015', 'Sunset Plaza', '東京', 'JP', 6, 13, 14, 'https://img.example.com/hotels/H0000015/1024x768/f183ce578c4602ba.jpg', true),
	('H0000016', 'Złota Suites', 'Chicago', 'US', 2, 11, 18, 'https://img.example.com/hotels/H0000016/1024x768/e797bf18ac1723c6.jpg', true),
	('H0000017', 'Sakura Plaza', 'دبي', 'AE', 2, 19, 21, 'https://img.example.com/hotels/H0000017/1024x768/11b6bef4cd7dd75a.jpg', true),
	('H0000018', 'Riverside Lodge', 'Chicago', 'US', 2, 10, 23, 'https://img.example.com/hotels/H0000018/1024x768/6aa4a6eb4e516513.jpg', true),
	('H0000019', 'Sunset Garden', '東京', 'JP', 6, 15, 15, 'https://img.example.com/hotels/H0000019/1024x768/9fa898a88c84ec47.jpg', true),
	('H0000001', 'St. Mary''s 酒店', 'Sydney', 'AU', 3, 24, 11, 'https://img.example.com/hotels/H0000001/1024x768/4404dee2df293296.jpg', true),
	('H0000003', 'Château House', '東京', 'JP', 2, 11, 14, 'https://img.example.com/hotels/H0000003/1024x768/7792ea51dd2c130d.jpg', true),
	('H0000004', 'Central Palace', 'Kraków', 'PL', 2, 16, 18, 'https://img.example.com/hotels/H0000004/1024x768/660583d7c20f1d15.jpg', true),
	('H0000012', 'Central Inn', 'New York', 'US', 6, 10, 27, 'https://img.example.com/hotels/H0000012/1024x768/99e75ad80e2d934e.jpg', true),
	('H0000020', 'Harbour Retreat', 'New York', 'US', 5, 9, 21, 'https://img.example.com/hotels/H0000020/1024x768/ffb60f0f05a8d63e.jpg', true),
	('H0000005', 'Old Town Hotel & Spa', 'Rome', 'IT', 2, 22, 17, 'https://img.example.com/hotels/H0000005/1024x768/f2296b17ef659858.jpg', false);
INSERT INTO public.hotels VALUES
	('H0000001', 'St. Mary''s 酒店', 'hotel', NULL, 1.5, '+61 320508729', 'desk1@example.com'),
	('H0000002', 'Alpine Lodge', 'resort', NULL, 2.5, '+1 500057896', 'desk2@example.com'),
	('H0000003', 'Château House', NULL, 'Étoile Collection', 5, '+81 439163613', NULL),
	('H0000004', 'Central Palace', 'hostel', NULL, 1.5, '+48 677993005', 'desk4@example.com'),
	('H0000006', 'Alpine House', 'resort', 'Étoile Collection', 2.5, '+55 732307844', 'desk6@example.com'),
	('H0000007', 'Sunset Lodge', 'resort', 'Wayfarer Inns', 1, '+351 563413655', 'desk7@example.com'),
	('H0000008', 'Lakeview Garden', 'hostel', NULL, NULL, '+48 368636018', 'desk8@example.com'),
	('H0000009', 'Sunset Palace', 'guest_house', 'Northlight Hotels', 3.5, '+1 664927075', 'desk9@example.com'),
	('H0000011', 'Central Résidence', 'hotel', 'Northlight Hotels', NULL, '+44 457463824', 'desk11@example.com'),
	('H0000010', 'Royal Lodge', 'apartment', 'Étoile Collection', NULL, '+44 335510407', 'desk10@example.com'),
	('H0000013', 'Old Town 酒店', 'apartment', NULL, 1, '+1 554013023', NULL),
	('H0000012', 'Central Inn', 'guest_house', NULL, 1, '+1 332527925', 'desk12@example.com'),
	('H0000014', 'Riverside Inn', 'hotel', 'Blue Heron Resorts', 3, '+65 633095136', NULL),
	('H0000015', 'Sunset Plaza', 'guest_house', NULL, 5, '+81 635749028', 'desk15@example.com'),
	('H0000017', 'Sakura Plaza', 'hotel', 'Étoile Collection', 5, '+971 543974139', 'desk17@example.com'),
	('H0000016', 'Złota Suites', 'hostel', NULL, 4.5, '+1 579042505', 'desk16@example.com'),
	('H0000018', 'Riverside Lodge', 'resort', NULL, NULL, '+1 514801957', 'desk18@example.com'),
	('H0000019', 'Sunset Garden', NULL, NULL, 2, '+81 785104566', 'desk19@example.com'),
	('H0000020', 'Harbour Retreat', 'hotel', NULL, 5, '+1 328552258', 'desk20@example.com');
INSERT INTO public_sync.change_log VALUES
	(1, 'hotels', false, 0, 20, '2026-12-27 12:00:56.926446+00', '{H0000002,H0000001,H0000004,H0000005,H0000003,H0000006,H0000007,H0000009,H0000008,H0000011,H0000010,H0000013,H0000012,H0000014,H0000017,H0000015,H0000016,H0000018,H0000019,H0000020}'),
	(1, 'hotel_locations', false, 0, 20, '2026-12-27 12:00:56.926446+00', '{H0000002,H0000001,H0000004,H0000005,H0000003,H0000006,H0000007,H0000009,H0000008,H0000011,H0000010,H0000013,H0000012,H0000014,H0000017,H0000015,H0000016,H0000018,H0000019,H0000020}'),
	(1, 'hotel_descriptions', false, 0, 40, '2026-12-27 12:00:56.926446+00', '{H0000002,H0000001,H0000004,H0000005,H0000003,H0000006,H0000007,H0000009,H0000008,H0000011,H0000010,H0000013,H0000012,H0000014,H0000017,H0000015,H0000016,H0000018,H0000019,H0000020}'),
	(1, 'hotel_policies', false, 0, 57, '2026-12-27 12:00:56.926446+00', '{H0000002,H0000001,H0000004,H0000005,H0000003,H0000006,H0000007,H0000009,H0000008,H0000011,H0000010,H0000013,H0000012,H0000014,H0000017,H0000015,H0000016,H0000018,H0000019,H0000020}'),
	(1, 'hotel_rooms', false, 0, 76, '2026-12-27 12:00:56.926446+00', '{H0000002,H0000001,H0000004,H0000005,H0000003,H0000006,H0000007,H0000009,H0000008,H0000011,H0000010,H0000013,H0000012,H0000014,H0000017,H0000015,H0000016,H0000018,H0000019,H0000020}'),
	(1, 'hotel_images', false, 0, 309, '2026-12-27 12:00:56.926446+00', '{H0000002,H0000001,H0000004,H0000005,H0000003,H0000006,H0000007,H0000009,H0000008,H0000011,H0000010,H0000013,H0000012,H0000014,H0000017,H0000015,H0000016,H0000018,H0000019,H0000020}'),
	(1, 'hotel_amenities', false, 0, 374, '2026-12-27 12:00:56.926446+00', '{H0000002,H0000001,H0000004,H0000005,H0000003,H0000006,H0000007,H0000009,H0000008,H0000011,H0000010,H0000013,H0000012,H0000014,H0000017,H0000015,H0000016,H0000018,H0000019,H0000020}'),
	(1, 'hotel_summaries', false, 0, 20, '2026-12-27 12:00:56.988622+00', '{H0000001,H0000002,H0000003,H0000004,H0000005,H0000006,H0000007,H0000008,H0000009,H0000010,H0000011,H0000012,H0000013,H0000014,H0000015,H0000016,H0000017,H0000018,H0000019,H0000020}'),
	(1, 'hotel_ratings', false, 0, 20, '2026-12-27 12:00:56.988622+00', '{H0000001,H0000002,H0000003,H0000004,H0000005,H0000006,H0000007,H0000008,H0000009,H0000010,H0000011,H0000012,H0000013,H0000014,H0000015,H0000016,H0000017,H0000018,H0000019,H0000020}'),
	(2, 'hotels', true, 1, 0, '2026-12-27 12:00:57.480292+00', '{H0000005}'),
	(2, 'hotel_locations', true, 1, 0, '2026-12-27 12:00:57.480292+00', '{H0000005}'),
	(2, 'hotel_descriptions', true, 2, 0, '2026-12-27 12:00:57.480292+00', '{H0000005}'),
	(2, 'hotel_policies', true, 2, 0, '2026-12-27 12:00:57.480292+00', '{H0000005}'),
	(2, 'hotel_rooms', false, 6, 5, '2026-12-27 12:00:57.480292+00', '{H0000020}'),
	(2, 'hotel_rooms', true, 0, 0, '2026-12-27 12:00:57.480292+00', '{H0000005}'),
	(2, 'hotel_images', false, 83, 61, '2026-12-27 12:00:57.480292+00', '{H0000004,H0000001,H0000003,H0000012}'),
	(2, 'hotel_images', true, 0, 0, '2026-12-27 12:00:57.480292+00', '{H0000005}'),
	(2, 'hotel_amenities', false, 90, 73, '2026-12-27 12:00:57.480292+00', '{H0000003,H0000009,H0000012,H0000015}'),
	(2, 'hotel_amenities', true, 0, 0, '2026-12-27 12:00:57.480292+00', '{H0000005}'),
	(2, 'hotel_summaries', false, 0, 5, '2026-12-27 12:00:57.540308+00', '{H0000001,H0000003,H0000004,H0000012,H0000020}'),
	(2, 'hotel_ratings', false, 0, 5, '2026-12-27 12:00:57.540308+00', '{H0000001,H0000003,H0000004,H0000006,H0000009}'),
	(2, 'hotel_summaries', true, 0, 1, '2026-12-27 12:00:57.544845+00', '{H0000005}');
INSERT INTO public_sync.chunks VALUES
	(4, 1, 1, false, 'g', '{H0000002}'),
	(4, 1, 0, true, 'uuuu', '{H0000001,H0000003,H0000004,H0000006}'),
	(4, 2, 0, true, 'wwuww', '{H0000007,H0000008,H0000009,H0000010,H0000011}'),
	(4, 3, 0, true, 'u....', '{H0000012,H0000013,H0000014,H0000015,H0000016}'),
	(2, 1, 1, false, 'g', '{H0000005}'),
	(2, 1, 0, true, 'wuww', '{H0000001,H0000002,H0000003,H0000004}'),
	(2, 2, 0, true, 'wuuwu', '{H0000006,H0000007,H0000008,H0000009,H0000010}'),
	(2, 3, 0, true, 'uwuuw', '{H0000011,H0000012,H0000013,H0000014,H0000015}'),
	(2, 4, 0, true, 'uxxuw', '{H0000016,H0000017,H0000018,H0000019,H0000020}'),
	(3, 1, 0, true, 'd', '{H0000002}'),
	(3, 2, 0, true, 'g', '{H0000005}'),
	(3, 3, 0, true, 'd', '{H0000007}'),
	(4, 4, 0, true, '....', '{H0000017,H0000018,H0000019,H0000020}');
INSERT INTO public_sync.compensation OVERRIDING SYSTEM VALUE VALUES
	(1, 'H0000017', 'fetch', '', 'hotel call: HTTP 500', 'hotel call: HTTP 500: {"error":"the hotel''s record cannot be read"}', 4, 0, NULL, false, 2, '2026-12-27 12:00:57.298526+00', '2026-12-27 12:00:57.298526+00', NULL, false),
	(2, 'H0000018', 'fetch', '', 'hotel call: HTTP 500', 'hotel call: HTTP 500: {"error":"the hotel''s record cannot be read"}', 4, 0, NULL, false, 2, '2026-12-27 12:00:57.388597+00', '2026-12-27 12:00:57.388597+00', NULL, false);
INSERT INTO public_sync.findings VALUES
	(3, 'H0000002', 'different', '{"kind": "different", "tables": ["hotel_ratings"], "hotel_id": "H0000002", "differences": [{"table": "hotel_ratings", "column": "review_count", "stored": "3087", "supplied": "3089"}, {"table": "hotel_ratings", "column": "score", "stored": "8.855329", "supplied": "8.855164"}]}'),
	(3, 'H0000005', 'not_found', '{"kind": "not_found", "hotel_id": "H0000005"}'),
	(3, 'H0000007', 'different', '{"kind": "different", "tables": ["hotel_images", "hotel_summaries"], "hotel_id": "H0000007", "differences": [{"key": "1", "table": "hotel_images", "column": "url", "stored": "https://img.example.com/hotels/H0000007/1024x768/33e852f766fa94a1.jpg", "supplied": "https://img.example.com/hotels/H0000007/1024x768/7854aa88d62f3ab6.jpg"}, {"key": "1", "table": "hotel_images", "column": "caption", "stored": "庭園", "supplied": "Bathroom"}, {"key": "2", "table": "hotel_images", "column": "url", "stored": "https://img.example.com/hotels/H0000007/1024x768/7854aa88d62f3ab6.jpg", "supplied": "https://img.example.com/hotels/H0000007/1024x768/23116ec60b0869c1.jpg"}, {"table": "hotel_summaries", "column": "cover_image_url", "stored": "https://img.example.com/hotels/H0000007/1024x768/a09fa2863e8f48bc.jpg", "supplied": "https://img.example.com/hotels/H0000007/1024x768/66507d7679a0e94a.jpg"}]}');
INSERT INTO public_sync.hotel_amenities VALUES
	('H0000008', 'barbecue', 'Barbecue'),
	('H0000008', 'car_hire_paid', 'Car hire (surcharge)'),
	('H0000008', 'cash_machine', 'Cash machine'),
	('H0000008', 'cinema', 'Cinema'),
	('H0000008', 'concierge', 'Concierge'),
	('H0000008', 'cots', 'Cots'),
	('H0000008', 'crèche_paid', 'Crèche (surcharge)'),
	('H0000008', 'garden_paid', 'Garden (surcharge)'),
	('H0000008', 'golf_paid', 'Golf (surcharge)'),
	('H0000008', 'gym_paid', 'Gym (surcharge)'),
	('H0000008', 'hot_tub', 'Hot tub'),
	('H0000008', 'ironing_paid', 'Ironing (surcharge)'),
	('H0000008', 'laundry', 'Laundry'),
	('H0000008', 'parking', 'Parking'),
	('H0000008', 'porter_paid', 'Porter (surcharge)'),
	('H0000008', 'printer_paid', 'Printer (surcharge)'),
	('H0000008', 'restaurant', 'Restaurant'),
	('H0000008', 'ski_storage', 'Ski storage'),
	('H0000008', 'water_park_paid', 'Water park (surcharge)');
INSERT INTO public_sync.hotel_images VALUES
	('H0000008', 1, 'https://img.example.com/hotels/H0000008/1024x768/4269ebb9d073ad22.jpg', 'View from the roof', true),
	('H0000008', 2, 'https://img.example.com/hotels/H0000008/1024x768/3befd6c4b0f16e75.jpg', NULL, false),
	('H0000008', 3, 'https://img.example.com/hotels/H0000008/1024x768/92f4875c1a5999d.jpg', 'Pool', false),
	('H0000008', 4, 'https://img.example.com/hotels/H0000008/1024x768/d0f6818ad8351738.jpg', 'View from the roof', false),
	('H0000008', 5, 'https://img.example.com/hotels/H0000008/1024x768/93cedaf4c7396124.jpg', 'Guest room', false),
	('H0000008', 6, 'https://img.example.com/hotels/H0000008/1024x768/d4d298736a008a50.jpg', 'Guest room', false),
	('H0000008', 7, 'https://img.example.com/hotels/H0000008/1024x768/e5e568e4a08efcce.jpg', 'Bathroom', false),
	('H0000008', 8, 'https://img.example.com/hotels/H0000008/1024x768/bdddd989c914b0fc.jpg', 'Bathroom', false),
	('H0000008', 9, 'https://img.example.com/hotels/H0000008/1024x768/920156c309e0b6fd.jpg', 'Lobby', false),
	('H0000008', 10, 'https://img.example.com/hotels/H0000008/1024x768/3d388a286b2c0f7c.jpg', 'View from the roof', false),
	('H0000008', 11, 'https://img.example.com/hotels/H0000008/1024x768/5017bcf2ffa4cd52.jpg', 'Breakfast buffet', false),
	('H0000008', 12, 'https://img.example.com/hotels/H0000008/1024x768/e9f2f5cd852dd0ff.jpg', 'Lobby', false),
	('H0000008', 13, 'https://img.example.com/hotels/H0000008/1024x768/1fe73675e7520cb4.jpg', 'Terrace', false),
	('H0000007', 1, 'https://img.example.com/hotels/H0000007/1024x768/7854aa88d62f3ab6.jpg', 'Bathroom', false),
	('H0000007', 2, 'https://img.example.com/hotels/H0000007/1024x768/23116ec60b0869c1.jpg', 'The "Blue" bar', false),
	('H0000007', 3, 'https://img.example.com/hotels/H0000007/1024x768/366cd049afcb4e1c.jpg', 'Bathroom', false),
	('H0000007', 4, 'https://img.example.com/hotels/H0000007/1024x768/d25a81e67f60aba.jpg', 'Façade at dusk', false),
	('H0000007', 5, 'https://img.example.com/hotels/H0000007/1024x768/c7079482413c02c3.jpg', 'Breakfast buffet', false),
	('H0000007', 6, 'https://img.example.com/hotels/H0000007/1024x768/2602d9e70bc6ead4.jpg', 'Bathroom', false),
	('H0000007', 7, 'https://img.example.com/hotels/H0000007/1024x768/b327b0464ae7154.jpg', 'Lobby', false),
	('H0000007', 8, 'https://img.example.com/hotels/H0000007/1024x768/7dfb42b81a04a49e.jpg', NULL, false),
	('H0000007', 9, 'https://img.example.com/hotels/H0000007/1024x768/db4e45bda8d7d675.jpg', 'Terrace', false),
	('H0000007', 10, 'https://img.example.com/hotels/H0000007/1024x768/395b2257403ccaeb.jpg', NULL, false),
	('H0000007', 11, 'https://img.example.com/hotels/H0000007/1024x768/a09fa2863e8f48bc.jpg', '庭園', false),
	('H0000007', 12, 'https://img.example.com/hotels/H0000007/1024x768/66507d7679a0e94a.jpg', 'View from the roof', true),
	('H0000007', 13, 'https://img.example.com/hotels/H0000007/1024x768/672f12ecfde8415f.jpg', 'Pool', false),
	('H0000007', 14, 'https://img.example.com/hotels/H0000007/1024x768/54a36c99134ff404.jpg', 'Breakfast buffet', false);
INSERT INTO public_sync.hotel_policies VALUES
	('H0000010', 1, 'pets', 'Changing a booking needs a deposit on request. Bringing a pet must be arranged ahead on request. Changing a booking depends on the season for direct bookings.'),
	('H0000010', 2, 'cancellation', 'Luggage storage must be arranged ahead up to 48 h before. A cot is possible from 15:00 for direct bookings. Check-in needs a deposit for direct bookings.'),
	('H0000010', 3, NULL, 'An extra bed depends on the season up to 48 h before. A cot depends on the season for direct bookings. Bringing a pet costs €25 a night for direct bookings.'),
	('H0000010', 4, 'children', 'Check-in costs €25 a night with photo ID. A cot is possible from 15:00 for direct bookings. A cot depends on the season up to 48 h before.');
INSERT INTO public_sync.hotel_ratings VALUES
	('H0000010', 1229, 8.2),
	('H0000008', 364, 7.4),
	('H0000011', 2265, 6.2113466);
INSERT INTO public_sync.hotel_summaries VALUES
	('H0000007', 'Sunset Lodge', 'Lisbon', 'PT', 2, 14, 27, 'https://img.example.com/hotels/H0000007/1024x768/66507d7679a0e94a.jpg', true),
	('H0000008', 'Lakeview Garden', 'Kraków', 'PL', 2, 13, 19, 'https://img.example.com/hotels/H0000008/1024x768/4269ebb9d073ad22.jpg', true);
INSERT INTO public_sync.migrations VALUES
	(1, 0, true, '2026-12-27 12:00:56.460323'),
	(2, 1, true, '2026-12-27 12:00:56.46591'),
	(3, 2, true, '2026-12-27 12:00:56.481004');
INSERT INTO public_sync.river_job VALUES
	(17, 'completed', 1, 1, '2026-12-27 12:00:57.661965+00', '2026-12-27 12:00:57.654926+00', '2026-12-27 12:00:57.664811+00', '2026-12-27 12:00:57.654926+00', 1, '{"number": 0, "run_id": 3}', '{"hotelsync XTLIFYKK7FXAXNAMB22VHEAODQ"}', NULL, 'hotelsync_task', '{}', 'run_3', '{}', NULL, NULL),
	(18, 'completed', 1, 1, '2026-12-27 12:00:57.693769+00', '2026-12-27 12:00:57.687038+00', '2026-12-27 12:00:57.695742+00', '2026-12-27 12:00:57.687038+00', 1, '{"number": 1, "run_id": 3}', '{"hotelsync XTLIFYKK7FXAXNAMB22VHEAODQ"}', NULL, 'hotelsync_task', '{}', 'run_3', '{}', NULL, NULL),
	(19, 'completed', 1, 1, '2026-12-27 12:00:57.695861+00', '2026-12-27 12:00:57.687038+00', '2026-12-27 12:00:57.700099+00', '2026-12-27 12:00:57.687038+00', 1, '{"number": 2, "run_id": 3}', '{"hotelsync XTLIFYKK7FXAXNAMB22VHEAODQ"}', NULL, 'hotelsync_task', '{}', 'run_3', '{}', NULL, NULL),
	(20, 'completed', 1, 1, '2026-12-27 12:00:57.703517+00', '2026-12-27 12:00:57.687038+00', '2026-12-27 12:00:57.708288+00', '2026-12-27 12:00:57.687038+00', 1, '{"number": 3, "run_id": 3}', '{"hotelsync XTLIFYKK7FXAXNAMB22VHEAODQ"}', NULL, 'hotelsync_task', '{}', 'run_3', '{}', NULL, NULL),
	(23, 'available', 0, 1, NULL, '2026-12-27 12:00:57.745877+00', NULL, '2026-12-27 12:00:57.745877+00', 1, '{}', NULL, NULL, 'hotelsync_wake', '{}', 'run_3', '{}', NULL, NULL),
	(21, 'completed', 1, 1, '2026-12-27 12:00:57.708487+00', '2026-12-27 12:00:57.691488+00', '2026-12-27 12:00:57.710281+00', '2026-12-27 12:00:57.691488+00', 1, '{}', '{"hotelsync XTLIFYKK7FXAXNAMB22VHEAODQ"}', NULL, 'hotelsync_wake', '{}', 'run_3', '{}', NULL, NULL),
	(22, 'completed', 1, 1, '2026-12-27 12:00:57.748517+00', '2026-12-27 12:00:57.74091+00', '2026-12-27 12:00:57.763017+00', '2026-12-27 12:00:57.74091+00', 1, '{"number": -1, "run_id": 3}', '{"hotelsync XTLIFYKK7FXAXNAMB22VHEAODQ"}', NULL, 'hotelsync_task', '{}', 'run_3', '{}', NULL, NULL),
	(24, 'completed', 1, 1, '2026-12-27 12:00:57.861378+00', '2026-12-27 12:00:57.854011+00', '2026-12-27 12:00:57.863418+00', '2026-12-27 12:00:57.854011+00', 1, '{"number": 0, "run_id": 4}', '{"hotelsync LNTPGMP4633P7SSUR6N65733KC"}', NULL, 'hotelsync_task', '{}', 'run_4', '{}', NULL, NULL),
	(29, 'available', 0, 1, NULL, '2026-12-27 12:00:57.920853+00', NULL, '2026-12-27 12:00:57.920853+00', 1, '{}', NULL, NULL, 'hotelsync_wake', '{}', 'run_4', '{}', NULL, NULL),
	(28, 'running', 1, 1, '2026-12-27 12:00:57.987766+00', '2026-12-27 12:00:57.917868+00', NULL, '2026-12-27 12:00:57.917868+00', 1, '{"number": 4, "run_id": 4}', '{"hotelsync LNTPGMP4633P7SSUR6N65733KC"}', NULL, 'hotelsync_task', '{}', 'run_4', '{}', NULL, NULL),
	(25, 'completed', 1, 1, '2026-12-27 12:00:57.923122+00', '2026-12-27 12:00:57.917868+00', '2026-12-27 12:00:57.925252+00', '2026-12-27 12:00:57.917868+00', 1, '{"number": 1, "run_id": 4}', '{"hotelsync LNTPGMP4633P7SSUR6N65733KC"}', NULL, 'hotelsync_task', '{}', 'run_4', '{}', NULL, NULL),
	(26, 'completed', 1, 1, '2026-12-27 12:00:57.92678+00', '2026-12-27 12:00:57.917868+00', '2026-12-27 12:00:57.957022+00', '2026-12-27 12:00:57.917868+00', 1, '{"number": 2, "run_id": 4}', '{"hotelsync LNTPGMP4633P7SSUR6N65733KC"}', NULL, 'hotelsync_task', '{}', 'run_4', '{}', NULL, NULL),
	(27, 'completed', 1, 1, '2026-12-27 12:00:57.960149+00', '2026-12-27 12:00:57.917868+00', '2026-12-27 12:00:57.98689+00', '2026-12-27 12:00:57.917868+00', 1, '{"number": 3, "run_id": 4}', '{"hotelsync LNTPGMP4633P7SSUR6N65733KC"}', NULL, 'hotelsync_task', '{}', 'run_4', '{}', NULL, NULL);
INSERT INTO public_sync.river_migration VALUES
	('main', 1, '2026-12-27 12:00:56.511264+00'),
	('main', 2, '2026-12-27 12:00:56.515092+00'),
	('main', 3, '2026-12-27 12:00:56.529062+00'),
	('main', 4, '2026-12-27 12:00:56.531011+00'),
	('main', 5, '2026-12-27 12:00:56.537208+00'),
	('main', 6, '2026-12-27 12:00:56.549122+00'),
	('main', 7, '2026-12-27 12:00:56.552774+00'),
	('main', 8, '2026-12-27 12:00:56.5608+00');
INSERT INTO public_sync.river_queue VALUES
	('run_3', '2026-12-27 12:00:57.660344+00', '{}', NULL, '2026-12-27 12:00:57.660344+00'),
	('run_4', '2026-12-27 12:00:57.859968+00', '{}', NULL, '2026-12-27 12:00:57.859968+00');
INSERT INTO public_sync.runs OVERRIDING SYSTEM VALUE VALUES
	(1, 'sync', '41799fa6858ef406bab14ce4ce244050', NULL, 0, false, true, 'reference@fd72981c0a448350', '127.0.0.1:42605', 'swap', '{"retention": 2592000000000000, "partitions": 4, "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'succeeded', '', '2026-12-27 12:00:56.565889+00', '2026-12-27 12:00:57.001274+00', NULL, 20, false, 0, 0, false, false, '{"hotels": {"deleted": 0, "written": 20}, "hotel_rooms": {"deleted": 0, "written": 76}, "hotel_images": {"deleted": 0, "written": 309}, "hotel_ratings": {"deleted": 0, "written": 20}, "hotel_policies": {"deleted": 0, "written": 57}, "hotel_amenities": {"deleted": 0, "written": 374}, "hotel_locations": {"deleted": 0, "written": 20}, "hotel_summaries": {"deleted": 0, "written": 20}, "hotel_descriptions": {"deleted": 0, "written": 40}}', 41, 0, 0.080764972, 0.331950244),
	(3, 'verify', '6394db10bfcd804c793abcbf446c3386', NULL, 0, false, false, 'reference@fd72981c0a448350', '127.0.0.1:42605', 'swap', '{"retention": 2592000000000000, "partitions": 4, "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'partial', '', '2026-12-27 12:00:57.627746+00', '2026-12-27 12:00:57.758141+00', NULL, 3, false, 0, NULL, false, false, '{}', 5, 0, 0, 0.10736636299999999),
	(2, 'sync', '41799fa6858ef406bab14ce4ce244050', NULL, 0, false, true, 'reference@fd72981c0a448350', '127.0.0.1:42605', 'swap', '{"retention": 2592000000000000, "partitions": 4, "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'partial', '', '2026-12-27 12:00:57.068501+00', '2026-12-27 12:00:57.558098+00', NULL, 19, false, 0, 20, false, false, '{"hotels": {"deleted": 1, "written": 0}, "hotel_rooms": {"deleted": 6, "written": 5}, "hotel_images": {"deleted": 83, "written": 61}, "hotel_ratings": {"deleted": 0, "written": 5}, "hotel_policies": {"deleted": 2, "written": 0}, "hotel_amenities": {"deleted": 90, "written": 73}, "hotel_locations": {"deleted": 1, "written": 0}, "hotel_summaries": {"deleted": 0, "written": 6}, "hotel_descriptions": {"deleted": 2, "written": 0}}', 48, 0, 0.305113866, 0.167190296),
	(4, 'sync', '41799fa6858ef406bab14ce4ce244050', NULL, 0, false, true, 'reference@fd72981c0a448350', '127.0.0.1:42605', 'swap', '{"retention": 2592000000000000, "partitions": 4, "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'running', '', '2026-12-27 12:00:57.829455+00', NULL, NULL, 18, false, 0, 19, false, false, NULL, 0, 0, 0, 0);
INSERT INTO public_sync.staged VALUES
	('H0000010', 264, false),
	('H0000007', 160, false),
	('H0000011', 256, false),
	('H0000008', 480, false);
INSERT INTO public_sync.state VALUES
	(true, 'reference', NULL, 0);
INSERT INTO public_sync.tasks VALUES
	(1, 0, 'done', 1, 'hotelsync 5YIXWDLESZV2VBFMEFDUA3RS3Y', 0, '2026-12-27 12:00:56.565889+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(4, 1, 'done', 25, 'hotelsync LNTPGMP4633P7SSUR6N65733KC', 0, '2026-12-27 12:00:57.904577+00', '', 5, 5, 0, 4, 0, 0, 1, 0, 0, 0, 0, 0),
	(4, 4, 'running', 28, 'hotelsync LNTPGMP4633P7SSUR6N65733KC', 0, '2026-12-27 12:00:57.904577+00', '', 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(3, 1, 'done', 18, 'hotelsync XTLIFYKK7FXAXNAMB22VHEAODQ', 0, '2026-12-27 12:00:57.665008+00', '', 1, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0),
	(2, 1, 'done', 10, 'hotelsync MNYMZ3CXCATZXKH6XWZPAOTELH', 0, '2026-12-27 12:00:57.139675+00', '', 5, 5, 3, 1, 0, 0, 1, 0, 0, 0, 0, 0),
	(3, 2, 'done', 19, 'hotelsync XTLIFYKK7FXAXNAMB22VHEAODQ', 0, '2026-12-27 12:00:57.665008+00', '', 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0),
	(3, 3, 'done', 20, 'hotelsync XTLIFYKK7FXAXNAMB22VHEAODQ', 0, '2026-12-27 12:00:57.665008+00', '', 1, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0),
	(1, 1, 'done', 2, 'hotelsync 5YIXWDLESZV2VBFMEFDUA3RS3Y', 0, '2026-12-27 12:00:56.671848+00', '', 5, 5, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(3, -1, 'done', 22, 'hotelsync XTLIFYKK7FXAXNAMB22VHEAODQ', 0, '2026-12-27 12:00:57.73974+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(2, 2, 'done', 11, 'hotelsync MNYMZ3CXCATZXKH6XWZPAOTELH', 0, '2026-12-27 12:00:57.139675+00', '', 5, 5, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0),
	(4, 3, 'running', 27, 'hotelsync LNTPGMP4633P7SSUR6N65733KC', 0, '2026-12-27 12:00:57.904577+00', '', 5, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0),
	(4, 2, 'done', 26, 'hotelsync LNTPGMP4633P7SSUR6N65733KC', 0, '2026-12-27 12:00:57.904577+00', '', 5, 5, 4, 1, 0, 0, 0, 0, 0, 0, 0, 0),
	(1, 2, 'done', 3, 'hotelsync 5YIXWDLESZV2VBFMEFDUA3RS3Y', 0, '2026-12-27 12:00:56.671848+00', '', 5, 5, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(4, 0, 'done', 24, 'hotelsync LNTPGMP4633P7SSUR6N65733KC', 0, '2026-12-27 12:00:57.829455+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(2, 3, 'done', 12, 'hotelsync MNYMZ3CXCATZXKH6XWZPAOTELH', 0, '2026-12-27 12:00:57.139675+00', '', 5, 5, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0),
	(1, 3, 'done', 4, 'hotelsync 5YIXWDLESZV2VBFMEFDUA3RS3Y', 0, '2026-12-27 12:00:56.671848+00', '', 5, 5, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(1, 4, 'done', 5, 'hotelsync 5YIXWDLESZV2VBFMEFDUA3RS3Y', 0, '2026-12-27 12:00:56.671848+00', '', 5, 5, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(1, -1, 'done', 7, 'hotelsync 5YIXWDLESZV2VBFMEFDUA3RS3Y', 0, '2026-12-27 12:00:56.839771+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(2, 4, 'done', 13, 'hotelsync MNYMZ3CXCATZXKH6XWZPAOTELH', 0, '2026-12-27 12:00:57.139675+00', '', 5, 5, 1, 2, 2, 0, 0, 0, 0, 0, 0, 0),
	(2, 0, 'done', 9, 'hotelsync MNYMZ3CXCATZXKH6XWZPAOTELH', 0, '2026-12-27 12:00:57.068501+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(2, -1, 'done', 15, 'hotelsync MNYMZ3CXCATZXKH6XWZPAOTELH', 0, '2026-12-27 12:00:57.402185+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0),
	(3, 0, 'done', 17, 'hotelsync XTLIFYKK7FXAXNAMB22VHEAODQ', 0, '2026-12-27 12:00:57.627746+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public_sync.workers VALUES
	('hotelsync LNTPGMP4633P7SSUR6N65733KC', 4, 'host:25269', '2026-12-27 12:01:00.9182+00', true, 1000, 'supplier', 3.579634974097565, 7.484691309476723, 23, 0, 3.019878361, 0.053060662);
SELECT pg_catalog.setval('public_sync.compensation_id_seq', 2, true);
SELECT pg_catalog.setval('public_sync.migrations_id_seq', 3, true);
SELECT pg_catalog.setval('public_sync.river_job_id_seq', 29, true);
SELECT pg_catalog.setval('public_sync.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public_sync.runs_id_seq', 4, true);
ALTER TABLE ONLY public.hotel_amenities
    ADD CONSTRAINT hotel_amenities_pkey PRIMARY KEY (hotel_id, code);
ALTER TABLE ONLY public.hotel_descriptions
    ADD CONSTRAINT hotel_descriptions_pkey PRIMARY KEY (hotel_id, "position");
ALTER TABLE ONLY public.hotel_images
    ADD CONSTRAINT hotel_images_pkey PRIMARY KEY (hotel_id, "position");
ALTER TABLE ONLY public.hotel_locations
    ADD CONSTRAINT hotel_locations_pkey PRIMARY KEY (hotel_id);
ALTER TABLE ONLY public.hotel_policies
    ADD CONSTRAINT hotel_policies_pkey PRIMARY KEY (hotel_id, "position");
ALTER TABLE ONLY public.hotel_ratings
    ADD CONSTRAINT hotel_ratings_pkey PRIMARY KEY (hotel_id);
ALTER TABLE ONLY public.hotel_rooms
    ADD CONSTRAINT hotel_rooms_pkey PRIMARY KEY (hotel_id, room_id);
ALTER TABLE ONLY public.hotel_summaries
    ADD CONSTRAINT hotel_summaries_pkey PRIMARY KEY (hotel_id);
ALTER TABLE ONLY public.hotels
    ADD CONSTRAINT hotels_pkey PRIMARY KEY (hotel_id);
ALTER TABLE ONLY public_sync.chunks
    ADD CONSTRAINT chunks_pkey PRIMARY KEY (run_id, partition, number);
ALTER TABLE ONLY public_sync.compensation
    ADD CONSTRAINT compensation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public_sync.emptied
    ADD CONSTRAINT emptied_pkey PRIMARY KEY (run_id, table_name, hotel_id);
ALTER TABLE ONLY public_sync.findings
    ADD CONSTRAINT findings_pkey PRIMARY KEY (run_id, hotel_id);
ALTER TABLE ONLY public_sync.hotel_amenities
    ADD CONSTRAINT hotel_amenities_pkey PRIMARY KEY (hotel_id, code);
ALTER TABLE ONLY public_sync.hotel_descriptions
    ADD CONSTRAINT hotel_descriptions_pkey PRIMARY KEY (hotel_id, "position");
ALTER TABLE ONLY public_sync.hotel_images
    ADD CONSTRAINT hotel_images_pkey PRIMARY KEY (hotel_id, "position");
ALTER TABLE ONLY public_sync.hotel_locations
    ADD CONSTRAINT hotel_locations_pkey PRIMARY KEY (hotel_id);
ALTER TABLE ONLY public_sync.hotel_policies
    ADD CONSTRAINT hotel_policies_pkey PRIMARY KEY (hotel_id, "position");
ALTER TABLE ONLY public_sync.hotel_ratings
    ADD CONSTRAINT hotel_ratings_pkey PRIMARY KEY (hotel_id);
ALTER TABLE ONLY public_sync.hotel_rooms
    ADD CONSTRAINT hotel_rooms_pkey PRIMARY KEY (hotel_id, room_id);
ALTER TABLE ONLY public_sync.hotel_summaries
    ADD CONSTRAINT hotel_summaries_pkey PRIMARY KEY (hotel_id);
ALTER TABLE ONLY public_sync.hotels
    ADD CONSTRAINT hotels_pkey PRIMARY KEY (hotel_id);
ALTER TABLE ONLY public_sync.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public_sync.river_job
    ADD CONSTRAINT river_job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public_sync.river_leader
    ADD CONSTRAINT river_leader_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public_sync.river_migration
    ADD CONSTRAINT river_migration_pkey1 PRIMARY KEY (line, version);
ALTER TABLE ONLY public_sync.river_notification
    ADD CONSTRAINT river_notification_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public_sync.river_queue
    ADD CONSTRAINT river_queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public_sync.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public_sync.staged
    ADD CONSTRAINT staged_pkey PRIMARY KEY (hotel_id);
ALTER TABLE ONLY public_sync.state
    ADD CONSTRAINT state_pkey PRIMARY KEY (single);
ALTER TABLE ONLY public_sync.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (run_id, number);
ALTER TABLE ONLY public_sync.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX change_log_run_id_idx ON public_sync.change_log USING btree (run_id);
CREATE UNIQUE INDEX one_running_run ON public_sync.runs USING btree (status) WHERE (status = 'running'::text);
CREATE UNIQUE INDEX open_entries ON public_sync.compensation USING btree (hotel_id, stage, table_name) WHERE (resolved_at IS NULL);
CREATE INDEX river_job_args_index ON public_sync.river_job USING gin (args);
CREATE INDEX river_job_kind ON public_sync.river_job USING btree (kind);
CREATE INDEX river_job_metadata_index ON public_sync.river_job USING gin (metadata);
CREATE INDEX river_job_prioritized_fetching_index ON public_sync.river_job USING btree (state, queue, priority, scheduled_at, id);
CREATE INDEX river_job_state_and_finalized_at_index ON public_sync.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);
CREATE UNIQUE INDEX river_job_unique_idx ON public_sync.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND public_sync.river_job_state_in_bitmask(unique_states, state));
CREATE INDEX river_notification_created_at_idx ON public_sync.river_notification USING btree (created_at);
CREATE INDEX river_notification_topic_id_idx ON public_sync.river_notification USING btree (topic, id);
ALTER TABLE ONLY public_sync.chunks
    ADD CONSTRAINT chunks_run_id_fkey FOREIGN KEY (run_id) REFERENCES public_sync.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public_sync.emptied
    ADD CONSTRAINT emptied_run_id_fkey FOREIGN KEY (run_id) REFERENCES public_sync.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public_sync.findings
    ADD CONSTRAINT findings_run_id_fkey FOREIGN KEY (run_id) REFERENCES public_sync.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public_sync.listing
    ADD CONSTRAINT listing_run_id_fkey FOREIGN KEY (run_id) REFERENCES public_sync.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public_sync.tasks
    ADD CONSTRAINT tasks_run_id_fkey FOREIGN KEY (run_id) REFERENCES public_sync.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public_sync.workers
    ADD CONSTRAINT workers_run_id_fkey FOREIGN KEY (run_id) REFERENCES public_sync.runs(id) ON DELETE CASCADE;
