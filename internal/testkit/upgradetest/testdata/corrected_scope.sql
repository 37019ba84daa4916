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
CREATE SCHEMA shop;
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
CREATE TABLE shop.photo (
    property_id bigint NOT NULL,
    sort_order integer NOT NULL,
    url text NOT NULL
);
CREATE TABLE shop.property (
    id bigint NOT NULL,
    supplier text NOT NULL,
    code text NOT NULL,
    title text NOT NULL,
    listed boolean NOT NULL
);
ALTER TABLE shop.property ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME shop.property_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE shop.room (
    property_id bigint NOT NULL,
    code text NOT NULL
);
ALTER TABLE ONLY public_sync.river_job ALTER COLUMN id SET DEFAULT nextval('public_sync.river_job_id_seq'::regclass);
ALTER TABLE ONLY public_sync.river_notification ALTER COLUMN id SET DEFAULT nextval('public_sync.river_notification_id_seq'::regclass);
INSERT INTO public_sync.change_log OVERRIDING SYSTEM VALUE VALUES
	(1, 'shop.property', false, 0, 1, '2026-12-31 06:21:36.873994+00', '{H0000002}', 1, true, '{"text title","boolean listed"}', false),
	(1, 'shop.room', false, 0, 1, '2026-12-31 06:21:36.873994+00', '{H0000002}', 2, true, '{"text code"}', false),
	(1, 'shop.photo', false, 0, 1, '2026-12-31 06:21:36.873994+00', '{H0000002}', 3, true, '{"integer sort_order","text url"}', false),
	(1, 'shop.property', false, 0, 1, '2026-12-31 06:21:36.874537+00', '{H0000001}', 4, false, '{"text title","boolean listed"}', false),
	(1, 'shop.room', false, 0, 1, '2026-12-31 06:21:36.874537+00', '{H0000001}', 5, false, '{"text code"}', false),
	(1, 'shop.photo', false, 0, 1, '2026-12-31 06:21:36.874537+00', '{H0000001}', 6, false, '{"integer sort_order","text url"}', false),
	(2, 'shop.property', false, 0, 1, '2026-12-31 06:21:37.532682+00', '{H0000001}', 7, true, '{"text title","boolean listed"}', false),
	(2, 'shop.room', false, 0, 1, '2026-12-31 06:21:37.532682+00', '{H0000001}', 8, true, '{"text code"}', false),
	(2, 'shop.photo', false, 0, 1, '2026-12-31 06:21:37.532682+00', '{H0000001}', 9, true, '{"integer sort_order","text url"}', false),
	(2, 'shop.property', false, 0, 1, '2026-12-31 06:21:37.534056+00', '{H0000002}', 10, true, '{"text title","boolean listed"}', false),
	(2, 'shop.room', false, 0, 1, '2026-12-31 06:21:37.534056+00', '{H0000002}', 11, true, '{"text code"}', false),
	(2, 'shop.photo', false, 0, 1, '2026-12-31 06:21:37.534056+00', '{H0000002}', 12, true, '{"integer sort_order","text url"}', false),
	(3, 'shop.property', false, 0, 1, '2026-12-31 06:21:38.125919+00', '{H0000002}', 13, false, '{"text title","boolean listed"}', false),
	(3, 'shop.room', false, 1, 1, '2026-12-31 06:21:38.125919+00', '{H0000002}', 14, false, '{"text code"}', false),
	(3, 'shop.photo', false, 1, 1, '2026-12-31 06:21:38.125919+00', '{H0000002}', 15, false, '{"integer sort_order","text url"}', false),
	(3, 'shop.property', false, 0, 1, '2026-12-31 06:21:38.124386+00', '{H0000001}', 16, false, '{"text title","boolean listed"}', false),
	(3, 'shop.room', false, 1, 1, '2026-12-31 06:21:38.124386+00', '{H0000001}', 17, false, '{"text code"}', false),
	(3, 'shop.photo', false, 1, 1, '2026-12-31 06:21:38.124386+00', '{H0000001}', 18, false, '{"integer sort_order","text url"}', false);
