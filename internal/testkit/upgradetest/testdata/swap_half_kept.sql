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
CREATE UNLOGGED TABLE public_sync.arrivals (
    language text NOT NULL COLLATE pg_catalog."C",
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    partition integer NOT NULL,
    chunk integer NOT NULL
);
CREATE TABLE public_sync.change_log (
    run_id bigint NOT NULL,
    table_name text NOT NULL,
    removed boolean NOT NULL,
    rows_deleted bigint NOT NULL,
    rows_written bigint NOT NULL,
    changed_at timestamp with time zone DEFAULT now() NOT NULL,
    hotel_ids text[] NOT NULL COLLATE pg_catalog."C",
    id bigint NOT NULL,
    added boolean DEFAULT false NOT NULL,
    columns text[],
    in_feed boolean DEFAULT false NOT NULL
);
ALTER TABLE public_sync.change_log ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public_sync.change_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public_sync.checks (
    bucket integer NOT NULL,
    ids text[] NOT NULL COLLATE pg_catalog."C",
    checked_at timestamp with time zone[] NOT NULL,
    changed_at timestamp with time zone[] NOT NULL,
    gone boolean[] NOT NULL,
    due_at timestamp with time zone[] NOT NULL,
    due_reason text[] NOT NULL,
    oldest timestamp with time zone
);
CREATE TABLE public_sync.chunks (
    run_id bigint NOT NULL,
    partition integer NOT NULL,
    number integer NOT NULL,
    listed boolean NOT NULL,
    outcomes text NOT NULL,
    ids text[] NOT NULL COLLATE pg_catalog."C",
    reasons text
);
CREATE TABLE public_sync.column_counts (
    run_id bigint NOT NULL,
    name text NOT NULL,
    changed integer NOT NULL,
    emptied integer NOT NULL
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
CREATE TABLE public_sync.dictionaries (
    run_id bigint NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public_sync.emptied (
    run_id bigint NOT NULL,
    table_name text NOT NULL,
    hotel_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public_sync.feed (
    last_number bigint NOT NULL,
    run_id bigint NOT NULL,
    change text NOT NULL,
    tables text[] NOT NULL,
    hotel_ids text[] NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public_sync.feed_state (
    single boolean DEFAULT true NOT NULL,
    last_number bigint DEFAULT 0 NOT NULL,
    pruned_through bigint DEFAULT 0 NOT NULL,
    CONSTRAINT feed_state_single_check CHECK (single)
);
CREATE UNLOGGED TABLE public_sync.fences (
    worker_id text NOT NULL
);
CREATE TABLE public_sync.findings (
    run_id bigint NOT NULL,
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    details jsonb NOT NULL
);
CREATE TABLE public_sync.history (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    change_id bigint NOT NULL,
    rows bytea
);
ALTER TABLE ONLY public_sync.history ALTER COLUMN rows SET STORAGE EXTERNAL;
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
CREATE VIEW public_sync.hotel_checks AS
 SELECT checks.bucket,
    one.hotel_id,
    one.checked_at,
    one.changed_at,
    one.gone,
    one.due_at,
    one.due_reason
   FROM public_sync.checks,
    LATERAL UNNEST(checks.ids, checks.checked_at, checks.changed_at, checks.gone, checks.due_at, checks.due_reason) one(hotel_id, checked_at, changed_at, gone, due_at, due_reason);
CREATE TABLE public_sync.listing (
    run_id bigint NOT NULL,
    ids text[] NOT NULL COLLATE pg_catalog."C",
    id bigint NOT NULL,
    reported boolean DEFAULT false NOT NULL
);
ALTER TABLE public_sync.listing ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public_sync.listing_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
    database_seconds double precision DEFAULT 0 NOT NULL,
    route text DEFAULT 'id'::text NOT NULL,
    file text DEFAULT ''::text NOT NULL,
    undo_from bigint DEFAULT 0 NOT NULL,
    allow_changes boolean DEFAULT false NOT NULL,
    change_watch jsonb DEFAULT '{}'::jsonb NOT NULL,
    findings text[] DEFAULT '{}'::text[] NOT NULL,
    stopped_by text DEFAULT ''::text NOT NULL,
    refresh_nights integer DEFAULT 1 NOT NULL,
    changes_short boolean DEFAULT false NOT NULL,
    reasons jsonb,
    worked_until timestamp with time zone,
    idle_seconds double precision DEFAULT 0 NOT NULL
);
ALTER TABLE public_sync.runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public_sync.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public_sync.spending (
    day date NOT NULL,
    calls bigint NOT NULL
);
CREATE TABLE public_sync.staged (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    tables bigint NOT NULL,
    removed boolean NOT NULL,
    added boolean DEFAULT false NOT NULL
);
CREATE TABLE public_sync.staged_history (
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    table_name text NOT NULL,
    rows bytea NOT NULL
);
CREATE TABLE public_sync.state (
    single boolean DEFAULT true NOT NULL,
    supplier text,
    scheduled_until timestamp with time zone,
    pruned_through bigint DEFAULT 0 NOT NULL,
    model jsonb,
    history_pruned_before timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    changes_since timestamp with time zone,
    refreshed_profile text,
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
    dropped bigint DEFAULT 0 NOT NULL,
    pass jsonb,
    stage smallint DEFAULT 0 NOT NULL,
    incomplete boolean DEFAULT false NOT NULL,
    warnings text[] DEFAULT '{}'::text[] NOT NULL,
    partly_written integer DEFAULT 0 NOT NULL,
    deferred integer DEFAULT 0 NOT NULL
);
CREATE TABLE public_sync.translated (
    run_id bigint NOT NULL,
    hotel_id text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL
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
    database_seconds double precision DEFAULT 0 NOT NULL,
    down_since timestamp with time zone,
    gives_up_at timestamp with time zone
);
ALTER TABLE ONLY public_sync.river_job ALTER COLUMN id SET DEFAULT nextval('public_sync.river_job_id_seq'::regclass);
ALTER TABLE ONLY public_sync.river_notification ALTER COLUMN id SET DEFAULT nextval('public_sync.river_notification_id_seq'::regclass);
INSERT INTO public.hotel_amenities VALUES
	('H0000001', 'bad', 'bad'),
	('H0000002', 'bad', 'bad'),
	('H0000004', 'bad', 'bad'),
	('H0000003', 'bad', 'bad');
INSERT INTO public.hotel_descriptions VALUES
	('H0000001', 1, 'en', NULL, 'bad'),
	('H0000002', 1, 'en', NULL, 'bad'),
	('H0000003', 1, 'en', NULL, 'bad'),
	('H0000004', 1, 'en', NULL, 'bad');
INSERT INTO public.hotel_images VALUES
	('H0000001', 1, 'https://example.com/bad', NULL, false),
	('H0000002', 1, 'https://example.com/bad', NULL, false),
	('H0000004', 1, 'https://example.com/bad', NULL, false),
	('H0000003', 1, 'https://example.com/bad', NULL, false);
INSERT INTO public.hotel_locations VALUES
	('H0000001', '288 George Street', 'bad', 'New South Wales', '18466', 'AU', -33.8721, 151.1252),
	('H0000002', '69 West 44th Street', 'bad', 'New York', '90669', 'US', 40.7363, -73.9624),
	('H0000003', '145 銀座通り', 'bad', '東京都', '73585', 'JP', 35.7214, 139.6537),
	('H0000004', '26 ulica Długa', 'bad', 'Małopolskie', '95848', 'PL', 49.9884, 20.017);
INSERT INTO public.hotel_policies VALUES
	('H0000001', 1, 'pets', 'bad'),
	('H0000002', 1, 'pets', 'bad'),
	('H0000003', 1, 'pets', 'bad'),
	('H0000004', 1, 'pets', 'bad');
INSERT INTO public.hotel_ratings VALUES
	('H0000001', 1, 8),
	('H0000002', 1, 8),
	('H0000003', 1, 8),
	('H0000004', 1, 8);
INSERT INTO public.hotel_rooms VALUES
	('H0000001', 'bad', 'bad', NULL, NULL, NULL),
	('H0000002', 'bad', 'bad', NULL, NULL, NULL),
	('H0000004', 'bad', 'bad', NULL, NULL, NULL),
	('H0000003', 'bad', 'bad', NULL, NULL, NULL);
INSERT INTO public.hotel_summaries VALUES
	('H0000001', 'bad', 'bad', 'AU', 1, 1, 1, 'https://example.com/bad', true),
	('H0000002', 'bad', 'bad', 'US', 1, 1, 1, 'https://example.com/bad', true),
	('H0000003', 'bad', 'bad', 'JP', 1, 1, 1, 'https://example.com/bad', true),
	('H0000004', 'bad', 'bad', 'PL', 1, 1, 1, 'https://example.com/bad', true);
INSERT INTO public.hotels VALUES
	('H0000001', 'bad', 'hotel', NULL, 1.5, '+61 320508729', 'desk1@example.com'),
	('H0000002', 'bad', 'hotel', NULL, 2.5, '+1 500057896', 'desk2@example.com'),
	('H0000003', 'bad', 'hotel', 'Étoile Collection', 5, '+81 439163613', NULL),
	('H0000004', 'bad', 'hotel', NULL, 1.5, '+48 677993005', 'desk4@example.com');
INSERT INTO public_sync.change_log OVERRIDING SYSTEM VALUE VALUES
	(1, 'hotels', false, 0, 4, '2026-12-31 06:21:39.457736+00', '{H0000001,H0000002,H0000003,H0000004}', 1, true, '{"text name","text type","text chain","real stars","text phone","text email"}', false),
	(1, 'hotel_locations', false, 0, 4, '2026-12-31 06:21:39.457736+00', '{H0000001,H0000002,H0000003,H0000004}', 2, true, '{"text address","text city","text region","text postal_code","text country","double precision latitude","double precision longitude"}', false),
	(1, 'hotel_descriptions', false, 0, 4, '2026-12-31 06:21:39.457736+00', '{H0000001,H0000002,H0000003,H0000004}', 3, true, '{"integer position","text language","text kind","text body"}', false),
	(1, 'hotel_policies', false, 0, 4, '2026-12-31 06:21:39.457736+00', '{H0000001,H0000002,H0000003,H0000004}', 4, true, '{"integer position","text kind","text body"}', false),
	(1, 'hotel_rooms', false, 0, 4, '2026-12-31 06:21:39.457736+00', '{H0000001,H0000002,H0000003,H0000004}', 5, true, '{"text room_id","text name","text description","integer max_occupancy","real size_sqm"}', false),
	(1, 'hotel_images', false, 0, 4, '2026-12-31 06:21:39.457736+00', '{H0000001,H0000002,H0000003,H0000004}', 6, true, '{"integer position","text url","text caption","boolean is_cover"}', false),
	(1, 'hotel_amenities', false, 0, 4, '2026-12-31 06:21:39.457736+00', '{H0000001,H0000002,H0000003,H0000004}', 7, true, '{"text code","text name"}', false),
	(1, 'hotel_summaries', false, 0, 4, '2026-12-31 06:21:39.575892+00', '{H0000001,H0000002,H0000003,H0000004}', 8, true, '{"text name","text city","text country","integer room_count","integer image_count","integer amenity_count","text cover_image_url","boolean active"}', false),
	(1, 'hotel_ratings', false, 0, 4, '2026-12-31 06:21:39.575892+00', '{H0000001,H0000002,H0000003,H0000004}', 9, true, '{"integer review_count","real score"}', false),
	(2, 'hotels', false, 4, 4, '2026-12-31 06:21:41.65156+00', '{H0000001,H0000002,H0000004,H0000003}', 10, false, '{"text name","text type","text chain","real stars","text phone","text email"}', false),
	(2, 'hotel_locations', false, 4, 4, '2026-12-31 06:21:41.65156+00', '{H0000001,H0000002,H0000004,H0000003}', 11, false, '{"text address","text city","text region","text postal_code","text country","double precision latitude","double precision longitude"}', false),
	(2, 'hotel_descriptions', false, 4, 4, '2026-12-31 06:21:41.65156+00', '{H0000001,H0000002,H0000004,H0000003}', 12, false, '{"integer position","text language","text kind","text body"}', false),
	(2, 'hotel_policies', false, 4, 4, '2026-12-31 06:21:41.65156+00', '{H0000001,H0000002,H0000004,H0000003}', 13, false, '{"integer position","text kind","text body"}', false),
	(2, 'hotel_rooms', false, 4, 4, '2026-12-31 06:21:41.65156+00', '{H0000001,H0000002,H0000004,H0000003}', 14, false, '{"text room_id","text name","text description","integer max_occupancy","real size_sqm"}', false),
	(2, 'hotel_images', false, 4, 4, '2026-12-31 06:21:41.65156+00', '{H0000001,H0000002,H0000004,H0000003}', 15, false, '{"integer position","text url","text caption","boolean is_cover"}', false),
	(2, 'hotel_amenities', false, 4, 4, '2026-12-31 06:21:41.65156+00', '{H0000001,H0000002,H0000004,H0000003}', 16, false, '{"text code","text name"}', false),
	(2, 'hotel_summaries', false, 0, 4, '2026-12-31 06:21:41.783814+00', '{H0000001,H0000002,H0000003,H0000004}', 17, false, '{"text name","text city","text country","integer room_count","integer image_count","integer amenity_count","text cover_image_url","boolean active"}', false);
INSERT INTO public_sync.checks VALUES
	(43, '{H0000004}', '{"2026-12-31 06:21:39.784959+00"}', '{"2026-12-31 06:21:41.783814+00"}', '{f}', '{NULL}', '{NULL}', '2026-12-31 06:21:39.784959+00'),
	(70, '{H0000001}', '{"2026-12-31 06:21:39.784959+00"}', '{"2026-12-31 06:21:41.783814+00"}', '{f}', '{NULL}', '{NULL}', '2026-12-31 06:21:39.784959+00'),
	(105, '{H0000003}', '{"2026-12-31 06:21:39.784959+00"}', '{"2026-12-31 06:21:41.783814+00"}', '{f}', '{NULL}', '{NULL}', '2026-12-31 06:21:39.784959+00'),
	(158, '{H0000002}', '{"2026-12-31 06:21:39.784959+00"}', '{"2026-12-31 06:21:41.783814+00"}', '{f}', '{NULL}', '{NULL}', '2026-12-31 06:21:39.784959+00');
INSERT INTO public_sync.chunks VALUES
	(2, 1, 0, true, 'w', '{H0000001}', NULL),
	(2, 2, 0, true, 'w', '{H0000002}', NULL),
	(2, 4, 0, true, 'w', '{H0000004}', NULL),
	(2, 3, 0, true, 'w', '{H0000003}', NULL);
INSERT INTO public_sync.column_counts VALUES
	(2, 'hotel_amenities.code', 4, 0),
	(2, 'hotel_amenities.name', 4, 0),
	(2, 'hotel_descriptions.body', 4, 0),
	(2, 'hotel_images.url', 4, 0),
	(2, 'hotel_locations.city', 4, 0),
	(2, 'hotel_policies.body', 4, 0),
	(2, 'hotel_rooms.name', 4, 0),
	(2, 'hotel_rooms.room_id', 4, 0),
	(2, 'hotel_summaries.city', 4, 0),
	(2, 'hotel_summaries.cover_image_url', 4, 0),
	(2, 'hotel_summaries.name', 4, 0),
	(2, 'hotels.name', 4, 0);
INSERT INTO public_sync.feed_state VALUES
	(true, 0, 0);
INSERT INTO public_sync.history VALUES
	('H0000004', 10, '\x28b52ffd00001d0300840500000051000700000008483030303030303400000004676f6f6400000005686f74656cffffffff000000043fc000000000000d2b343820363737393933303035000000116465736b34406578616d706c652e636f6d03626102100699a4a9a8d90c'),
	('H0000003', 10, '\x28b52ffd0000fd020092c51420a009043033117322e514f5bdd525b8a4b1918f3539eb5137b0494cffe66b0c0f8a85b2bb8b49a14a051ca0441000fe9718ce0f51d6182b530f6825d3169904fe5c4d1fcbdf50759c1fefeeee10cdcf9cf803021006a2a4b1aad90c'),
	('H0000004', 11, '\x28b52ffd000095030074060000006000080000000848303030303030340000000f323620756c6963612044c58275676100000004676f6f640000000c4d61c5826f706f6c736b696500000005393538343800000002504c000000084048fe83e425aee6000000084034045a1cac083103626102100615cf218fa419'),
	('H0000003', 11, '\x28b52ffd000085030054060000005e00080000000848303030303030330000001031343520e98a80e5baa7e9809ae3828a00000004676f6f6400000009e69db1e4baace983bd000000053733353835000000024a50000000084041dc56d5cfaace00000008406174eb1c432ca503626102100602cf11858f19'),
	('H0000004', 12, '\x28b52ffd0000b5010002030b16c0471000f0ffff2f2e90f2398bda1376a22c2fe5ef01e840029492725e55b524c0cdcf8b6ddb8ce142e2010154170520b402'),
	('H0000003', 12, '\x28b52ffd0000b5010002030b16c0471000f0ffff2f2e90f2398bca0462da2c2fe5ef01e840029492725e55b524c0cdcf8b6ddb8ce142e2010154170520b402'),
	('H0000004', 13, '\x28b52ffd00007d0100e2420911a00904889e8c4e34b18c23318a2999cf035518409d83d095e548e8e6f461db362238151e015417051e4a01'),
	('H0000003', 13, '\x28b52ffd00007d0100e2420911a00904889e8c4e34b1b1226412619bcf035518409d83d095e548e8e6f461db362238151e015417051e4a01'),
	('H0000004', 14, '\x28b52ffd0000bd010094020000002a000600000008483030303030303400000004676f6f64ff0362616400000003626164ffffff04004815ded40c5cbcee2d63'),
	('H0000003', 14, '\x28b52ffd0000ad010092820913c00100c3300cea76f5f487581a02acef8364ec6d8d6a7ea39ada5d10fe429224307e31f90304004815ded40c5cbcee2d63'),
	('H0000004', 15, '\x28b52ffd000075020024040000003b000500000008483030303030303400000004000000010000001868747470733a2f2f6578616d706c652e636f6d2f676f6f64ffffffff00000001001762610310057d434fb3f7cb1e'),
	('H0000003', 15, '\x28b52ffd000075020024040000003b000500000008483030303030303300000004000000010000001868747470733a2f2f6578616d706c652e636f6d2f676f6f64ffffffff00000001001762610310057d434fb3f7cb1e'),
	('H0000004', 16, '\x28b52ffd00004d01005282070ed06700382500eb84778d510cee074635aa518ddd15a08eff27411d851a02004121e08a3206'),
	('H0000003', 16, '\x28b52ffd00004d01005282070ed06700382500ebd2ec1cb10dee074635aa518ddd15a08eff27411d851a02004121e08a3206'),
	('H0000001', 17, '\x28b52ffd0000cd02009284101970612300e026cbf5ab4a9c8d488a428f58fcff23608590ef01993f53ab606a0999ea9e73b4083a1568aa0900c60819f9a79f5102f6de937e64777777197ee2e60f0700408b170450c1048c8917c1652bc93ba38c01'),
	('H0000002', 17, '\x28b52ffd0000c502009244101870612300e026cbf5ab4a9ccda881224b2dfeff11b042c8f7993f53ab606a0999ea9e73b4083a1568aa0900c60819f9a77f6102f6de937e64777757197ee2e60f0700408b170450c1048c8917c1652bc93ba38c01'),
	('H0000003', 17, '\x28b52ffd0000c502009244101870612300e026cbf5ab4a9cadab5f7d3a2dfeff11b042c8f7993f53ab606a0999ea9e73b4083a1568aa0900c60819f9a79f5902f6de937e64777757197ee2e60f0700408b170450c1048c8917c1652bc93ba38c01'),
	('H0000004', 17, '\x28b52ffd0000cd02009284101970612300e026cbf5ab4a9cad75fdd6e059fcff23608590ef01993f53ab606a0999ea9e73b4083a1568aa0900c60819f9a77f6102f6de937e64777757197ee2e60f0700408b170450c1048c8917c1652bc93ba38c01');
INSERT INTO public_sync.migrations VALUES
	(1, 0, true, '2026-12-31 06:21:38.691454'),
	(2, 1, true, '2026-12-31 06:21:38.695987'),
	(3, 2, true, '2026-12-31 06:21:38.707425'),
	(4, 3, true, '2026-12-31 06:21:38.740787'),
	(5, 4, true, '2026-12-31 06:21:38.747451'),
	(6, 5, true, '2026-12-31 06:21:38.749942'),
	(7, 6, true, '2026-12-31 06:21:38.752298'),
	(8, 7, true, '2026-12-31 06:21:38.757919'),
	(9, 8, true, '2026-12-31 06:21:38.765698'),
	(10, 9, true, '2026-12-31 06:21:38.767948'),
	(11, 10, true, '2026-12-31 06:21:38.770892');
INSERT INTO public_sync.river_job VALUES
	(1, 'completed', 1, 4, '2026-12-31 06:21:38.916279+00', '2026-12-31 06:21:38.904967+00', '2026-12-31 06:21:39.011604+00', '2026-12-31 06:21:38.904967+00', 1, '{"number": 0, "run_id": 1}', '{"hotelsync 7MEM75Y6GBYJBLHYINKCBHM647"}', NULL, 'hotelsync_task', '{}', 'run_1', '{}', NULL, NULL),
	(2, 'completed', 1, 4, '2026-12-31 06:21:39.128206+00', '2026-12-31 06:21:39.015457+00', '2026-12-31 06:21:39.217621+00', '2026-12-31 06:21:39.015457+00', 1, '{"number": 1, "run_id": 1}', '{"hotelsync 7MEM75Y6GBYJBLHYINKCBHM647"}', NULL, 'hotelsync_task', '{}', 'run_1', '{}', NULL, NULL),
	(3, 'completed', 1, 4, '2026-12-31 06:21:39.128206+00', '2026-12-31 06:21:39.015457+00', '2026-12-31 06:21:39.214133+00', '2026-12-31 06:21:39.015457+00', 1, '{"number": 2, "run_id": 1}', '{"hotelsync 7MEM75Y6GBYJBLHYINKCBHM647"}', NULL, 'hotelsync_task', '{}', 'run_1', '{}', NULL, NULL),
	(4, 'completed', 1, 4, '2026-12-31 06:21:39.128206+00', '2026-12-31 06:21:39.015457+00', '2026-12-31 06:21:39.240864+00', '2026-12-31 06:21:39.015457+00', 1, '{"number": 3, "run_id": 1}', '{"hotelsync 7MEM75Y6GBYJBLHYINKCBHM647"}', NULL, 'hotelsync_task', '{}', 'run_1', '{}', NULL, NULL),
	(5, 'completed', 1, 4, '2026-12-31 06:21:39.214247+00', '2026-12-31 06:21:39.015457+00', '2026-12-31 06:21:39.278629+00', '2026-12-31 06:21:39.015457+00', 1, '{"number": 4, "run_id": 1}', '{"hotelsync 7MEM75Y6GBYJBLHYINKCBHM647"}', NULL, 'hotelsync_task', '{}', 'run_1', '{}', NULL, NULL),
	(6, 'completed', 1, 4, '2026-12-31 06:21:39.342169+00', '2026-12-31 06:21:39.284515+00', '2026-12-31 06:21:39.611218+00', '2026-12-31 06:21:39.284515+00', 1, '{"number": -1, "run_id": 1}', '{"hotelsync 7MEM75Y6GBYJBLHYINKCBHM647"}', NULL, 'hotelsync_task', '{"cancel_attempted_at": "2026-12-31T06:21:39.600452737Z"}', 'run_1', '{}', NULL, NULL),
	(7, 'completed', 1, 4, '2026-12-31 06:21:39.87273+00', '2026-12-31 06:21:39.853697+00', '2026-12-31 06:21:39.958159+00', '2026-12-31 06:21:39.853697+00', 1, '{"number": 0, "run_id": 2}', '{"hotelsync QY5ZOCDWJHH7ZTDEL3AFKTAUXS"}', NULL, 'hotelsync_task', '{}', 'run_2', '{}', NULL, NULL),
	(8, 'completed', 1, 4, '2026-12-31 06:21:39.976719+00', '2026-12-31 06:21:39.9611+00', '2026-12-31 06:21:40.027709+00', '2026-12-31 06:21:39.9611+00', 1, '{"number": 1, "run_id": 2}', '{"hotelsync QY5ZOCDWJHH7ZTDEL3AFKTAUXS"}', NULL, 'hotelsync_task', '{}', 'run_2', '{}', NULL, NULL),
	(9, 'completed', 1, 4, '2026-12-31 06:21:39.976719+00', '2026-12-31 06:21:39.9611+00', '2026-12-31 06:21:40.033604+00', '2026-12-31 06:21:39.9611+00', 1, '{"number": 2, "run_id": 2}', '{"hotelsync QY5ZOCDWJHH7ZTDEL3AFKTAUXS"}', NULL, 'hotelsync_task', '{}', 'run_2', '{}', NULL, NULL),
	(10, 'cancelled', 0, 4, '2026-12-31 06:21:39.976719+00', '2026-12-31 06:21:39.9611+00', '2026-12-31 06:21:41.1748+00', '2026-12-31 06:21:41.074558+00', 1, '{"number": 3, "run_id": 2}', '{"hotelsync QY5ZOCDWJHH7ZTDEL3AFKTAUXS"}', NULL, 'hotelsync_task', '{"snoozes": 1, "cancel_attempted_at": "2026-12-31T06:21:41.229262805Z"}', 'run_2', '{}', NULL, NULL),
	(11, 'cancelled', 0, 4, '2026-12-31 06:21:40.02789+00', '2026-12-31 06:21:39.9611+00', '2026-12-31 06:21:41.1748+00', '2026-12-31 06:21:41.074285+00', 1, '{"number": 4, "run_id": 2}', '{"hotelsync QY5ZOCDWJHH7ZTDEL3AFKTAUXS"}', NULL, 'hotelsync_task', '{"snoozes": 1, "cancel_attempted_at": "2026-12-31T06:21:41.235437316Z"}', 'run_2', '{}', NULL, NULL),
	(12, 'completed', 1, 4, '2026-12-31 06:21:41.295122+00', '2026-12-31 06:21:41.283051+00', '2026-12-31 06:21:41.398656+00', '2026-12-31 06:21:41.283051+00', 1, '{"number": 3, "run_id": 2}', '{"hotelsync PJZ7JBT7SH2MQHEBPIPVZMK2EA"}', NULL, 'hotelsync_task', '{}', 'run_2', '{}', NULL, NULL),
	(13, 'completed', 1, 4, '2026-12-31 06:21:41.295122+00', '2026-12-31 06:21:41.283051+00', '2026-12-31 06:21:41.396086+00', '2026-12-31 06:21:41.283051+00', 1, '{"number": 4, "run_id": 2}', '{"hotelsync PJZ7JBT7SH2MQHEBPIPVZMK2EA"}', NULL, 'hotelsync_task', '{}', 'run_2', '{}', NULL, NULL),
	(14, 'completed', 1, 4, '2026-12-31 06:21:41.51059+00', '2026-12-31 06:21:41.401496+00', '2026-12-31 06:21:41.820274+00', '2026-12-31 06:21:41.401496+00', 1, '{"number": -1, "run_id": 2}', '{"hotelsync PJZ7JBT7SH2MQHEBPIPVZMK2EA"}', NULL, 'hotelsync_task', '{"cancel_attempted_at": "2026-12-31T06:21:41.811631039Z"}', 'run_2', '{}', NULL, NULL);
INSERT INTO public_sync.river_migration VALUES
	('main', 1, '2026-12-31 06:21:38.773556+00'),
	('main', 2, '2026-12-31 06:21:38.775914+00'),
	('main', 3, '2026-12-31 06:21:38.787665+00'),
	('main', 4, '2026-12-31 06:21:38.788838+00'),
	('main', 5, '2026-12-31 06:21:38.797405+00'),
	('main', 6, '2026-12-31 06:21:38.811789+00'),
	('main', 7, '2026-12-31 06:21:38.81707+00'),
	('main', 8, '2026-12-31 06:21:38.823378+00');
INSERT INTO public_sync.river_queue VALUES
	('run_1', '2026-12-31 06:21:38.912474+00', '{}', NULL, '2026-12-31 06:21:38.912474+00'),
	('run_2', '2026-12-31 06:21:39.867743+00', '{}', NULL, '2026-12-31 06:21:41.293361+00');
INSERT INTO public_sync.runs OVERRIDING SYSTEM VALUE VALUES
	(1, 'sync', '41799fa6858ef406bab14ce4ce244050', NULL, 0, false, true, 'reference@fd72981c0a448350', '127.0.0.1:45033', 'swap', '{"zone": "UTC", "history": 604800000000000, "retention": 2592000000000000, "partitions": 4, "change_guard": "warn", "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'succeeded', '', '2026-12-31 06:21:38.837256+00', '2026-12-31 06:21:39.596691+00', NULL, 4, false, 0, 0, false, false, '{"hotels": {"deleted": 0, "written": 4}, "hotel_rooms": {"deleted": 0, "written": 4}, "hotel_images": {"deleted": 0, "written": 4}, "hotel_ratings": {"deleted": 0, "written": 4}, "hotel_policies": {"deleted": 0, "written": 4}, "hotel_amenities": {"deleted": 0, "written": 4}, "hotel_locations": {"deleted": 0, "written": 4}, "hotel_summaries": {"deleted": 0, "written": 4}, "hotel_descriptions": {"deleted": 0, "written": 4}}', 9, 0, 0, 0.70570583, 'id', '', 0, false, '{}', '{}', '', 1, false, NULL, '2026-12-31 06:21:39.623139+00', 0.056522),
	(2, 'sync', '41799fa6858ef406bab14ce4ce244050', NULL, 0, false, true, 'reference@fd72981c0a448350', '127.0.0.1:45033', 'swap', '{"zone": "UTC", "history": 604800000000000, "retention": 2592000000000000, "partitions": 4, "change_guard": "warn", "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'succeeded', '', '2026-12-31 06:21:39.784959+00', '2026-12-31 06:21:41.806229+00', NULL, 4, true, 0, 4, false, false, '{"hotels": {"deleted": 4, "written": 4}, "hotel_rooms": {"deleted": 4, "written": 4}, "hotel_images": {"deleted": 4, "written": 4}, "hotel_policies": {"deleted": 4, "written": 4}, "hotel_amenities": {"deleted": 4, "written": 4}, "hotel_locations": {"deleted": 4, "written": 4}, "hotel_summaries": {"deleted": 0, "written": 4}, "hotel_descriptions": {"deleted": 4, "written": 4}}', 14, 0, 1.067307597, 0.59974784, 'id', '', 0, false, '{"streaks": [{"Harm": "same", "Hits": 4, "Name": "hotels.name", "Score": 16, "Hotels": 4, "Alarmed": false, "Example": {"New": "bad", "Old": "good", "HotelID": "H0000001"}, "OldValues": [4200608216]}, {"Harm": "same", "Hits": 4, "Name": "hotel_locations.city", "Score": 16, "Hotels": 4, "Alarmed": false, "Example": {"New": "bad", "Old": "good", "HotelID": "H0000001"}, "OldValues": [4200608216]}, {"Harm": "same", "Hits": 4, "Name": "hotel_rooms.room_id", "Score": 16, "Hotels": 4, "Alarmed": false, "Example": {"New": "bad", "Old": "good", "HotelID": "H0000001"}, "OldValues": [4200608216]}, {"Harm": "same", "Hits": 4, "Name": "hotel_images.url", "Score": 16, "Hotels": 4, "Alarmed": false, "Example": {"New": "https://example.com/bad", "Old": "https://example.com/good", "HotelID": "H0000001"}, "OldValues": [1038455993]}, {"Harm": "same", "Hits": 4, "Name": "hotel_descriptions.body", "Score": 16, "Hotels": 4, "Alarmed": false, "Example": {"New": "bad", "Old": "good", "HotelID": "H0000001"}, "OldValues": [4200608216]}, {"Harm": "same", "Hits": 4, "Name": "hotel_policies.body", "Score": 16, "Hotels": 4, "Alarmed": false, "Example": {"New": "bad", "Old": "good", "HotelID": "H0000001"}, "OldValues": [4200608216]}, {"Harm": "same", "Hits": 4, "Name": "hotel_rooms.name", "Score": 16, "Hotels": 4, "Alarmed": false, "Example": {"New": "bad", "Old": "good", "HotelID": "H0000001"}, "OldValues": [4200608216]}, {"Harm": "same", "Hits": 4, "Name": "hotel_amenities.code", "Score": 16, "Hotels": 4, "Alarmed": false, "Example": {"New": "bad", "Old": "good", "HotelID": "H0000001"}, "OldValues": [4200608216]}, {"Harm": "same", "Hits": 4, "Name": "hotel_amenities.name", "Score": 16, "Hotels": 4, "Alarmed": false, "Example": {"New": "bad", "Old": "good", "HotelID": "H0000001"}, "OldValues": [4200608216]}]}', '{}', '', 1, false, NULL, '2026-12-31 06:21:41.824765+00', 0.23777500000000001);
INSERT INTO public_sync.spending VALUES
	('2026-12-31', 23);
INSERT INTO public_sync.state VALUES
	(true, 'reference', NULL, 0, '{}', '-infinity', '2026-12-31 06:21:39.784959+00', 'reference@fd72981c0a448350');
INSERT INTO public_sync.tasks VALUES
	(2, 1, 'done', 8, 'hotelsync QY5ZOCDWJHH7ZTDEL3AFKTAUXS', 0, '2026-12-31 06:21:39.940491+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(2, 2, 'done', 9, 'hotelsync QY5ZOCDWJHH7ZTDEL3AFKTAUXS', 0, '2026-12-31 06:21:39.940491+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(1, 0, 'done', 1, 'hotelsync 7MEM75Y6GBYJBLHYINKCBHM647', 0, '2026-12-31 06:21:38.837256+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(1, 1, 'done', 2, 'hotelsync 7MEM75Y6GBYJBLHYINKCBHM647', 0, '2026-12-31 06:21:38.986078+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(1, 2, 'done', 3, 'hotelsync 7MEM75Y6GBYJBLHYINKCBHM647', 0, '2026-12-31 06:21:38.986078+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(1, 3, 'done', 4, 'hotelsync 7MEM75Y6GBYJBLHYINKCBHM647', 0, '2026-12-31 06:21:38.986078+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(1, 4, 'done', 5, 'hotelsync 7MEM75Y6GBYJBLHYINKCBHM647', 0, '2026-12-31 06:21:38.986078+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(2, 4, 'done', 13, 'hotelsync PJZ7JBT7SH2MQHEBPIPVZMK2EA', 0, '2026-12-31 06:21:39.940491+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(2, 3, 'done', 12, 'hotelsync PJZ7JBT7SH2MQHEBPIPVZMK2EA', 0, '2026-12-31 06:21:39.940491+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(1, -1, 'done', 6, 'hotelsync 7MEM75Y6GBYJBLHYINKCBHM647', 0, '2026-12-31 06:21:39.281466+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(2, 0, 'done', 7, 'hotelsync QY5ZOCDWJHH7ZTDEL3AFKTAUXS', 0, '2026-12-31 06:21:39.784959+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(2, -1, 'done', 14, 'hotelsync PJZ7JBT7SH2MQHEBPIPVZMK2EA', 0, '2026-12-31 06:21:41.40065+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0);
SELECT pg_catalog.setval('public_sync.change_log_id_seq', 17, true);
SELECT pg_catalog.setval('public_sync.compensation_id_seq', 1, false);
SELECT pg_catalog.setval('public_sync.listing_id_seq', 2, true);
SELECT pg_catalog.setval('public_sync.migrations_id_seq', 11, true);
SELECT pg_catalog.setval('public_sync.river_job_id_seq', 14, true);
SELECT pg_catalog.setval('public_sync.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public_sync.runs_id_seq', 2, true);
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
ALTER TABLE ONLY public_sync.arrivals
    ADD CONSTRAINT arrivals_pkey PRIMARY KEY (hotel_id, language);
ALTER TABLE ONLY public_sync.change_log
    ADD CONSTRAINT change_log_pkey PRIMARY KEY (run_id, id);
ALTER TABLE ONLY public_sync.checks
    ADD CONSTRAINT checks_pkey PRIMARY KEY (bucket);
ALTER TABLE ONLY public_sync.chunks
    ADD CONSTRAINT chunks_pkey PRIMARY KEY (run_id, partition, number);
ALTER TABLE ONLY public_sync.column_counts
    ADD CONSTRAINT column_counts_pkey PRIMARY KEY (run_id, name);
ALTER TABLE ONLY public_sync.compensation
    ADD CONSTRAINT compensation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public_sync.dictionaries
    ADD CONSTRAINT dictionaries_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public_sync.emptied
    ADD CONSTRAINT emptied_pkey PRIMARY KEY (run_id, table_name, hotel_id);
ALTER TABLE ONLY public_sync.feed
    ADD CONSTRAINT feed_pkey PRIMARY KEY (last_number);
ALTER TABLE ONLY public_sync.feed_state
    ADD CONSTRAINT feed_state_pkey PRIMARY KEY (single);
ALTER TABLE ONLY public_sync.fences
    ADD CONSTRAINT fences_pkey PRIMARY KEY (worker_id);
ALTER TABLE ONLY public_sync.findings
    ADD CONSTRAINT findings_pkey PRIMARY KEY (run_id, hotel_id);
ALTER TABLE ONLY public_sync.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (hotel_id, change_id);
ALTER TABLE ONLY public_sync.listing
    ADD CONSTRAINT listing_pkey PRIMARY KEY (run_id, id);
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
ALTER TABLE ONLY public_sync.spending
    ADD CONSTRAINT spending_pkey PRIMARY KEY (day);
ALTER TABLE ONLY public_sync.staged_history
    ADD CONSTRAINT staged_history_pkey PRIMARY KEY (hotel_id, table_name);
ALTER TABLE ONLY public_sync.staged
    ADD CONSTRAINT staged_pkey PRIMARY KEY (hotel_id);
ALTER TABLE ONLY public_sync.state
    ADD CONSTRAINT state_pkey PRIMARY KEY (single);
ALTER TABLE ONLY public_sync.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (run_id, number);
ALTER TABLE ONLY public_sync.translated
    ADD CONSTRAINT translated_pkey PRIMARY KEY (run_id, hotel_id);
ALTER TABLE ONLY public_sync.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX change_log_id_idx ON public_sync.change_log USING btree (id);
CREATE INDEX change_log_id_idx1 ON public_sync.change_log USING btree (id) WHERE (NOT in_feed);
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
ALTER TABLE ONLY public_sync.column_counts
    ADD CONSTRAINT column_counts_run_id_fkey FOREIGN KEY (run_id) REFERENCES public_sync.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public_sync.dictionaries
    ADD CONSTRAINT dictionaries_run_id_fkey FOREIGN KEY (run_id) REFERENCES public_sync.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public_sync.emptied
    ADD CONSTRAINT emptied_run_id_fkey FOREIGN KEY (run_id) REFERENCES public_sync.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public_sync.fences
    ADD CONSTRAINT fences_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES public_sync.workers(id) ON DELETE CASCADE;
ALTER TABLE ONLY public_sync.findings
    ADD CONSTRAINT findings_run_id_fkey FOREIGN KEY (run_id) REFERENCES public_sync.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public_sync.listing
    ADD CONSTRAINT listing_run_id_fkey FOREIGN KEY (run_id) REFERENCES public_sync.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public_sync.tasks
    ADD CONSTRAINT tasks_run_id_fkey FOREIGN KEY (run_id) REFERENCES public_sync.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public_sync.translated
    ADD CONSTRAINT translated_run_id_fkey FOREIGN KEY (run_id) REFERENCES public_sync.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public_sync.workers
    ADD CONSTRAINT workers_run_id_fkey FOREIGN KEY (run_id) REFERENCES public_sync.runs(id) ON DELETE CASCADE;
