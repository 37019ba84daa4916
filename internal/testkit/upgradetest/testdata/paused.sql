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
	('H0000005', 'air_conditioning_paid', 'Air conditioning (surcharge)'),
	('H0000005', 'bar_paid', 'Bar (surcharge)'),
	('H0000005', 'car_hire', 'Car hire'),
	('H0000005', 'diving_paid', 'Diving (surcharge)'),
	('H0000005', 'dry_cleaning', 'Dry cleaning'),
	('H0000005', 'golf', 'Golf'),
	('H0000005', 'ironing', 'Ironing'),
	('H0000005', 'kitchen_paid', 'Kitchen (surcharge)'),
	('H0000005', 'meeting_rooms', 'Meeting rooms'),
	('H0000005', 'onsen_paid', 'Onsen (surcharge)'),
	('H0000005', 'playground_paid', 'Playground (surcharge)'),
	('H0000005', 'pool', 'Pool'),
	('H0000005', 'safe_paid', 'Safe (surcharge)'),
	('H0000005', 'ski_storage_paid', 'Ski storage (surcharge)'),
	('H0000005', 'steam_room', 'Steam room'),
	('H0000005', 'tennis', 'Tennis'),
	('H0000005', 'tour_desk', 'Tour desk'),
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
	('H0000003', 'water_park', 'Water park');
