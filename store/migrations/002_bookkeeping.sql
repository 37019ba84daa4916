-- One row, for what holds across runs.
CREATE TABLE {sync}.state (
    single          boolean PRIMARY KEY DEFAULT true CHECK (single),
    supplier        text,
    scheduled_until timestamptz,
    pruned_through  bigint NOT NULL DEFAULT 0 -- the latest run whose changes are forgotten
);
INSERT INTO {sync}.state DEFAULT VALUES;

CREATE TABLE {sync}.runs (
    id                 bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    kind               text NOT NULL,
    scope              text NOT NULL, -- a hash of what was asked for: the same command resumes the run
    since              timestamptz,
    sample             integer NOT NULL,
    repair             boolean NOT NULL,
    from_listing       boolean NOT NULL,
    profile            text NOT NULL, -- the supplier profile's fingerprint
    host               text NOT NULL, -- the supplier's
    write_mode         text NOT NULL,
    limits             jsonb NOT NULL, -- the settings that hold for the run, whichever process applies them
    rate               double precision NOT NULL,
    allow_removals     boolean NOT NULL,
    status             text NOT NULL DEFAULT 'running',
    message            text NOT NULL DEFAULT '',
    started_at         timestamptz NOT NULL DEFAULT now(),
    stopped_at         timestamptz,
    attended_at        timestamptz DEFAULT now(), -- stands in for a heartbeat until a worker joins
    listed             integer NOT NULL DEFAULT 0,
    repeated           boolean NOT NULL DEFAULT false, -- some hotels in flight were handed out again
    failures_forgiven  integer NOT NULL DEFAULT 0, -- failures from before the last resume
    stored             integer, -- hotels at its start, if it covers the catalogue
    emptying_stopped   boolean NOT NULL DEFAULT false, -- the emptying guard has stepped in
    gone_asked_again   boolean NOT NULL DEFAULT false,
    table_totals       jsonb, -- summed from change_log when the run ends
    -- What workers that have left used. Those at work keep their own counts.
    requests           bigint NOT NULL DEFAULT 0,
    quota_seconds      double precision NOT NULL DEFAULT 0,
    supplier_seconds   double precision NOT NULL DEFAULT 0,
    database_seconds   double precision NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX one_running_run ON {sync}.runs (status) WHERE status = 'running';

-- A row is a lease: every transaction that writes for a run first locks its worker's row.
CREATE TABLE {sync}.workers (
    id                  text PRIMARY KEY,
    run_id              bigint NOT NULL REFERENCES {sync}.runs ON DELETE CASCADE,
    name                text NOT NULL,
    seen_at             timestamptz NOT NULL DEFAULT now(),
    busy                boolean NOT NULL DEFAULT false,
    share               double precision NOT NULL DEFAULT 0,
    bottleneck          text NOT NULL DEFAULT '',
    hotels_per_second   double precision NOT NULL DEFAULT 0,
    requests_per_second double precision NOT NULL DEFAULT 0,
    requests            bigint NOT NULL DEFAULT 0,
    quota_seconds       double precision NOT NULL DEFAULT 0,
    supplier_seconds    double precision NOT NULL DEFAULT 0,
    database_seconds    double precision NOT NULL DEFAULT 0
);

-- A run's plan (number 0), partitions (from 1) and finish (-1). The row, not its
-- River job, is the authority. The finish's counts correct the partitions' sums.
CREATE TABLE {sync}.tasks (
    run_id      bigint REFERENCES {sync}.runs ON DELETE CASCADE,
    number      integer,
    state       text NOT NULL DEFAULT 'pending',
    job_id      bigint,
    worker_id   text,
    setbacks    integer NOT NULL DEFAULT 0, -- failures since the last progress
    not_before  timestamptz NOT NULL DEFAULT now(),
    error       text NOT NULL DEFAULT '',
    size        integer NOT NULL DEFAULT 0,
    settled     integer NOT NULL DEFAULT 0,
    written     integer NOT NULL DEFAULT 0,
    unchanged   integer NOT NULL DEFAULT 0,
    unreachable integer NOT NULL DEFAULT 0,
    rejected    integer NOT NULL DEFAULT 0,
    gone        integer NOT NULL DEFAULT 0,
    missing     integer NOT NULL DEFAULT 0,
    different   integer NOT NULL DEFAULT 0,
    extra       integer NOT NULL DEFAULT 0,
    removed     integer NOT NULL DEFAULT 0,
    dropped     bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (run_id, number)
);

-- Pages of ids as they arrive, until the plan has cut them into chunks.
CREATE TABLE {sync}.listing (
    run_id bigint NOT NULL REFERENCES {sync}.runs ON DELETE CASCADE,
    ids    text[] COLLATE "C" NOT NULL
);

-- Up to 1,000 ids of a partition, with one letter of outcome for each. A row for
-- every id would write more WAL than a night's changes do.
CREATE TABLE {sync}.chunks (
    run_id    bigint REFERENCES {sync}.runs ON DELETE CASCADE,
    partition integer,
    number    integer,
    listed    boolean NOT NULL, -- false for stored hotels that the listing lacks
    outcomes  text NOT NULL,
    ids       text[] COLLATE "C" NOT NULL,
    PRIMARY KEY (run_id, partition, number)
);

CREATE VIEW {sync}.outcomes AS
SELECT run_id, partition, number AS chunk, listed, hotel_id, outcome
FROM {sync}.chunks, unnest(ids, string_to_array(outcomes, NULL)) AS one (hotel_id, outcome);

-- What the emptying guard counts: the hotels that a run let lose all their rows in a table.
CREATE TABLE {sync}.emptied (
    run_id     bigint REFERENCES {sync}.runs ON DELETE CASCADE,
    table_name text,
    hotel_id   text COLLATE "C",
    PRIMARY KEY (run_id, table_name, hotel_id)
);

-- The examples that a verify run reports.
CREATE TABLE {sync}.findings (
    run_id      bigint NOT NULL REFERENCES {sync}.runs ON DELETE CASCADE,
    hotel_id    text COLLATE "C" NOT NULL,
    kind        text NOT NULL,
    details     jsonb NOT NULL,
    PRIMARY KEY (run_id, hotel_id)
);

CREATE TABLE {sync}.compensation (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    hotel_id        text COLLATE "C" NOT NULL,
    stage           text NOT NULL,
    table_name      text NOT NULL, -- empty unless the stage is write
    cause           text NOT NULL,
    error           text NOT NULL,
    attempts        integer NOT NULL,
    replays         integer NOT NULL DEFAULT 0,
    replayed_at     timestamptz,
    parked          boolean NOT NULL DEFAULT false,
    run_id          bigint NOT NULL, -- of the last failure
    first_failed_at timestamptz NOT NULL DEFAULT now(),
    last_failed_at  timestamptz NOT NULL DEFAULT now(),
    resolved_at     timestamptz,
    dismissed       boolean NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX open_entries ON {sync}.compensation (hotel_id, stage, table_name) WHERE resolved_at IS NULL;

-- One row for each table that a transaction wrote.
CREATE TABLE {sync}.change_log (
    run_id       bigint NOT NULL,
    table_name   text NOT NULL,
    removed      boolean NOT NULL,
    rows_deleted bigint NOT NULL,
    rows_written bigint NOT NULL,
    changed_at   timestamptz NOT NULL DEFAULT now(),
    hotel_ids    text[] COLLATE "C" NOT NULL
);
CREATE INDEX ON {sync}.change_log (run_id);

-- Public: what each run changed.
CREATE VIEW {sync}.hotel_changes AS
SELECT run_id, hotel_id,
       CASE WHEN bool_or(removed) THEN 'removed' ELSE 'changed' END AS change,
       array_agg(DISTINCT table_name ORDER BY table_name) AS tables,
       max(changed_at) AS changed_at
FROM {sync}.change_log, unnest(hotel_ids) AS hotel_id
GROUP BY run_id, hotel_id;

-- During a swap run, the tables (a bit each) in which a hotel's shadow rows replace the live ones.
CREATE TABLE {sync}.staged (
    hotel_id text COLLATE "C" PRIMARY KEY,
    tables   integer NOT NULL,
    removed  boolean NOT NULL
);