INSERT INTO public_sync.checks VALUES
	(70, '{H0000001}', '{"2026-12-31 06:21:37.888855+00"}', '{"2026-12-31 06:21:38.124386+00"}', '{f}', '{NULL}', '{NULL}', '2026-12-31 06:21:37.888855+00'),
	(158, '{H0000002}', '{"2026-12-31 06:21:37.888855+00"}', '{"2026-12-31 06:21:38.125919+00"}', '{f}', '{NULL}', '{NULL}', '2026-12-31 06:21:37.888855+00');
INSERT INTO public_sync.chunks VALUES
	(3, 2, 0, true, 'w', '{H0000002}', NULL),
	(3, 1, 0, true, 'w', '{H0000001}', NULL);
INSERT INTO public_sync.column_counts VALUES
	(1, 'shop.photo.url', 1, 0),
	(1, 'shop.property.title', 1, 0),
	(1, 'shop.room.code', 1, 0),
	(3, 'shop.photo.url', 2, 0),
	(3, 'shop.property.title', 2, 0),
	(3, 'shop.room.code', 2, 0);
INSERT INTO public_sync.feed_state VALUES
	(true, 0, 0);
INSERT INTO public_sync.history VALUES
	('H0000001', 4, '\x28b52ffd00007d0100b2420911900b04c05d2250690bd8aa6845c50f9e07443faa1280e80db3208a119cd8b6ad107e0e0f015416050e0101'),
	('H0000001', 5, '\x'),
	('H0000001', 6, '\x'),
	('H0000002', 13, '\x28b52ffd00004d01008202080fb007041d3cf28e4c56910e82d79d07d249618c7452ca017cd8b68d083e8507015415040e7b'),
	('H0000002', 14, '\x28b52ffd0000250100e2c1060dc01b008bff4195dbe5969dfd7c3b28ac2a09b5fcbf192a90a801015414040e66'),
	('H0000002', 15, '\x28b52ffd0000050200a2430d16806b00b0e35e605d497bed1665df79768d185c4beb01092544ca5c6ea562a8862df4a8bbc361ad31c50ffcc28f6ddb22c31f8c7f0210059516561728'),
	('H0000001', 16, '\x28b52ffd00004d01008202080fb007041d3cf28e5ce8661e8ed79d07d249618c7452ca017cd8b68d083e8507015415040e7b'),
	('H0000001', 17, '\x28b52ffd0000250100e2c1060dc01b008bff4115b3e436915bf83b28ac2a09b5fcbf192a90a801015414040e66'),
	('H0000001', 18, '\x28b52ffd00000d0200a2830d16804d006017fe67b64848e4cd0743a463632c5313b2070917226536b79231d4c31646ea2e81586b4ef103bff01f6ddb2ac31f8cfc010210059516561728');
INSERT INTO public_sync.migrations VALUES
	(1, 0, true, '2026-12-31 06:21:36.508912'),
	(2, 2, true, '2026-12-31 06:21:36.514916'),
	(3, 3, true, '2026-12-31 06:21:36.55048'),
	(4, 4, true, '2026-12-31 06:21:36.559568'),
	(5, 5, true, '2026-12-31 06:21:36.562765'),
	(6, 6, true, '2026-12-31 06:21:36.566801'),
	(7, 7, true, '2026-12-31 06:21:36.575834'),
	(8, 8, true, '2026-12-31 06:21:36.593836'),
	(9, 9, true, '2026-12-31 06:21:36.596628'),
	(10, 10, true, '2026-12-31 06:21:36.599875');