INSERT INTO public.hotel_descriptions VALUES
	('H0000002', 1, 'en', 'location', 'The main building keeps its original tiles and beams and welcomes long stays. The spa serves regional dishes until late near the night market (夜市). The rooftop café looks out over the old harbour while the airport is 25 minutes away. This family-run house keeps its original tiles and beams as the staff will gladly show you. Every upper floor suits families and business guests near the night market (夜市). A quiet inner courtyard has step-free access throughout and is open all year. The main building stays cool when it is 35 °C outside while the airport is 25 minutes away. Our restored 19th-century wing looks out over the old harbour away from the traffic. The hotel looks out over the old harbour while the airport is 25 minutes away. The hotel was renovated from top to bottom as the staff will gladly show you. This family-run house keeps its original tiles and beams in the liveliest part of town.
'),
	('H0000002', 2, 'fr', 'rooms', 'The "Garden Annexe" looks out over the old harbour while the airport is 25 minutes away. The spa is a short walk from the station near the night market (夜市). Our restored 19th-century wing looks out over the old harbour away from the traffic. The rooftop café was renovated from top to bottom with a view of the hills 🌄. This family-run house was renovated from top to bottom away from the traffic. This family-run house looks out over the old harbour with the museums close by. The main building looks out over the old harbour and welcomes long stays. Every upper floor serves regional dishes until late with the museums close by. Our restored 19th-century wing stays cool when it is 35 °C outside with a view of the hills 🌄.'),
	('H0000003', 1, 'en', 'dining', 'The "Garden Annexe" looks out over the old harbour while the airport is 25 minutes away. The spa is a short walk from the station near the night market (夜市). Our restored 19th-century wing looks out over the old harbour away from the traffic. The rooftop café was renovated from top to bottom with a view of the hills 🌄. This family-run house was renovated from top to bottom away from the traffic. This family-run house looks out over the old harbour with the museums close by. The main building looks out over the old harbour and welcomes long stays. Every upper floor serves regional dishes until late with the museums close by. Our restored 19th-century wing stays cool when it is 35 °C outside with a view of the hills 🌄.'),
	('H0000003', 2, 'fr', 'dining', 'Our newest extension looks out over the old harbour as the staff will gladly show you. The main building keeps its original tiles and beams and is open all year. The hotel is a short walk from the station near the night market (夜市). Our restored 19th-century wing stays cool when it is 35 °C outside and welcomes long stays. Our newest extension looks out over the old harbour and is open all year. The spa looks out over the old harbour with the museums close by. The hotel stays cool when it is 35 °C outside as the staff will gladly show you.'),
	('H0000001', 1, 'en', 'dining', 'Our restored 19th-century wing keeps its original tiles and beams away from the traffic. This family-run house serves regional dishes until late away from the traffic. Our newest extension looks out over the old harbour away from the traffic. Our newest extension was renovated from top to bottom away from the traffic. This family-run house is a short walk from the station in the liveliest part of town.
 This family-run house keeps its original tiles and beams with the museums close by. The rooftop café suits families and business guests near the night market (夜市). The main building serves regional dishes until late near the night market (夜市).'),
	('H0000004', 1, 'en', 'location', 'Our restored 19th-century wing stays cool when it is 35 °C outside away from the traffic. Every upper floor keeps its original tiles and beams while the airport is 25 minutes away. Our newest extension lies 400 m from the cathedral and welcomes long stays. Our newest extension keeps its original tiles and beams and welcomes long stays. The hotel is a short walk from the station with a view of the hills 🌄. Our restored 19th-century wing stays cool when it is 35 °C outside in the liveliest part of town.
 Every upper floor lies 400 m from the cathedral and is open all year. Every upper floor keeps its original tiles and beams and welcomes long stays. This family-run house looks out over the old harbour near the night market (夜市).'),
	('H0000004', 2, 'fr', 'dining', 'The "Garden Annexe" suits families and business guests and welcomes long stays. The spa keeps its original tiles and beams in the liveliest part of town.
 A quiet inner courtyard stays cool when it is 35 °C outside while the airport is 25 minutes away. The main building looks out over the old harbour while the airport is 25 minutes away. A quiet inner courtyard keeps its original tiles and beams with the museums close by. The spa stays cool when it is 35 °C outside and welcomes long stays.'),
	('H0000005', 1, 'en', 'rooms', 'Every upper floor lies 400 m from the cathedral and welcomes long stays. Our newest extension suits families and business guests with a view of the hills 🌄. The hotel stays cool when it is 35 °C outside with the museums close by. Our newest extension is a short walk from the station in the liveliest part of town.
 A quiet inner courtyard is a short walk from the station with the museums close by. The rooftop café lies 400 m from the cathedral and welcomes long stays. The hotel keeps its original tiles and beams and welcomes long stays. The rooftop café lies 400 m from the cathedral while the airport is 25 minutes away. The spa is a short walk from the station and is open all year. The rooftop café stays cool when it is 35 °C outside away from the traffic. A quiet inner courtyard was renovated from top to bottom and welcomes long stays.'),
	('H0000005', 2, 'fr', 'business', 'Every upper floor serves regional dishes until late and guests return for the crème brûlée. Every upper floor suits families and business guests and welcomes long stays. This family-run house suits families and business guests and is open all year. This family-run house lies 400 m from the cathedral and welcomes long stays. The spa was renovated from top to bottom in the liveliest part of town.
 The hotel keeps its original tiles and beams and welcomes long stays. Every upper floor serves regional dishes until late near the night market (夜市). The rooftop café keeps its original tiles and beams in the liveliest part of town.
 The spa stays cool when it is 35 °C outside while the airport is 25 minutes away.'),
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
	('H0000008', 1, 'en', 'rooms', 'The spa looks out over the old harbour near the night market (夜市). This family-run house is a short walk from the station and guests return for the crème brûlée. The spa serves regional dishes until late with the museums close by. The spa keeps its original tiles and beams in the liveliest part of town.
 The hotel was renovated from top to bottom with a view of the hills 🌄. Every upper floor was renovated from top to bottom while the airport is 25 minutes away. The rooftop café has step-free access throughout near the night market (夜市). Our restored 19th-century wing lies 400 m from the cathedral with the museums close by. A quiet inner courtyard looks out over the old harbour in the liveliest part of town.
 The hotel has step-free access throughout in the liveliest part of town.
 The spa looks out over the old harbour in the liveliest part of town.
'),
	('H0000009', 1, 'en', 'dining', 'The hotel suits families and business guests while the airport is 25 minutes away. This family-run house keeps its original tiles and beams in the liveliest part of town.
 The "Garden Annexe" is a short walk from the station as the staff will gladly show you. A quiet inner courtyard lies 400 m from the cathedral in the liveliest part of town.
 Every upper floor looks out over the old harbour and welcomes long stays. The main building is a short walk from the station and welcomes long stays. Our newest extension suits families and business guests while the airport is 25 minutes away. The "Garden Annexe" suits families and business guests near the night market (夜市).'),
	('H0000009', 2, 'fr', 'rooms', 'The hotel looks out over the old harbour and guests return for the crème brûlée. The "Garden Annexe" lies 400 m from the cathedral with the museums close by. The hotel serves regional dishes until late with the museums close by. Our restored 19th-century wing lies 400 m from the cathedral near the night market (夜市). Our restored 19th-century wing is a short walk from the station away from the traffic. The "Garden Annexe" keeps its original tiles and beams in the liveliest part of town.
 The main building serves regional dishes until late and guests return for the crème brûlée.'),
	('H0000009', 3, 'de', 'location', 'The rooftop café suits families and business guests with the museums close by. Our newest extension has step-free access throughout and guests return for the crème brûlée. A quiet inner courtyard lies 400 m from the cathedral and welcomes long stays. Our newest extension serves regional dishes until late in the liveliest part of town.
 The rooftop café stays cool when it is 35 °C outside and welcomes long stays.');
INSERT INTO public.hotel_images VALUES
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
	('H0000005', 1, 'https://img.example.com/hotels/H0000005/1024x768/f2296b17ef659858.jpg', '庭園', false),
	('H0000005', 2, 'https://img.example.com/hotels/H0000005/1024x768/ade8b783a87afcf1.jpg', 'Façade at dusk', false),
	('H0000005', 3, 'https://img.example.com/hotels/H0000005/1024x768/f0d2309360044760.jpg', 'Façade at dusk', false),
	('H0000005', 4, 'https://img.example.com/hotels/H0000005/1024x768/6d90fe4aef46488f.jpg', 'View from the roof', false),
	('H0000005', 5, 'https://img.example.com/hotels/H0000005/1024x768/6210b79c6fefc23f.jpg', NULL, false),
	('H0000005', 6, 'https://img.example.com/hotels/H0000005/1024x768/8e4c17ac730b4bab.jpg', 'The "Blue" bar', false),
	('H0000005', 7, 'https://img.example.com/hotels/H0000005/1024x768/f25edb4b37df994e.jpg', 'Pool', false),
	('H0000005', 8, 'https://img.example.com/hotels/H0000005/1024x768/6646d4f9f73467cb.jpg', 'Breakfast buffet', false),
	('H0000005', 9, 'https://img.example.com/hotels/H0000005/1024x768/2d35e1204315189f.jpg', '庭園', false),
	('H0000005', 10, 'https://img.example.com/hotels/H0000005/1024x768/83286068cd7e98cb.jpg', 'Guest room', false),
	('H0000005', 11, 'https://img.example.com/hotels/H0000005/1024x768/ad7b7ae136061215.jpg', 'Pool', false),
	('H0000005', 12, 'https://img.example.com/hotels/H0000005/1024x768/5a6d41e8484251a0.jpg', 'Pool', false),
	('H0000005', 13, 'https://img.example.com/hotels/H0000005/1024x768/82eb4fc7ee2af87e.jpg', 'Terrace', false),
	('H0000005', 14, 'https://img.example.com/hotels/H0000005/1024x768/2f74c0c63654a07d.jpg', 'Pool', false),
	('H0000005', 15, 'https://img.example.com/hotels/H0000005/1024x768/ed2540e1ef97204.jpg', 'Terrace', false),
	('H0000005', 16, 'https://img.example.com/hotels/H0000005/1024x768/f9dcf647a54d40b8.jpg', NULL, false),
	('H0000005', 17, 'https://img.example.com/hotels/H0000005/1024x768/82d51d907692cdb1.jpg', '庭園', false),
	('H0000005', 18, 'https://img.example.com/hotels/H0000005/1024x768/fac6a897eca81a26.jpg', 'Bathroom', false),
	('H0000005', 19, 'https://img.example.com/hotels/H0000005/1024x768/3846e9afe2e04c46.jpg', '庭園', false),
	('H0000005', 20, 'https://img.example.com/hotels/H0000005/1024x768/9b83d99200fbb9c1.jpg', NULL, false),
	('H0000005', 21, 'https://img.example.com/hotels/H0000005/1024x768/dce15646fdad27c1.jpg', 'Pool', false),
	('H0000005', 22, 'https://img.example.com/hotels/H0000005/1024x768/50a894cdf48c1661.jpg', NULL, false),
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
	('H0000010', 4, 'https://img.example.com/hotels/H0000010/1024x768/dca3c699df5d1c61.jpg', 'Bathroom', false),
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
	('H0000004', 16, 'https://img.example.com/hotels/H0000004/1024x768/61d3c2a04d057821.jpg', 'View from the roof', false);
INSERT INTO public.hotel_locations VALUES
	('H0000002', '69 West 44th Street', 'New York', 'New York', '90669', 'US', 40.7363, -73.9624),
	('H0000003', '145 銀座通り', '東京', '東京都', '73585', 'JP', 35.7214, 139.6537),
	('H0000001', '288 George Street', 'Sydney', 'New South Wales', '18466', 'AU', -33.8721, 151.1252),
	('H0000004', '26 ulica Długa', 'Kraków', 'Małopolskie', '95848', 'PL', 49.9884, 20.017),
	('H0000006', '220 Avenida São João', 'São Paulo', 'São Paulo', '85323', 'BR', -23.5411, -46.6369),
	('H0000007', '251 Rua do Cais', 'Lisbon', 'Lisboa', NULL, 'PT', 38.6569, -9.1622),
	('H0000008', '238 ulica Długa', 'Kraków', 'Małopolskie', NULL, 'PL', 50.0726, 19.9097),
	('H0000010', '109 King''s Road', 'London', 'England', '39510', 'GB', 51.5936, -0.1814),
	('H0000009', '277 West 44th Street', 'New York', 'New York', NULL, 'US', 40.7732, -74.0399),
	('H0000005', '38 Via del Corso', 'Rome', 'Lazio', '24521', 'IT', 41.9213, 12.5027);
INSERT INTO public.hotel_policies VALUES
	('H0000002', 1, 'cancellation', 'Changing a booking depends on the season except on holidays. An extra bed costs €25 a night except on holidays.'),
	('H0000002', 2, 'check_out', 'An extra bed costs €25 a night up to 48 h before. Check-in needs a deposit on request.'),
	('H0000002', 3, 'cancellation', 'Changing a booking depends on the season on request. Bringing a pet depends on the season at the front desk.'),
	('H0000002', 4, 'deposit', 'An extra bed depends on the season for direct bookings.'),
	('H0000003', 1, 'pets', 'Late check-out must be arranged ahead at the front desk. Bringing a pet costs €25 a night with photo ID. Parking needs a deposit for direct bookings.'),
	('H0000003', 2, 'cancellation', 'Changing a booking must be arranged ahead except on holidays. Bringing a pet depends on the season up to 48 h before.'),
	('H0000001', 1, 'check_out', 'An extra bed depends on the season on request.'),
	('H0000001', 2, 'check_in', 'An extra bed must be arranged ahead at the front desk.'),
	('H0000001', 3, 'children', 'A cot must be arranged ahead for direct bookings. Luggage storage needs a deposit at the front desk. A cot depends on the season except on holidays.'),
	('H0000001', 4, 'children', 'An extra bed is possible from 15:00 except on holidays. Late check-out is free of charge on request.'),
	('H0000004', 1, 'pets', 'Check-in costs €25 a night for direct bookings. Check-in must be arranged ahead for direct bookings.'),
	('H0000004', 2, 'children', 'An extra bed must be arranged ahead for direct bookings. A cot is possible from 15:00 on request. Luggage storage costs €25 a night at the front desk.'),
	('H0000005', 1, NULL, 'A cot needs a deposit on request.'),
	('H0000005', 2, 'deposit', 'Bringing a pet needs a deposit except on holidays. A cot is free of charge on request. An extra bed must be arranged ahead with photo ID.'),
	('H0000006', 1, 'pets', 'Changing a booking needs a deposit except on holidays. Late check-out is free of charge except on holidays. An extra bed costs €25 a night for direct bookings.'),
	('H0000006', 2, 'pets', 'Bringing a pet is free of charge at the front desk. A cot must be arranged ahead except on holidays. Changing a booking needs a deposit at the front desk.'),
	('H0000006', 3, 'deposit', 'Parking depends on the season except on holidays. Luggage storage is free of charge with photo ID. Changing a booking depends on the season at the front desk.'),
	('H0000007', 1, 'check_out', 'Changing a booking is possible from 15:00 up to 48 h before. Changing a booking must be arranged ahead except on holidays. Parking costs €25 a night on request.'),
	('H0000007', 2, NULL, 'Changing a booking depends on the season up to 48 h before. Luggage storage is possible from 15:00 for direct bookings. Luggage storage needs a deposit for direct bookings.'),
	('H0000007', 3, 'children', 'An extra bed needs a deposit up to 48 h before. Late check-out is possible from 15:00 on request. A cot needs a deposit for direct bookings.'),
	('H0000008', 1, 'deposit', 'Luggage storage costs €25 a night for direct bookings. Parking needs a deposit up to 48 h before.'),
	('H0000008', 2, 'check_out', 'Check-in costs €25 a night except on holidays. Late check-out must be arranged ahead for direct bookings. A cot needs a deposit except on holidays.'),
	('H0000008', 3, 'children', 'Luggage storage depends on the season for direct bookings.'),
	('H0000010', 1, 'pets', 'Bringing a pet must be arranged ahead with photo ID.'),
	('H0000010', 2, 'cancellation', 'Luggage storage must be arranged ahead up to 48 h before. A cot is possible from 15:00 for direct bookings. Check-in needs a deposit for direct bookings.'),
	('H0000010', 3, NULL, 'An extra bed depends on the season up to 48 h before. A cot depends on the season for direct bookings. Bringing a pet costs €25 a night for direct bookings.'),
	('H0000010', 4, 'children', 'Check-in costs €25 a night with photo ID. A cot is possible from 15:00 for direct bookings. A cot depends on the season up to 48 h before.'),
	('H0000009', 1, 'check_in', 'Check-in costs €25 a night except on holidays. An extra bed costs €25 a night at the front desk.'),
	('H0000009', 2, 'deposit', 'Parking needs a deposit up to 48 h before. Check-in is possible from 15:00 except on holidays.'),
	('H0000009', 3, 'check_in', 'Late check-out is possible from 15:00 on request. Late check-out is free of charge at the front desk.'),
	('H0000009', 4, NULL, 'A cot is possible from 15:00 with photo ID.');
INSERT INTO public.hotel_ratings VALUES
	('H0000005', 1163, 8.6),
	('H0000006', 293, 7.8),
	('H0000007', 2249, 8.54104),
	('H0000008', 363, 7.4),
	('H0000010', 1228, 8.2),
	('H0000009', 803, 8.068244),
	('H0000001', 1262, 5.8458796),
	('H0000002', 3089, 8.855164),
	('H0000003', 784, 9),
	('H0000004', 1736, 6.4);
INSERT INTO public.hotel_rooms VALUES
	('H0000002', 'r1', 'Penthouse', 'A loft with a walk-in shower has a view of the river. A loft with a 43" television faces the garden. The sleeping area with a 43" television is cleaned every day.', 3, 63.5),
	('H0000002', 'r2', 'Double', 'A loft with a 43" television overlooks the square. A corner room with a king-size bed opens onto a balcony.', 2, 43.4),
	('H0000002', 'r3', 'Double', 'The sleeping area with blackout curtains opens onto a balcony.', 5, 78.4),
	('H0000002', 'r4', 'Junior Suite', 'The lounge with a king-size bed overlooks the square. A 6 m² alcove with a walk-in shower is fully soundproofed. A corner room with blackout curtains is cleaned every day.', 2, 16.7),
	('H0000002', 'r5', 'Studio with Kitchenette', 'A corner room with a desk and armchair is fully soundproofed. A 6 m² alcove with a tea/coffee tray is cleaned every day. The sleeping area with a walk-in shower has a view of the river.', 5, 32.3),
	('H0000002', 'r6', 'Single', 'The lounge with a walk-in shower is cleaned every day. A corner room with a walk-in shower is fully soundproofed.', 3, 22.9),
	('H0000003', 'r1', 'Studio with Kitchenette', 'A corner room with a desk and armchair overlooks the square.', 2, 73.4),
	('H0000003', 'r2', NULL, 'A loft with a 43" television has a view of the river. A 6 m² alcove with a walk-in shower has a view of the river. The sleeping area with a king-size bed is cleaned every day.', 6, 16.6),
	('H0000001', 'r1', NULL, 'The sleeping area with a tea/coffee tray faces the garden. A bright room with a king-size bed has a view of the river. A bright room with a tea/coffee tray has a view of the river.', 1, NULL),
	('H0000001', 'r2', 'Studio with Kitchenette', 'The sleeping area with a tea/coffee tray faces the garden. A bright room with a king-size bed has a view of the river. A bright room with a tea/coffee tray has a view of the river.', 1, 77.1),
	('H0000001', 'r3', 'Studio with Kitchenette', 'A corner room with a 43" television is cleaned every day. A corner room with a tea/coffee tray is fully soundproofed.', 5, NULL),
	('H0000004', 'r1', 'Double', 'The sleeping area with a tea/coffee tray is fully soundproofed. The lounge with a tea/coffee tray is fully soundproofed.', NULL, 39.9),
	('H0000004', 'r2', 'Double', 'A loft with a king-size bed overlooks the square. The sleeping area with a walk-in shower overlooks the square. A corner room with a king-size bed faces the garden.', 6, 44.6),
	('H0000005', 'r1', NULL, 'A 6 m² alcove with a 43" television is cleaned every day.', 2, 67.3),
	('H0000005', 'r2', NULL, 'A bright room with a 43" television opens onto a balcony. A corner room with a desk and armchair faces the garden.', 3, 78.8),
	('H0000006', 'r1', '和室', 'A corner room with a walk-in shower opens onto a balcony. A 6 m² alcove with a desk and armchair has a view of the river.', 2, 46.3),
	('H0000006', 'r2', '和室', 'The lounge with blackout curtains has a view of the river. A loft with a king-size bed faces the garden.', 4, 20.5),
	('H0000007', 'r1', 'Deluxe King', 'A corner room with a walk-in shower has a view of the river. A 6 m² alcove with a king-size bed has a view of the river. The lounge with a desk and armchair faces the garden.', 4, 26.4),
	('H0000007', 'r2', 'Double', 'A loft with a 43" television is cleaned every day.', 3, 19),
	('H0000008', 'r1', 'Studio with Kitchenette', 'A 6 m² alcove with a king-size bed is fully soundproofed.', 5, NULL),
	('H0000008', 'r2', 'Twin', 'A bright room with a desk and armchair opens onto a balcony. A corner room with a king-size bed overlooks the square. A loft with a 43" television faces the garden.', 2, 31.8),
	('H0000010', 'r1', 'Deluxe King', 'A 6 m² alcove with a 43" television has a view of the river. The sleeping area with a king-size bed is fully soundproofed. A 6 m² alcove with a walk-in shower is cleaned every day.', 5, 21.5),
	('H0000010', 'r2', 'Deluxe King', 'A bright room with blackout curtains faces the garden.', 6, 40.9),
	('H0000010', 'r3', 'Single', 'A bright room with blackout curtains opens onto a balcony. A bright room with a tea/coffee tray opens onto a balcony. A bright room with a tea/coffee tray is fully soundproofed.', 3, NULL),
	('H0000010', 'r4', 'Suite Supérieure', 'A 6 m² alcove with a tea/coffee tray faces the garden. A bright room with a 43" television faces the garden. A loft with a desk and armchair opens onto a balcony.', 3, 75.3),
	('H0000010', 'r5', 'Double', 'The lounge with a desk and armchair faces the garden. The sleeping area with a desk and armchair is fully soundproofed. The lounge with a 43" television faces the garden.', 6, 18.1),
	('H0000010', 'r6', 'Studio with Kitchenette', 'A 6 m² alcove with a desk and armchair is fully soundproofed.', 3, 57.5),
	('H0000009', 'r1', 'Double', 'A 6 m² alcove with a tea/coffee tray has a view of the river. A 6 m² alcove with a walk-in shower is fully soundproofed.', 6, NULL),
	('H0000009', 'r2', 'Studio with Kitchenette', 'A loft with a tea/coffee tray is cleaned every day. A loft with a tea/coffee tray overlooks the square. A bright room with a tea/coffee tray opens onto a balcony.', 6, 15.5),
	('H0000009', 'r3', 'Junior Suite', 'The sleeping area with a king-size bed has a view of the river. The sleeping area with a desk and armchair opens onto a balcony. The sleeping area with a desk and armchair is cleaned every day.', 5, 32.3),
	('H0000009', 'r4', 'Studio with Kitchenette', 'The sleeping area with a walk-in shower is cleaned every day. The sleeping area with a 43" television is cleaned every day.', 5, 38.4);
INSERT INTO public.hotel_summaries VALUES
	('H0000002', 'Alpine Lodge', 'New York', 'US', 6, 14, 21, 'https://img.example.com/hotels/H0000002/1024x768/a4ed816359543ac9.jpg', true),
	('H0000005', 'Old Town Hotel & Spa', 'Rome', 'IT', 2, 22, 17, 'https://img.example.com/hotels/H0000005/1024x768/f2296b17ef659858.jpg', true),
	('H0000006', 'Alpine House', 'São Paulo', 'BR', 2, 23, 10, 'https://img.example.com/hotels/H0000006/1024x768/1598837ddd0af5c9.jpg', true),
	('H0000007', 'Sunset Lodge', 'Lisbon', 'PT', 2, 14, 27, 'https://img.example.com/hotels/H0000007/1024x768/a09fa2863e8f48bc.jpg', true),
	('H0000008', 'Lakeview Garden', 'Kraków', 'PL', 2, 13, 19, 'https://img.example.com/hotels/H0000008/1024x768/d00fa3eb597c1376.jpg', true),
	('H0000010', 'Royal Lodge', 'London', 'GB', 6, 17, 25, 'https://img.example.com/hotels/H0000010/1024x768/8a9b177d317fcd03.jpg', true),
	('H0000009', 'Sunset Palace', 'New York', 'US', 4, 8, 18, 'https://img.example.com/hotels/H0000009/1024x768/33a7446de86f2496.jpg', true),
	('H0000001', 'St. Mary''s 酒店', 'Sydney', 'AU', 3, 24, 11, 'https://img.example.com/hotels/H0000001/1024x768/4404dee2df293296.jpg', true),
	('H0000003', 'Château House', '東京', 'JP', 2, 11, 14, 'https://img.example.com/hotels/H0000003/1024x768/7792ea51dd2c130d.jpg', true),
	('H0000004', 'Central Palace', 'Kraków', 'PL', 2, 16, 18, 'https://img.example.com/hotels/H0000004/1024x768/660583d7c20f1d15.jpg', true);
INSERT INTO public.hotels VALUES
	('H0000002', 'Alpine Lodge', 'resort', NULL, 2.5, '+1 500057896', 'desk2@example.com'),
	('H0000003', 'Château House', NULL, 'Étoile Collection', 5, '+81 439163613', NULL),
	('H0000001', 'St. Mary''s 酒店', 'hotel', NULL, 1.5, '+61 320508729', 'desk1@example.com'),
	('H0000004', 'Central Palace', 'hostel', NULL, 1.5, '+48 677993005', 'desk4@example.com'),
	('H0000005', 'Old Town Hotel & Spa', 'hotel', 'Wayfarer Inns', NULL, '+39 616642893', NULL),
	('H0000006', 'Alpine House', 'resort', 'Étoile Collection', 2.5, '+55 732307844', 'desk6@example.com'),
	('H0000007', 'Sunset Lodge', 'resort', 'Wayfarer Inns', 1, '+351 563413655', 'desk7@example.com'),
	('H0000008', 'Lakeview Garden', 'hostel', NULL, NULL, '+48 368636018', 'desk8@example.com'),
	('H0000010', 'Royal Lodge', 'apartment', 'Étoile Collection', NULL, '+44 335510407', 'desk10@example.com'),
	('H0000009', 'Sunset Palace', 'guest_house', 'Northlight Hotels', 3.5, '+1 664927075', 'desk9@example.com');
INSERT INTO public_sync.change_log VALUES
	(1, 'hotels', false, 0, 1, '2026-12-27 12:01:12.662815+00', '{H0000002}'),
	(1, 'hotels', false, 0, 1, '2026-12-27 12:01:12.665211+00', '{H0000003}'),
	(1, 'hotel_locations', false, 0, 1, '2026-12-27 12:01:12.66959+00', '{H0000002}'),
	(1, 'hotel_locations', false, 0, 1, '2026-12-27 12:01:12.671774+00', '{H0000003}'),
	(1, 'hotel_descriptions', false, 0, 2, '2026-12-27 12:01:12.672758+00', '{H0000002}'),
	(1, 'hotel_descriptions', false, 0, 2, '2026-12-27 12:01:12.674451+00', '{H0000003}'),
	(1, 'hotel_policies', false, 0, 4, '2026-12-27 12:01:12.67513+00', '{H0000002}'),
	(1, 'hotel_policies', false, 0, 2, '2026-12-27 12:01:12.676898+00', '{H0000003}'),
	(1, 'hotel_rooms', false, 0, 6, '2026-12-27 12:01:12.677744+00', '{H0000002}'),
	(1, 'hotel_rooms', false, 0, 2, '2026-12-27 12:01:12.680225+00', '{H0000003}'),
	(1, 'hotel_images', false, 0, 14, '2026-12-27 12:01:12.683681+00', '{H0000002}'),
	(1, 'hotel_images', false, 0, 11, '2026-12-27 12:01:12.68431+00', '{H0000003}'),
	(1, 'hotels', false, 0, 1, '2026-12-27 12:01:12.683032+00', '{H0000001}'),
	(1, 'hotel_amenities', false, 0, 14, '2026-12-27 12:01:12.687371+00', '{H0000003}'),
	(1, 'hotel_amenities', false, 0, 21, '2026-12-27 12:01:12.687264+00', '{H0000002}'),
	(1, 'hotel_locations', false, 0, 1, '2026-12-27 12:01:12.688834+00', '{H0000001}'),
	(1, 'hotel_summaries', false, 0, 1, '2026-12-27 12:01:12.690311+00', '{H0000003}'),
	(1, 'hotel_descriptions', false, 0, 1, '2026-12-27 12:01:12.692325+00', '{H0000001}'),
	(1, 'hotel_summaries', false, 0, 1, '2026-12-27 12:01:12.691949+00', '{H0000002}'),
	(1, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:12.695541+00', '{H0000003}'),
	(1, 'hotel_policies', false, 0, 4, '2026-12-27 12:01:12.697819+00', '{H0000001}'),
	(1, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:12.6989+00', '{H0000002}'),
	(1, 'hotel_rooms', false, 0, 3, '2026-12-27 12:01:12.700949+00', '{H0000001}'),
	(1, 'hotel_images', false, 0, 24, '2026-12-27 12:01:12.703283+00', '{H0000001}'),
	(1, 'hotel_amenities', false, 0, 11, '2026-12-27 12:01:12.705505+00', '{H0000001}'),
	(1, 'hotel_summaries', false, 0, 1, '2026-12-27 12:01:12.70809+00', '{H0000001}'),
	(1, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:12.711174+00', '{H0000001}'),
	(1, 'hotels', false, 0, 1, '2026-12-27 12:01:12.716299+00', '{H0000004}'),
	(1, 'hotels', false, 0, 1, '2026-12-27 12:01:12.718998+00', '{H0000005}'),
	(1, 'hotel_locations', false, 0, 1, '2026-12-27 12:01:12.719831+00', '{H0000004}'),
	(1, 'hotel_locations', false, 0, 1, '2026-12-27 12:01:12.721756+00', '{H0000005}'),
	(1, 'hotel_descriptions', false, 0, 2, '2026-12-27 12:01:12.721675+00', '{H0000004}'),
	(1, 'hotel_descriptions', false, 0, 2, '2026-12-27 12:01:12.723676+00', '{H0000005}'),
	(1, 'hotel_policies', false, 0, 2, '2026-12-27 12:01:12.724005+00', '{H0000004}'),
	(1, 'hotel_policies', false, 0, 2, '2026-12-27 12:01:12.724888+00', '{H0000005}'),
	(1, 'hotel_rooms', false, 0, 2, '2026-12-27 12:01:12.726742+00', '{H0000004}'),
	(1, 'hotel_rooms', false, 0, 2, '2026-12-27 12:01:12.726704+00', '{H0000005}'),
	(1, 'hotel_images', false, 0, 22, '2026-12-27 12:01:12.729358+00', '{H0000005}'),
	(1, 'hotel_images', false, 0, 16, '2026-12-27 12:01:12.729732+00', '{H0000004}'),
	(1, 'hotel_amenities', false, 0, 17, '2026-12-27 12:01:12.730797+00', '{H0000005}'),
	(1, 'hotels', false, 0, 1, '2026-12-27 12:01:12.730468+00', '{H0000006}'),
	(1, 'hotel_summaries', false, 0, 1, '2026-12-27 12:01:12.731962+00', '{H0000005}'),
	(1, 'hotel_amenities', false, 0, 18, '2026-12-27 12:01:12.73234+00', '{H0000004}'),
	(1, 'hotel_locations', false, 0, 1, '2026-12-27 12:01:12.732403+00', '{H0000006}'),
	(1, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:12.733454+00', '{H0000005}'),
	(1, 'hotel_descriptions', false, 0, 1, '2026-12-27 12:01:12.73434+00', '{H0000006}'),
	(1, 'hotel_summaries', false, 0, 1, '2026-12-27 12:01:12.734297+00', '{H0000004}'),
	(1, 'hotel_policies', false, 0, 3, '2026-12-27 12:01:12.736931+00', '{H0000006}'),
	(1, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:12.736644+00', '{H0000004}'),
	(1, 'hotel_rooms', false, 0, 2, '2026-12-27 12:01:12.738689+00', '{H0000006}'),
	(1, 'hotels', false, 0, 1, '2026-12-27 12:01:12.740082+00', '{H0000007}'),
	(1, 'hotel_images', false, 0, 23, '2026-12-27 12:01:12.740857+00', '{H0000006}'),
	(1, 'hotel_locations', false, 0, 1, '2026-12-27 12:01:12.740995+00', '{H0000007}'),
	(1, 'hotel_amenities', false, 0, 10, '2026-12-27 12:01:12.743686+00', '{H0000006}'),
	(1, 'hotel_descriptions', false, 0, 3, '2026-12-27 12:01:12.74382+00', '{H0000007}'),
	(1, 'hotel_policies', false, 0, 3, '2026-12-27 12:01:12.745433+00', '{H0000007}'),
	(1, 'hotel_summaries', false, 0, 1, '2026-12-27 12:01:12.745657+00', '{H0000006}'),
	(1, 'hotel_rooms', false, 0, 2, '2026-12-27 12:01:12.746895+00', '{H0000007}'),
	(1, 'hotels', false, 0, 1, '2026-12-27 12:01:12.74713+00', '{H0000008}'),
	(1, 'hotel_images', false, 0, 14, '2026-12-27 12:01:12.748429+00', '{H0000007}'),
	(1, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:12.748292+00', '{H0000006}'),
	(1, 'hotel_amenities', false, 0, 27, '2026-12-27 12:01:12.749457+00', '{H0000007}'),
	(1, 'hotel_locations', false, 0, 1, '2026-12-27 12:01:12.749131+00', '{H0000008}'),
	(1, 'hotel_summaries', false, 0, 1, '2026-12-27 12:01:12.751224+00', '{H0000007}'),
	(1, 'hotel_descriptions', false, 0, 1, '2026-12-27 12:01:12.751103+00', '{H0000008}'),
	(1, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:12.752701+00', '{H0000007}'),
	(1, 'hotel_policies', false, 0, 3, '2026-12-27 12:01:12.75326+00', '{H0000008}'),
	(1, 'hotel_rooms', false, 0, 2, '2026-12-27 12:01:12.755902+00', '{H0000008}'),
	(1, 'hotel_images', false, 0, 13, '2026-12-27 12:01:12.758071+00', '{H0000008}'),
	(1, 'hotel_amenities', false, 0, 19, '2026-12-27 12:01:12.760839+00', '{H0000008}'),
	(1, 'hotel_summaries', false, 0, 1, '2026-12-27 12:01:12.763498+00', '{H0000008}'),
	(1, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:12.765889+00', '{H0000008}'),
	(1, 'hotels', false, 0, 1, '2026-12-27 12:01:12.760122+00', '{H0000010}'),
	(1, 'hotel_locations', false, 0, 1, '2026-12-27 12:01:12.761332+00', '{H0000010}'),
	(1, 'hotel_descriptions', false, 0, 2, '2026-12-27 12:01:12.762823+00', '{H0000010}'),
	(1, 'hotel_policies', false, 0, 4, '2026-12-27 12:01:12.763973+00', '{H0000010}'),
	(1, 'hotel_rooms', false, 0, 6, '2026-12-27 12:01:12.765317+00', '{H0000010}'),
	(1, 'hotel_images', false, 0, 17, '2026-12-27 12:01:12.766463+00', '{H0000010}'),
	(1, 'hotel_amenities', false, 0, 25, '2026-12-27 12:01:12.767835+00', '{H0000010}'),
	(1, 'hotel_summaries', false, 0, 1, '2026-12-27 12:01:12.76943+00', '{H0000010}'),
	(1, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:12.770405+00', '{H0000010}'),
	(1, 'hotels', false, 0, 1, '2026-12-27 12:01:12.761103+00', '{H0000009}'),
	(1, 'hotel_locations', false, 0, 1, '2026-12-27 12:01:12.763431+00', '{H0000009}'),
	(1, 'hotel_descriptions', false, 0, 3, '2026-12-27 12:01:12.765373+00', '{H0000009}'),
	(1, 'hotel_policies', false, 0, 4, '2026-12-27 12:01:12.767322+00', '{H0000009}'),
	(1, 'hotel_rooms', false, 0, 4, '2026-12-27 12:01:12.768775+00', '{H0000009}'),
	(1, 'hotel_images', false, 0, 8, '2026-12-27 12:01:12.771349+00', '{H0000009}'),
	(1, 'hotel_amenities', false, 0, 18, '2026-12-27 12:01:12.774138+00', '{H0000009}'),
	(1, 'hotel_summaries', false, 0, 1, '2026-12-27 12:01:12.776058+00', '{H0000009}'),
	(1, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:12.777219+00', '{H0000009}'),
	(2, 'hotel_locations', false, 1, 1, '2026-12-27 12:01:13.206783+00', '{H0000005}'),
	(2, 'hotel_amenities', false, 18, 18, '2026-12-27 12:01:13.412822+00', '{H0000009}'),
	(2, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:13.414635+00', '{H0000009}'),
	(3, 'hotel_images', false, 24, 24, '2026-12-27 12:01:13.61693+00', '{H0000001}'),
	(3, 'hotel_summaries', false, 0, 1, '2026-12-27 12:01:13.624641+00', '{H0000001}'),
	(3, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:13.628441+00', '{H0000001}'),
	(3, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:13.633616+00', '{H0000002}'),
	(6, 'hotel_images', false, 11, 11, '2026-12-27 12:01:17.265949+00', '{H0000003}'),
	(6, 'hotel_amenities', false, 14, 14, '2026-12-27 12:01:17.274503+00', '{H0000003}'),
	(6, 'hotel_summaries', false, 0, 1, '2026-12-27 12:01:17.27657+00', '{H0000003}'),
	(6, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:17.277901+00', '{H0000003}'),
	(7, 'hotel_images', false, 16, 16, '2026-12-27 12:01:18.44988+00', '{H0000004}'),
	(7, 'hotel_summaries', false, 0, 1, '2026-12-27 12:01:18.452024+00', '{H0000004}'),
	(7, 'hotel_ratings', false, 0, 1, '2026-12-27 12:01:18.453429+00', '{H0000004}');
INSERT INTO public_sync.chunks VALUES
	(2, 1, 0, true, 'uxu', '{H0000001,H0000002,H0000003}'),
	(2, 2, 0, true, 'xw', '{H0000004,H0000005}'),
	(2, 3, 0, true, 'xux', '{H0000006,H0000007,H0000008}'),
	(2, 4, 0, true, 'wu', '{H0000009,H0000010}'),
	(3, 2, 0, true, '..', '{H0000004,H0000005}'),
	(3, 3, 0, true, '...', '{H0000006,H0000007,H0000008}'),
	(3, 4, 0, true, '..', '{H0000009,H0000010}'),
	(3, 1, 0, true, 'ww.', '{H0000001,H0000002,H0000003}'),
	(4, 2, 0, true, '..', '{H0000004,H0000005}'),
	(4, 3, 0, true, '...', '{H0000006,H0000007,H0000008}'),
	(4, 4, 0, true, '..', '{H0000009,H0000010}'),
	(4, 1, 0, true, 'uu.', '{H0000001,H0000002,H0000003}'),
	(5, 2, 0, true, '..', '{H0000004,H0000005}'),
	(5, 3, 0, true, '...', '{H0000006,H0000007,H0000008}'),
	(5, 4, 0, true, '..', '{H0000009,H0000010}'),
	(5, 1, 0, true, 'uu.', '{H0000001,H0000002,H0000003}'),
	(6, 2, 0, true, '.', '{H0000007}'),
	(6, 3, 0, true, '.', '{H0000009}'),
	(6, 1, 0, true, 'w', '{H0000003}'),
	(7, 2, 0, true, '.', '{H0000006}'),
	(7, 1, 0, true, 'w', '{H0000004}'),
	(8, 2, 0, true, '.', '{H0000009}'),
	(8, 1, 0, true, 'u', '{H0000001}');
INSERT INTO public_sync.compensation OVERRIDING SYSTEM VALUE VALUES
	(3, 'H0000006', 'fetch', '', 'hotel call: HTTP 500', 'hotel call: HTTP 500: {"error":"the hotel''s record cannot be read"}', 4, 0, NULL, false, 2, '2026-12-27 12:01:13.305194+00', '2026-12-27 12:01:13.305194+00', NULL, false),
	(4, 'H0000008', 'fetch', '', 'hotel call: HTTP 500', 'hotel call: HTTP 500: {"error":"the hotel''s record cannot be read"}', 4, 0, NULL, false, 2, '2026-12-27 12:01:13.408353+00', '2026-12-27 12:01:13.408353+00', NULL, false),
	(1, 'H0000002', 'fetch', '', 'hotel call: HTTP 500', 'hotel call: HTTP 500: {"error":"the hotel''s record cannot be read"}', 4, 0, NULL, false, 2, '2026-12-27 12:01:13.088219+00', '2026-12-27 12:01:13.088219+00', '2026-12-27 12:01:13.636808+00', false),
	(2, 'H0000004', 'fetch', '', 'hotel call: HTTP 500', 'hotel call: HTTP 500: {"error":"the hotel''s record cannot be read"}', 4, 0, NULL, false, 2, '2026-12-27 12:01:13.198906+00', '2026-12-27 12:01:13.198906+00', '2026-12-27 12:01:18.456237+00', false);
INSERT INTO public_sync.migrations VALUES
	(1, 0, true, '2026-12-27 12:01:12.444666'),
	(2, 1, true, '2026-12-27 12:01:12.450283'),
	(3, 2, true, '2026-12-27 12:01:12.465529');
INSERT INTO public_sync.river_job VALUES
	(9, 'completed', 1, 1, '2026-12-27 12:01:12.943276+00', '2026-12-27 12:01:12.932876+00', '2026-12-27 12:01:12.946244+00', '2026-12-27 12:01:12.932876+00', 1, '{"number": 0, "run_id": 2}', '{"hotelsync IGBK5IV5K7KVZM4RKF6LO3OLFS"}', NULL, 'hotelsync_task', '{}', 'run_2', '{}', NULL, NULL),
	(10, 'completed', 1, 1, '2026-12-27 12:01:12.984555+00', '2026-12-27 12:01:12.979492+00', '2026-12-27 12:01:12.986643+00', '2026-12-27 12:01:12.979492+00', 1, '{"number": 1, "run_id": 2}', '{"hotelsync IGBK5IV5K7KVZM4RKF6LO3OLFS"}', NULL, 'hotelsync_task', '{}', 'run_2', '{}', NULL, NULL),
	(11, 'completed', 1, 1, '2026-12-27 12:01:12.986817+00', '2026-12-27 12:01:12.979492+00', '2026-12-27 12:01:13.088583+00', '2026-12-27 12:01:12.979492+00', 1, '{"number": 2, "run_id": 2}', '{"hotelsync IGBK5IV5K7KVZM4RKF6LO3OLFS"}', NULL, 'hotelsync_task', '{}', 'run_2', '{}', NULL, NULL),
	(12, 'completed', 1, 1, '2026-12-27 12:01:13.088716+00', '2026-12-27 12:01:12.979492+00', '2026-12-27 12:01:13.199251+00', '2026-12-27 12:01:12.979492+00', 1, '{"number": 3, "run_id": 2}', '{"hotelsync IGBK5IV5K7KVZM4RKF6LO3OLFS"}', NULL, 'hotelsync_task', '{}', 'run_2', '{}', NULL, NULL),
	(16, 'available', 0, 1, NULL, '2026-12-27 12:01:13.425878+00', NULL, '2026-12-27 12:01:13.425878+00', 1, '{}', NULL, NULL, 'hotelsync_wake', '{}', 'run_2', '{}', NULL, NULL),
	(13, 'completed', 1, 1, '2026-12-27 12:01:13.199425+00', '2026-12-27 12:01:12.979492+00', '2026-12-27 12:01:13.306551+00', '2026-12-27 12:01:12.979492+00', 1, '{"number": 4, "run_id": 2}', '{"hotelsync IGBK5IV5K7KVZM4RKF6LO3OLFS"}', NULL, 'hotelsync_task', '{}', 'run_2', '{}', NULL, NULL),
	(14, 'completed', 1, 1, '2026-12-27 12:01:13.307816+00', '2026-12-27 12:01:12.982431+00', '2026-12-27 12:01:13.308965+00', '2026-12-27 12:01:12.982431+00', 1, '{}', '{"hotelsync IGBK5IV5K7KVZM4RKF6LO3OLFS"}', NULL, 'hotelsync_wake', '{}', 'run_2', '{}', NULL, NULL),
	(15, 'completed', 1, 1, '2026-12-27 12:01:13.427877+00', '2026-12-27 12:01:13.421469+00', '2026-12-27 12:01:13.449704+00', '2026-12-27 12:01:13.421469+00', 1, '{"number": -1, "run_id": 2}', '{"hotelsync IGBK5IV5K7KVZM4RKF6LO3OLFS"}', NULL, 'hotelsync_task', '{}', 'run_2', '{}', NULL, NULL),
	(21, 'available', 0, 1, NULL, '2026-12-27 12:01:13.596833+00', NULL, '2026-12-27 12:01:13.596833+00', 1, '{"number": 4, "run_id": 3}', NULL, NULL, 'hotelsync_task', '{}', 'run_3', '{}', NULL, NULL),
	(22, 'available', 0, 1, NULL, '2026-12-27 12:01:13.60021+00', NULL, '2026-12-27 12:01:13.60021+00', 1, '{}', NULL, NULL, 'hotelsync_wake', '{}', 'run_3', '{}', NULL, NULL),
	(17, 'completed', 1, 1, '2026-12-27 12:01:13.56644+00', '2026-12-27 12:01:13.558077+00', '2026-12-27 12:01:13.569096+00', '2026-12-27 12:01:13.558077+00', 1, '{"number": 0, "run_id": 3}', '{"hotelsync WKABDR7LCZKGFFVDU27NZSO266"}', NULL, 'hotelsync_task', '{}', 'run_3', '{}', NULL, NULL),
	(18, 'completed', 1, 1, '2026-12-27 12:01:13.602486+00', '2026-12-27 12:01:13.596833+00', '2026-12-27 12:01:13.604927+00', '2026-12-27 12:01:13.596833+00', 1, '{"number": 1, "run_id": 3}', '{"hotelsync WKABDR7LCZKGFFVDU27NZSO266"}', NULL, 'hotelsync_task', '{}', 'run_3', '{}', NULL, NULL),
	(19, 'completed', 1, 1, '2026-12-27 12:01:13.605379+00', '2026-12-27 12:01:13.596833+00', '2026-12-27 12:01:13.612694+00', '2026-12-27 12:01:13.596833+00', 1, '{"number": 2, "run_id": 3}', '{"hotelsync WKABDR7LCZKGFFVDU27NZSO266"}', NULL, 'hotelsync_task', '{}', 'run_3', '{}', NULL, NULL),
	(20, 'completed', 1, 1, '2026-12-27 12:01:13.617286+00', '2026-12-27 12:01:13.596833+00', '2026-12-27 12:01:14.646311+00', '2026-12-27 12:01:13.596833+00', 1, '{"number": 3, "run_id": 3}', '{"hotelsync WKABDR7LCZKGFFVDU27NZSO266"}', NULL, 'hotelsync_task', '{}', 'run_3', '{}', NULL, NULL),
	(27, 'available', 0, 1, NULL, '2026-12-27 12:01:14.791283+00', NULL, '2026-12-27 12:01:14.791283+00', 1, '{"number": 4, "run_id": 4}', NULL, NULL, 'hotelsync_task', '{}', 'run_4', '{}', NULL, NULL),
	(28, 'available', 0, 1, NULL, '2026-12-27 12:01:14.794825+00', NULL, '2026-12-27 12:01:14.794825+00', 1, '{}', NULL, NULL, 'hotelsync_wake', '{}', 'run_4', '{}', NULL, NULL),
	(23, 'completed', 1, 1, '2026-12-27 12:01:14.756221+00', '2026-12-27 12:01:14.751141+00', '2026-12-27 12:01:14.758997+00', '2026-12-27 12:01:14.751141+00', 1, '{"number": 0, "run_id": 4}', '{"hotelsync NKHVNQKIHONJ6RYX75ZGSAQBKO"}', NULL, 'hotelsync_task', '{}', 'run_4', '{}', NULL, NULL),
	(24, 'completed', 1, 1, '2026-12-27 12:01:14.797364+00', '2026-12-27 12:01:14.791283+00', '2026-12-27 12:01:14.799353+00', '2026-12-27 12:01:14.791283+00', 1, '{"number": 1, "run_id": 4}', '{"hotelsync NKHVNQKIHONJ6RYX75ZGSAQBKO"}', NULL, 'hotelsync_task', '{}', 'run_4', '{}', NULL, NULL),
	(25, 'completed', 1, 1, '2026-12-27 12:01:14.799509+00', '2026-12-27 12:01:14.791283+00', '2026-12-27 12:01:14.805504+00', '2026-12-27 12:01:14.791283+00', 1, '{"number": 2, "run_id": 4}', '{"hotelsync NKHVNQKIHONJ6RYX75ZGSAQBKO"}', NULL, 'hotelsync_task', '{}', 'run_4', '{}', NULL, NULL),
	(26, 'completed', 1, 1, '2026-12-27 12:01:14.805645+00', '2026-12-27 12:01:14.791283+00', '2026-12-27 12:01:15.841041+00', '2026-12-27 12:01:14.791283+00', 1, '{"number": 3, "run_id": 4}', '{"hotelsync NKHVNQKIHONJ6RYX75ZGSAQBKO"}', NULL, 'hotelsync_task', '{}', 'run_4', '{}', NULL, NULL),
	(29, 'completed', 1, 1, '2026-12-27 12:01:15.974719+00', '2026-12-27 12:01:15.965161+00', '2026-12-27 12:01:15.978258+00', '2026-12-27 12:01:15.965161+00', 1, '{"number": 0, "run_id": 5}', '{"hotelsync 72DPO4CIQ2TIGMBD6G3WF3W332"}', NULL, 'hotelsync_task', '{}', 'run_5', '{}', NULL, NULL),
	(33, 'available', 0, 1, NULL, '2026-12-27 12:01:16.033324+00', NULL, '2026-12-27 12:01:16.033324+00', 1, '{"number": 4, "run_id": 5}', NULL, NULL, 'hotelsync_task', '{}', 'run_5', '{}', NULL, NULL),
	(34, 'available', 0, 1, NULL, '2026-12-27 12:01:16.038743+00', NULL, '2026-12-27 12:01:16.038743+00', 1, '{}', NULL, NULL, 'hotelsync_wake', '{}', 'run_5', '{}', NULL, NULL),
	(30, 'completed', 1, 1, '2026-12-27 12:01:16.042039+00', '2026-12-27 12:01:16.033324+00', '2026-12-27 12:01:16.044953+00', '2026-12-27 12:01:16.033324+00', 1, '{"number": 1, "run_id": 5}', '{"hotelsync 72DPO4CIQ2TIGMBD6G3WF3W332"}', NULL, 'hotelsync_task', '{}', 'run_5', '{}', NULL, NULL),
	(31, 'completed', 1, 1, '2026-12-27 12:01:16.045347+00', '2026-12-27 12:01:16.033324+00', '2026-12-27 12:01:16.054037+00', '2026-12-27 12:01:16.033324+00', 1, '{"number": 2, "run_id": 5}', '{"hotelsync 72DPO4CIQ2TIGMBD6G3WF3W332"}', NULL, 'hotelsync_task', '{}', 'run_5', '{}', NULL, NULL),
	(32, 'completed', 1, 1, '2026-12-27 12:01:16.069949+00', '2026-12-27 12:01:16.033324+00', '2026-12-27 12:01:17.084091+00', '2026-12-27 12:01:16.033324+00', 1, '{"number": 3, "run_id": 5}', '{"hotelsync 72DPO4CIQ2TIGMBD6G3WF3W332"}', NULL, 'hotelsync_task', '{}', 'run_5', '{}', NULL, NULL),
	(35, 'completed', 1, 1, '2026-12-27 12:01:17.203785+00', '2026-12-27 12:01:17.19571+00', '2026-12-27 12:01:17.206633+00', '2026-12-27 12:01:17.19571+00', 1, '{"number": 0, "run_id": 6}', '{"hotelsync KKNPNF25CO3HM6KPG5SC6PUL3P"}', NULL, 'hotelsync_task', '{}', 'run_6', '{}', NULL, NULL),
	(36, 'completed', 1, 1, '2026-12-27 12:01:17.240473+00', '2026-12-27 12:01:17.232862+00', '2026-12-27 12:01:17.242855+00', '2026-12-27 12:01:17.232862+00', 1, '{"number": 1, "run_id": 6}', '{"hotelsync KKNPNF25CO3HM6KPG5SC6PUL3P"}', NULL, 'hotelsync_task', '{}', 'run_6', '{}', NULL, NULL),
	(37, 'completed', 1, 1, '2026-12-27 12:01:17.24403+00', '2026-12-27 12:01:17.232862+00', '2026-12-27 12:01:17.248321+00', '2026-12-27 12:01:17.232862+00', 1, '{"number": 2, "run_id": 6}', '{"hotelsync KKNPNF25CO3HM6KPG5SC6PUL3P"}', NULL, 'hotelsync_task', '{}', 'run_6', '{}', NULL, NULL),
	(38, 'completed', 1, 1, '2026-12-27 12:01:17.248652+00', '2026-12-27 12:01:17.232862+00', '2026-12-27 12:01:17.254344+00', '2026-12-27 12:01:17.232862+00', 1, '{"number": 3, "run_id": 6}', '{"hotelsync KKNPNF25CO3HM6KPG5SC6PUL3P"}', NULL, 'hotelsync_task', '{}', 'run_6', '{}', NULL, NULL),
	(39, 'completed', 1, 1, '2026-12-27 12:01:17.270401+00', '2026-12-27 12:01:17.237564+00', '2026-12-27 12:01:17.273527+00', '2026-12-27 12:01:17.237564+00', 1, '{}', '{"hotelsync KKNPNF25CO3HM6KPG5SC6PUL3P"}', NULL, 'hotelsync_wake', '{}', 'run_6', '{}', NULL, NULL),
	(40, 'completed', 1, 1, '2026-12-27 12:01:18.400332+00', '2026-12-27 12:01:18.392942+00', '2026-12-27 12:01:18.403179+00', '2026-12-27 12:01:18.392942+00', 1, '{"number": 0, "run_id": 7}', '{"hotelsync WDQK2FSAVWX472GZ32SBQE62U5"}', NULL, 'hotelsync_task', '{}', 'run_7', '{}', NULL, NULL),
	(43, 'completed', 1, 1, '2026-12-27 12:01:18.440832+00', '2026-12-27 12:01:18.42772+00', '2026-12-27 12:01:18.444715+00', '2026-12-27 12:01:18.42772+00', 1, '{}', '{"hotelsync WDQK2FSAVWX472GZ32SBQE62U5"}', NULL, 'hotelsync_wake', '{}', 'run_7', '{}', NULL, NULL),
	(41, 'completed', 1, 1, '2026-12-27 12:01:18.429635+00', '2026-12-27 12:01:18.425188+00', '2026-12-27 12:01:18.43189+00', '2026-12-27 12:01:18.425188+00', 1, '{"number": 1, "run_id": 7}', '{"hotelsync WDQK2FSAVWX472GZ32SBQE62U5"}', NULL, 'hotelsync_task', '{}', 'run_7', '{}', NULL, NULL),
	(42, 'completed', 1, 1, '2026-12-27 12:01:18.432276+00', '2026-12-27 12:01:18.425188+00', '2026-12-27 12:01:18.437181+00', '2026-12-27 12:01:18.425188+00', 1, '{"number": 2, "run_id": 7}', '{"hotelsync WDQK2FSAVWX472GZ32SBQE62U5"}', NULL, 'hotelsync_task', '{}', 'run_7', '{}', NULL, NULL),
	(44, 'completed', 1, 1, '2026-12-27 12:01:19.608126+00', '2026-12-27 12:01:19.598122+00', '2026-12-27 12:01:19.611548+00', '2026-12-27 12:01:19.598122+00', 1, '{"number": 0, "run_id": 8}', '{"hotelsync KF4QXINXN7VUQICLG33M2A7LA3"}', NULL, 'hotelsync_task', '{}', 'run_8', '{}', NULL, NULL),
	(45, 'completed', 1, 1, '2026-12-27 12:01:19.64294+00', '2026-12-27 12:01:19.634291+00', '2026-12-27 12:01:19.645384+00', '2026-12-27 12:01:19.634291+00', 1, '{"number": 1, "run_id": 8}', '{"hotelsync KF4QXINXN7VUQICLG33M2A7LA3"}', NULL, 'hotelsync_task', '{}', 'run_8', '{}', NULL, NULL),
	(46, 'completed', 1, 1, '2026-12-27 12:01:19.646361+00', '2026-12-27 12:01:19.634291+00', '2026-12-27 12:01:19.649198+00', '2026-12-27 12:01:19.634291+00', 1, '{"number": 2, "run_id": 8}', '{"hotelsync KF4QXINXN7VUQICLG33M2A7LA3"}', NULL, 'hotelsync_task', '{}', 'run_8', '{}', NULL, NULL),
	(47, 'completed', 1, 1, '2026-12-27 12:01:19.649376+00', '2026-12-27 12:01:19.639797+00', '2026-12-27 12:01:19.651453+00', '2026-12-27 12:01:19.639797+00', 1, '{}', '{"hotelsync KF4QXINXN7VUQICLG33M2A7LA3"}', NULL, 'hotelsync_wake', '{}', 'run_8', '{}', NULL, NULL);
INSERT INTO public_sync.river_migration VALUES
	('main', 1, '2026-12-27 12:01:12.496281+00'),
	('main', 2, '2026-12-27 12:01:12.499649+00'),
	('main', 3, '2026-12-27 12:01:12.513232+00'),
	('main', 4, '2026-12-27 12:01:12.51547+00'),
	('main', 5, '2026-12-27 12:01:12.521639+00'),
	('main', 6, '2026-12-27 12:01:12.533712+00'),
	('main', 7, '2026-12-27 12:01:12.537387+00'),
	('main', 8, '2026-12-27 12:01:12.54533+00');
INSERT INTO public_sync.river_queue VALUES
	('run_2', '2026-12-27 12:01:12.941437+00', '{}', NULL, '2026-12-27 12:01:12.941437+00'),
	('run_3', '2026-12-27 12:01:13.564368+00', '{}', NULL, '2026-12-27 12:01:13.564368+00'),
	('run_4', '2026-12-27 12:01:14.754966+00', '{}', NULL, '2026-12-27 12:01:14.754966+00'),
	('run_5', '2026-12-27 12:01:15.972417+00', '{}', NULL, '2026-12-27 12:01:15.972417+00'),
	('run_6', '2026-12-27 12:01:17.201918+00', '{}', NULL, '2026-12-27 12:01:17.201918+00'),
	('run_7', '2026-12-27 12:01:18.398466+00', '{}', NULL, '2026-12-27 12:01:18.398466+00'),
	('run_8', '2026-12-27 12:01:19.605827+00', '{}', NULL, '2026-12-27 12:01:19.605827+00');
INSERT INTO public_sync.runs OVERRIDING SYSTEM VALUE VALUES
	(4, 'targeted', 'ed918494fed0b940513a9cc24dc9938c', '2026-12-24 12:01:14.681034+00', 0, false, true, 'reference@fd72981c0a448350', '127.0.0.1:32913', 'table', '{"retention": 2592000000000000, "partitions": 4, "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'paused', 'the supplier refused the API key (hotel call: HTTP 401: {"error":"bad API [redacted]"}). Check HOTELSYNC_API_KEY, then run the same command again (seen by host:25369)', '2026-12-27 12:01:14.726481+00', '2026-12-27 12:01:15.833147+00', NULL, 10, true, 0, NULL, false, false, NULL, 15, 0, 1.033912801, 0),
	(1, 'sync', '41799fa6858ef406bab14ce4ce244050', NULL, 0, false, true, 'reference@fd72981c0a448350', '127.0.0.1:32913', 'table', '{"retention": 2592000000000000, "partitions": 4, "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'succeeded', '', '2026-12-27 12:01:12.5504+00', '2026-12-27 12:01:12.806166+00', NULL, 10, false, 0, 0, false, false, '{"hotels": {"deleted": 0, "written": 10}, "hotel_rooms": {"deleted": 0, "written": 31}, "hotel_images": {"deleted": 0, "written": 162}, "hotel_ratings": {"deleted": 0, "written": 10}, "hotel_policies": {"deleted": 0, "written": 31}, "hotel_amenities": {"deleted": 0, "written": 180}, "hotel_locations": {"deleted": 0, "written": 10}, "hotel_summaries": {"deleted": 0, "written": 10}, "hotel_descriptions": {"deleted": 0, "written": 19}}', 21, 0, 0, 0.185177264),
	(3, 'sync', '41799fa6858ef406bab14ce4ce244050', NULL, 0, false, true, 'reference@fd72981c0a448350', '127.0.0.1:32913', 'table', '{"retention": 2592000000000000, "partitions": 4, "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'paused', 'the supplier refused the API key (hotel call: HTTP 401: {"error":"bad API [redacted]"}). Check HOTELSYNC_API_KEY, then run the same command again (seen by host:25355)', '2026-12-27 12:01:13.53004+00', '2026-12-27 12:01:14.639581+00', NULL, 10, true, 0, 10, false, false, NULL, 15, 0, 1.0336013450000001, 0),
	(2, 'sync', '41799fa6858ef406bab14ce4ce244050', NULL, 0, false, true, 'reference@fd72981c0a448350', '127.0.0.1:32913', 'table', '{"retention": 2592000000000000, "partitions": 4, "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'partial', '', '2026-12-27 12:01:12.90185+00', '2026-12-27 12:01:13.442951+00', NULL, 10, false, 0, 10, false, false, '{"hotel_ratings": {"deleted": 0, "written": 1}, "hotel_amenities": {"deleted": 18, "written": 18}, "hotel_locations": {"deleted": 1, "written": 1}}', 37, 0, 0.48582886799999997, 0),
	(7, 'replay', 'be5767422dac18b97bcb70b90d54dfd2', NULL, 0, false, false, 'reference@fd72981c0a448350', '127.0.0.1:32913', 'table', '{"retention": 2592000000000000, "partitions": 4, "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'paused', 'the supplier refused the API key (hotel call: HTTP 401: {"error":"bad API [redacted]"}). Check HOTELSYNC_API_KEY, then run the same command again (seen by host:25410)', '2026-12-27 12:01:18.36068+00', '2026-12-27 12:01:19.468259+00', NULL, 2, true, 0, NULL, false, false, NULL, 9, 0, 1.060629037, 0),
	(5, 'targeted', 'e21286afe593eed49c23f899cc885220', '2020-01-31 00:00:00+00', 0, false, true, 'reference@fd72981c0a448350', '127.0.0.1:32913', 'table', '{"retention": 2592000000000000, "partitions": 4, "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'paused', 'the supplier refused the API key (hotel call: HTTP 401: {"error":"bad API [redacted]"}). Check HOTELSYNC_API_KEY, then run the same command again (seen by host:25383)', '2026-12-27 12:01:15.93355+00', '2026-12-27 12:01:17.078141+00', NULL, 10, true, 0, NULL, false, false, NULL, 15, 0, 1.049708666, 0),
	(6, 'targeted', '4769baf47351e55cb893cf15b5f77573', NULL, 0, false, false, 'reference@fd72981c0a448350', '127.0.0.1:32913', 'table', '{"retention": 2592000000000000, "partitions": 4, "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'paused', 'the supplier refused the API key (hotel call: HTTP 401: {"error":"bad API [redacted]"}). Check HOTELSYNC_API_KEY, then run the same command again (seen by host:25397)', '2026-12-27 12:01:17.164564+00', '2026-12-27 12:01:18.277341+00', NULL, 3, true, 0, NULL, false, false, NULL, 8, 0, 1.0093025660000001, 0.058410645),
	(8, 'verify', 'cda164809cf35eb4f366731d25395c38', NULL, 0, false, false, 'reference@fd72981c0a448350', '127.0.0.1:32913', 'table', '{"retention": 2592000000000000, "partitions": 4, "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'paused', 'the supplier refused the API key (hotel call: HTTP 401: {"error":"bad API [redacted]"}). Check HOTELSYNC_API_KEY, then run the same command again (seen by host:25422)', '2026-12-27 12:01:19.561294+00', '2026-12-27 12:01:20.678943+00', NULL, 2, true, 0, NULL, false, false, NULL, 8, 0, 1.009808038, 0.061040808);
INSERT INTO public_sync.state VALUES
	(true, 'reference', NULL, 0);
INSERT INTO public_sync.tasks VALUES
	(2, 2, 'done', 11, 'hotelsync IGBK5IV5K7KVZM4RKF6LO3OLFS', 0, '2026-12-27 12:01:12.963105+00', '', 2, 2, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0),
	(1, 0, 'done', 1, 'hotelsync WLUW22V4JGUJQD66HST7HLEHEL', 0, '2026-12-27 12:01:12.5504+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(5, 1, 'pending', NULL, NULL, 0, '2026-12-27 12:01:16.003313+00', '', 3, 2, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0),
	(2, 3, 'done', 12, 'hotelsync IGBK5IV5K7KVZM4RKF6LO3OLFS', 0, '2026-12-27 12:01:12.963105+00', '', 3, 3, 0, 1, 2, 0, 0, 0, 0, 0, 0, 0),
	(4, 4, 'pending', 27, NULL, 0, '2026-12-27 12:01:14.777325+00', '', 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(2, 4, 'done', 13, 'hotelsync IGBK5IV5K7KVZM4RKF6LO3OLFS', 0, '2026-12-27 12:01:12.963105+00', '', 2, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0),
	(5, 3, 'pending', NULL, NULL, 0, '2026-12-27 12:01:16.003313+00', '', 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(2, -1, 'done', 15, 'hotelsync IGBK5IV5K7KVZM4RKF6LO3OLFS', 0, '2026-12-27 12:01:13.420092+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(5, 2, 'pending', NULL, NULL, 0, '2026-12-27 12:01:16.003313+00', '', 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(1, 1, 'done', 2, 'hotelsync WLUW22V4JGUJQD66HST7HLEHEL', 0, '2026-12-27 12:01:12.612868+00', '', 3, 3, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(1, 2, 'done', 3, 'hotelsync WLUW22V4JGUJQD66HST7HLEHEL', 0, '2026-12-27 12:01:12.612868+00', '', 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(3, 0, 'done', 17, 'hotelsync WKABDR7LCZKGFFVDU27NZSO266', 0, '2026-12-27 12:01:13.53004+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(1, 3, 'done', 4, 'hotelsync WLUW22V4JGUJQD66HST7HLEHEL', 0, '2026-12-27 12:01:12.612868+00', '', 3, 3, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(1, 4, 'done', 5, 'hotelsync WLUW22V4JGUJQD66HST7HLEHEL', 0, '2026-12-27 12:01:12.612868+00', '', 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(1, -1, 'done', 7, 'hotelsync WLUW22V4JGUJQD66HST7HLEHEL', 0, '2026-12-27 12:01:12.784024+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(2, 0, 'done', 9, 'hotelsync IGBK5IV5K7KVZM4RKF6LO3OLFS', 0, '2026-12-27 12:01:12.90185+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(7, 0, 'done', 40, 'hotelsync WDQK2FSAVWX472GZ32SBQE62U5', 0, '2026-12-27 12:01:18.36068+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(4, 2, 'pending', NULL, NULL, 0, '2026-12-27 12:01:14.777325+00', '', 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(3, 4, 'pending', 21, NULL, 0, '2026-12-27 12:01:13.579677+00', '', 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(4, 3, 'pending', NULL, NULL, 0, '2026-12-27 12:01:14.777325+00', '', 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(4, 1, 'pending', NULL, NULL, 0, '2026-12-27 12:01:14.777325+00', '', 3, 2, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0),
	(6, 0, 'done', 35, 'hotelsync KKNPNF25CO3HM6KPG5SC6PUL3P', 0, '2026-12-27 12:01:17.164564+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(5, 0, 'done', 29, 'hotelsync 72DPO4CIQ2TIGMBD6G3WF3W332', 0, '2026-12-27 12:01:15.93355+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(2, 1, 'done', 10, 'hotelsync IGBK5IV5K7KVZM4RKF6LO3OLFS', 0, '2026-12-27 12:01:12.963105+00', '', 3, 3, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0),
	(3, 2, 'pending', NULL, NULL, 0, '2026-12-27 12:01:13.579677+00', '', 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(3, 3, 'pending', NULL, NULL, 0, '2026-12-27 12:01:13.579677+00', '', 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(3, 1, 'pending', NULL, NULL, 0, '2026-12-27 12:01:13.579677+00', '', 3, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(4, 0, 'done', 23, 'hotelsync NKHVNQKIHONJ6RYX75ZGSAQBKO', 0, '2026-12-27 12:01:14.726481+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(5, 4, 'pending', 33, NULL, 0, '2026-12-27 12:01:16.003313+00', '', 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(8, 1, 'done', 45, 'hotelsync KF4QXINXN7VUQICLG33M2A7LA3', 0, '2026-12-27 12:01:19.612109+00', '', 1, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0),
	(8, 2, 'pending', NULL, NULL, 0, '2026-12-27 12:01:19.612109+00', '', 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(7, 1, 'done', 41, 'hotelsync WDQK2FSAVWX472GZ32SBQE62U5', 0, '2026-12-27 12:01:18.403386+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(7, 2, 'pending', NULL, NULL, 0, '2026-12-27 12:01:18.403386+00', '', 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(6, 1, 'done', 36, 'hotelsync KKNPNF25CO3HM6KPG5SC6PUL3P', 0, '2026-12-27 12:01:17.207156+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(6, 2, 'pending', NULL, NULL, 0, '2026-12-27 12:01:17.207156+00', '', 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(6, 3, 'pending', NULL, NULL, 0, '2026-12-27 12:01:17.207156+00', '', 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	(8, 0, 'done', 44, 'hotelsync KF4QXINXN7VUQICLG33M2A7LA3', 0, '2026-12-27 12:01:19.561294+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
SELECT pg_catalog.setval('public_sync.compensation_id_seq', 4, true);
SELECT pg_catalog.setval('public_sync.migrations_id_seq', 3, true);
SELECT pg_catalog.setval('public_sync.river_job_id_seq', 47, true);
SELECT pg_catalog.setval('public_sync.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public_sync.runs_id_seq', 8, true);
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