INSERT INTO public_sync.river_job VALUES
	(1, 'completed', 1, 4, '2026-12-31 06:21:36.745371+00', '2026-12-31 06:21:36.737365+00', '2026-12-31 06:21:36.817643+00', '2026-12-31 06:21:36.737365+00', 1, '{"number": 0, "run_id": 1}', '{"hotelsync EOCANRYENR532C6AKE6XYKGSAN"}', NULL, 'hotelsync_task', '{"cancel_attempted_at": "2026-12-31T06:21:36.992310869Z"}', 'run_1', '{}', NULL, NULL),
	(2, 'completed', 1, 4, '2026-12-31 06:21:36.85603+00', '2026-12-31 06:21:36.819953+00', '2026-12-31 06:21:36.898394+00', '2026-12-31 06:21:36.819953+00', 1, '{"number": 1, "run_id": 1}', '{"hotelsync EOCANRYENR532C6AKE6XYKGSAN"}', NULL, 'hotelsync_task', '{"cancel_attempted_at": "2026-12-31T06:21:36.994866276Z"}', 'run_1', '{}', NULL, NULL),
	(3, 'completed', 1, 4, '2026-12-31 06:21:36.85603+00', '2026-12-31 06:21:36.819953+00', '2026-12-31 06:21:36.892493+00', '2026-12-31 06:21:36.819953+00', 1, '{"number": 2, "run_id": 1}', '{"hotelsync EOCANRYENR532C6AKE6XYKGSAN"}', NULL, 'hotelsync_task', '{"cancel_attempted_at": "2026-12-31T06:21:36.995653408Z"}', 'run_1', '{}', NULL, NULL),
	(4, 'completed', 1, 4, '2026-12-31 06:21:36.963563+00', '2026-12-31 06:21:36.900491+00', '2026-12-31 06:21:37.014581+00', '2026-12-31 06:21:36.900491+00', 1, '{"number": -1, "run_id": 1}', '{"hotelsync EOCANRYENR532C6AKE6XYKGSAN"}', NULL, 'hotelsync_task', '{"cancel_attempted_at": "2026-12-31T06:21:36.996416574Z"}', 'run_1', '{}', NULL, NULL),
	(5, 'completed', 1, 4, '2026-12-31 06:21:37.313594+00', '2026-12-31 06:21:37.289216+00', '2026-12-31 06:21:37.418121+00', '2026-12-31 06:21:37.289216+00', 1, '{"number": 0, "run_id": 2}', '{"hotelsync VE7WZEHSIAE7S53HCQIVKMYQ3T"}', NULL, 'hotelsync_task', '{}', 'run_2', '{}', NULL, NULL),
	(6, 'completed', 1, 4, '2026-12-31 06:21:37.518741+00', '2026-12-31 06:21:37.419995+00', '2026-12-31 06:21:37.570929+00', '2026-12-31 06:21:37.419995+00', 1, '{"number": 1, "run_id": 2}', '{"hotelsync VE7WZEHSIAE7S53HCQIVKMYQ3T"}', NULL, 'hotelsync_task', '{}', 'run_2', '{}', NULL, NULL),
	(7, 'completed', 1, 4, '2026-12-31 06:21:37.518741+00', '2026-12-31 06:21:37.419995+00', '2026-12-31 06:21:37.604591+00', '2026-12-31 06:21:37.419995+00', 1, '{"number": 2, "run_id": 2}', '{"hotelsync VE7WZEHSIAE7S53HCQIVKMYQ3T"}', NULL, 'hotelsync_task', '{"cancel_attempted_at": "2026-12-31T06:21:37.77520578Z"}', 'run_2', '{}', NULL, NULL),
	(8, 'completed', 1, 4, '2026-12-31 06:21:37.739779+00', '2026-12-31 06:21:37.607991+00', '2026-12-31 06:21:37.801252+00', '2026-12-31 06:21:37.607991+00', 1, '{"number": -1, "run_id": 2}', '{"hotelsync VE7WZEHSIAE7S53HCQIVKMYQ3T"}', NULL, 'hotelsync_task', '{"cancel_attempted_at": "2026-12-31T06:21:37.77796259Z"}', 'run_2', '{}', NULL, NULL),
	(9, 'completed', 1, 4, '2026-12-31 06:21:37.982171+00', '2026-12-31 06:21:37.968653+00', '2026-12-31 06:21:38.044655+00', '2026-12-31 06:21:37.968653+00', 1, '{"number": 0, "run_id": 3}', '{"hotelsync Y7A3U3T7YJ2WIBMQELRVX3RLOJ"}', NULL, 'hotelsync_task', '{"cancel_attempted_at": "2026-12-31T06:21:38.237941892Z"}', 'run_3', '{}', NULL, NULL),
	(10, 'completed', 1, 4, '2026-12-31 06:21:38.086291+00', '2026-12-31 06:21:38.047006+00', '2026-12-31 06:21:38.165637+00', '2026-12-31 06:21:38.047006+00', 1, '{"number": 1, "run_id": 3}', '{"hotelsync Y7A3U3T7YJ2WIBMQELRVX3RLOJ"}', NULL, 'hotelsync_task', '{"cancel_attempted_at": "2026-12-31T06:21:38.241024791Z"}', 'run_3', '{}', NULL, NULL),
	(11, 'completed', 1, 4, '2026-12-31 06:21:38.086291+00', '2026-12-31 06:21:38.047006+00', '2026-12-31 06:21:38.159969+00', '2026-12-31 06:21:38.047006+00', 1, '{"number": 2, "run_id": 3}', '{"hotelsync Y7A3U3T7YJ2WIBMQELRVX3RLOJ"}', NULL, 'hotelsync_task', '{"cancel_attempted_at": "2026-12-31T06:21:38.24545298Z"}', 'run_3', '{}', NULL, NULL),
	(12, 'completed', 1, 4, '2026-12-31 06:21:38.194784+00', '2026-12-31 06:21:38.16738+00', '2026-12-31 06:21:38.259181+00', '2026-12-31 06:21:38.16738+00', 1, '{"number": -1, "run_id": 3}', '{"hotelsync Y7A3U3T7YJ2WIBMQELRVX3RLOJ"}', NULL, 'hotelsync_task', '{"cancel_attempted_at": "2026-12-31T06:21:38.246501334Z"}', 'run_3', '{}', NULL, NULL);
INSERT INTO public_sync.river_migration VALUES
	('main', 1, '2026-12-31 06:21:36.603246+00'),
	('main', 2, '2026-12-31 06:21:36.608552+00'),
	('main', 3, '2026-12-31 06:21:36.624853+00'),
	('main', 4, '2026-12-31 06:21:36.627316+00'),
	('main', 5, '2026-12-31 06:21:36.633111+00'),
	('main', 6, '2026-12-31 06:21:36.646194+00'),
	('main', 7, '2026-12-31 06:21:36.64868+00'),
	('main', 8, '2026-12-31 06:21:36.655029+00');
INSERT INTO public_sync.river_queue VALUES
	('run_1', '2026-12-31 06:21:36.74403+00', '{}', NULL, '2026-12-31 06:21:36.74403+00'),
	('run_2', '2026-12-31 06:21:37.294006+00', '{}', NULL, '2026-12-31 06:21:37.294006+00'),
	('run_3', '2026-12-31 06:21:37.98042+00', '{}', NULL, '2026-12-31 06:21:37.98042+00');
INSERT INTO public_sync.runs OVERRIDING SYSTEM VALUE VALUES
	(2, 'sync', '41799fa6858ef406bab14ce4ce244050', NULL, 0, false, true, 'acme@c6b2e921230cc9d7', '127.0.0.1:44621', 'table', '{"zone": "UTC", "history": 604800000000000, "retention": 2592000000000000, "partitions": 4, "change_guard": "warn", "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'succeeded', '', '2026-12-31 06:21:37.206493+00', '2026-12-31 06:21:37.770593+00', NULL, 2, false, 0, 0, false, false, '{"shop.room": {"deleted": 0, "written": 2}, "shop.photo": {"deleted": 0, "written": 2}, "shop.property": {"deleted": 0, "written": 2}}', 5, 0, 0, 0.514648813, 'id', '', 0, false, '{}', '{}', '', 1, false, NULL, '2026-12-31 06:21:37.804985+00', 0.070389),
	(1, 'sync', '41799fa6858ef406bab14ce4ce244050', NULL, 0, false, true, 'acme@a550c4428e7198ae', '127.0.0.1:44621', 'table', '{"zone": "UTC", "history": 604800000000000, "retention": 2592000000000000, "partitions": 4, "change_guard": "warn", "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'succeeded', '', '2026-12-31 06:21:36.666792+00', '2026-12-31 06:21:36.987335+00', NULL, 2, false, 0, 1, false, false, '{"shop.room": {"deleted": 0, "written": 2}, "shop.photo": {"deleted": 0, "written": 2}, "shop.property": {"deleted": 0, "written": 2}}', 5, 0, 0, 0.287277015, 'id', '', 0, false, '{"streaks": [{"Harm": "same", "Hits": 1, "Name": "shop.property.title", "Score": 4, "Hotels": 1, "Alarmed": false, "Example": {"New": "good", "Old": "Theirs", "HotelID": "H0000001"}, "OldValues": [2042273948]}]}', '{}', '', 1, false, NULL, '2026-12-31 06:21:37.024546+00', 0.039972),
	(3, 'sync', '41799fa6858ef406bab14ce4ce244050', NULL, 0, false, true, 'acme@c6b2e921230cc9d7', '127.0.0.1:44621', 'table', '{"zone": "UTC", "history": 604800000000000, "retention": 2592000000000000, "partitions": 4, "change_guard": "warn", "partition_by": "auto", "failure_budget": 0, "max_remove_percent": 10}', 1000, false, 'succeeded', '', '2026-12-31 06:21:37.888855+00', '2026-12-31 06:21:38.221388+00', NULL, 2, false, 0, 2, false, false, '{"shop.room": {"deleted": 2, "written": 2}, "shop.photo": {"deleted": 2, "written": 2}, "shop.property": {"deleted": 0, "written": 2}}', 5, 0, 0, 0.29559945, 'id', '', 0, false, '{"streaks": [{"Harm": "same", "Hits": 2, "Name": "shop.property.title", "Score": 8, "Hotels": 2, "Alarmed": false, "Example": {"New": "bad", "Old": "good", "HotelID": "H0000001"}, "OldValues": [4200608216]}, {"Harm": "same", "Hits": 2, "Name": "shop.room.code", "Score": 8, "Hotels": 2, "Alarmed": false, "Example": {"New": "bad", "Old": "good", "HotelID": "H0000001"}, "OldValues": [4200608216]}, {"Harm": "same", "Hits": 2, "Name": "shop.photo.url", "Score": 8, "Hotels": 2, "Alarmed": false, "Example": {"New": "https://example.com/bad", "Old": "https://example.com/good", "HotelID": "H0000001"}, "OldValues": [1038455993]}]}', '{}', '', 1, false, NULL, '2026-12-31 06:21:38.267306+00', 0.032231);
INSERT INTO public_sync.spending VALUES
	('2026-12-31', 15);
INSERT INTO public_sync.state VALUES
	(true, 'acme', NULL, 0, '{"tables": [{"name": "shop.property", "merge": true, "scope": [{"value": "acme", "column": "supplier"}], "columns": [{"name": "title", "type": "text not null"}, {"name": "listed", "type": "boolean not null"}], "hotel_id": "code", "on_remove": [{"value": "false", "column": "listed"}], "keeps_removed": true}, {"key": ["code"], "name": "shop.room", "merge": true, "parent": {"table": "shop.property", "column": "property_id", "references": "id"}, "columns": [{"name": "code", "type": "text"}]}, {"name": "shop.photo", "parent": {"table": "shop.property", "column": "property_id", "references": "id"}, "columns": [{"name": "url", "type": "text not null"}], "position": "sort_order"}], "without_standard": true}', '-infinity', '2026-12-31 06:21:37.888855+00', 'acme@c6b2e921230cc9d7');
INSERT INTO public_sync.tasks VALUES
	(1, 0, 'done', 1, 'hotelsync EOCANRYENR532C6AKE6XYKGSAN', 0, '2026-12-31 06:21:36.666792+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(3, 2, 'done', 11, 'hotelsync Y7A3U3T7YJ2WIBMQELRVX3RLOJ', 0, '2026-12-31 06:21:38.020235+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(3, 1, 'done', 10, 'hotelsync Y7A3U3T7YJ2WIBMQELRVX3RLOJ', 0, '2026-12-31 06:21:38.020235+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(1, 2, 'done', 3, 'hotelsync EOCANRYENR532C6AKE6XYKGSAN', 0, '2026-12-31 06:21:36.807025+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(1, 1, 'done', 2, 'hotelsync EOCANRYENR532C6AKE6XYKGSAN', 0, '2026-12-31 06:21:36.807025+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(1, -1, 'done', 4, 'hotelsync EOCANRYENR532C6AKE6XYKGSAN', 0, '2026-12-31 06:21:36.899613+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(3, -1, 'done', 12, 'hotelsync Y7A3U3T7YJ2WIBMQELRVX3RLOJ', 0, '2026-12-31 06:21:38.166666+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(2, 0, 'done', 5, 'hotelsync VE7WZEHSIAE7S53HCQIVKMYQ3T', 0, '2026-12-31 06:21:37.206493+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(2, 1, 'done', 6, 'hotelsync VE7WZEHSIAE7S53HCQIVKMYQ3T', 0, '2026-12-31 06:21:37.372055+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(2, 2, 'done', 7, 'hotelsync VE7WZEHSIAE7S53HCQIVKMYQ3T', 0, '2026-12-31 06:21:37.372055+00', '', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(2, -1, 'done', 8, 'hotelsync VE7WZEHSIAE7S53HCQIVKMYQ3T', 0, '2026-12-31 06:21:37.606723+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0),
	(3, 0, 'done', 9, 'hotelsync Y7A3U3T7YJ2WIBMQELRVX3RLOJ', 0, '2026-12-31 06:21:37.888855+00', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, false, '{}', 0, 0);
INSERT INTO shop.photo VALUES
	(2, 1, 'https://example.com/good'),
	(1, 1, 'https://example.com/good'),
	(4, 1, 'https://example.com/bad'),
	(3, 1, 'https://example.com/bad');
INSERT INTO shop.property OVERRIDING SYSTEM VALUE VALUES
	(2, 'globex', 'H0000002', 'good', true),
	(1, 'globex', 'H0000001', 'good', true),
	(3, 'acme', 'H0000001', 'bad', true),
	(4, 'acme', 'H0000002', 'bad', true);
INSERT INTO shop.room VALUES
	(2, 'good'),
	(1, 'good'),
	(4, 'bad'),
	(3, 'bad');
SELECT pg_catalog.setval('public_sync.change_log_id_seq', 18, true);
SELECT pg_catalog.setval('public_sync.compensation_id_seq', 1, false);
SELECT pg_catalog.setval('public_sync.listing_id_seq', 3, true);
SELECT pg_catalog.setval('public_sync.migrations_id_seq', 10, true);
SELECT pg_catalog.setval('public_sync.river_job_id_seq', 12, true);
SELECT pg_catalog.setval('public_sync.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public_sync.runs_id_seq', 3, true);
SELECT pg_catalog.setval('shop.property_id_seq', 4, true);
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
ALTER TABLE ONLY shop.photo
    ADD CONSTRAINT photo_pkey PRIMARY KEY (property_id, sort_order);
ALTER TABLE ONLY shop.property
    ADD CONSTRAINT property_pkey PRIMARY KEY (id);
ALTER TABLE ONLY shop.property
    ADD CONSTRAINT property_supplier_code_key UNIQUE (supplier, code);
ALTER TABLE ONLY shop.room
    ADD CONSTRAINT room_pkey PRIMARY KEY (property_id, code);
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
ALTER TABLE ONLY shop.photo
    ADD CONSTRAINT photo_property_id_fkey FOREIGN KEY (property_id) REFERENCES shop.property(id);
ALTER TABLE ONLY shop.room
    ADD CONSTRAINT room_property_id_fkey FOREIGN KEY (property_id) REFERENCES shop.property(id);
