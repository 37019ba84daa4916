package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"hotelsync/internal/pg"
)

// Started says which run a request led to.
type Started struct {
	RunID int64
	// Resumed is true if the run already existed.
	Resumed bool
}

// Start makes the requested run the active one: it joins or resumes an
// unfinished run of the same request, or else creates one. It does none of the
// work. If a live run is in the way, the error is a *ConflictError.
func (e *Engine) Start(ctx context.Context, request Request) (Started, error) {
	if err := e.Check(request); err != nil {
		return Started{}, err
	}
	return e.start(ctx, request, func(*steering) error { return nil })
}

var errOvertaken = errors.New("another process changed the active run")

// start calls claim in the same transaction, before it changes anything.
func (e *Engine) start(ctx context.Context, request Request, claim func(*steering) error) (started Started, err error) {
	for {
		// Watching for a heartbeat takes time, so it is done before the lock is taken.
		seen, live, err := e.lookAtActive(ctx, request)
		if err != nil {
			return Started{}, err
		}
		err = e.steer(ctx, func(c *steering) error {
			active, err := loadRun(ctx, c.Conn, isRunning)
			if err != nil && !errors.Is(err, ErrNoRun) {
				return err
			}
			if active.ID != seen.ID || (!live && active.Alive && !e.joins(request, active)) {
				return errOvertaken
			}
			if err := claim(c); err != nil {
				return err
			}
			started, err = c.start(ctx, request, active, live)
			return err
		})
		if !errors.Is(err, errOvertaken) {
			return started, err
		}
	}
}

func (e *Engine) lookAtActive(ctx context.Context, request Request) (active runRow, live bool, err error) {
	err = e.patiently(ctx, e.config.Log, func() error {
		active, err = loadRun(ctx, e.db.Conn, isRunning)
		if err == nil && !e.joins(request, active) {
			live, err = e.attended(ctx, active)
		}
		if errors.Is(err, ErrNoRun) {
			return nil
		}
		return err
	})
	return active, live, err
}

// joins reports whether the request takes up the active run, attended or not.
func (e *Engine) joins(request Request, active runRow) bool {
	return request.Kind == Full && active.Kind == Full && !request.Exclusive && !e.expired(active) && e.mismatch(active) == nil
}

func (c *steering) start(ctx context.Context, request Request, active runRow, live bool) (Started, error) {
	if request.Kind != Remove {
		if err := c.bindSupplier(ctx); err != nil {
			return Started{}, err
		}
	}
	var err error
	switch {
	case active.ID == 0:
	case live && (request.Exclusive || request.Kind != Full):
		return Started{}, clash(active)
	case c.engine.joins(request, active), live && active.Kind == Full:
		if err := c.engine.mismatch(active); err != nil {
			return Started{}, err
		}
		return Started{active.ID, true}, c.adopt(ctx, active, request.AllowRemovals)
	case request.Kind == Full && active.Kind != Full:
		err = c.cancel(ctx, active, "cancelled to make way for a full sync")
	default:
		if _, err = evict(ctx, c.Tx, `true`); err == nil {
			_, err = pauseRun(ctx, c.Tx, active.ID, "no process was working on it when another run began; the command that started it resumes it")
			c.stopped = append(c.stopped, active.ID)
		}
	}
	if err != nil {
		return Started{}, err
	}
	earlier, err := c.resumable(ctx, request)
	if err != nil {
		return Started{}, err
	}
	switch {
	case earlier.ID == 0:
	case request.Lookback > 0:
		// The window has moved on. One run over both leaves no change out.
		request.Since = *earlier.Since
		if err := c.cancel(ctx, earlier, "closed unfinished: the next run covers its time too"); err != nil {
			return Started{}, err
		}
	default:
		return Started{earlier.ID, true}, c.resume(ctx, earlier, request.AllowRemovals)
	}
	id, err := c.create(ctx, request)
	return Started{RunID: id}, err
}

// resumable returns the paused run that the request takes up, if there is one.
// It closes the paused runs that are past resuming.
func (c *steering) resumable(ctx context.Context, request Request) (found runRow, err error) {
	paused, err := loadRuns(ctx, c.Conn, `status = 'paused'`)
	if err != nil {
		return found, err
	}
	scope := request.scope()
	for _, r := range paused {
		outdated, err := c.outdated(ctx, r)
		if err != nil {
			return found, err
		}
		switch same := r.Scope == scope; {
		case c.engine.expired(r):
			err = c.cancel(ctx, r, fmt.Sprintf("closed unfinished: it began more than %s ago (HOTELSYNC_MAX_RUN_AGE)", c.engine.config.MaxRunAge))
		case same && c.engine.mismatch(r) != nil:
			err = c.cancel(ctx, r, "closed unfinished: the supplier profile or write mode has changed")
		case same && outdated:
			err = c.cancel(ctx, r, "closed unfinished: another run has since changed what it was to look at")
		case same:
			found = r
		}
		if err != nil {
			return found, err
		}
	}
	return found, nil
}

// bindSupplier keeps two suppliers' ids apart. A schema without hotels is still free.
func (c *steering) bindSupplier(ctx context.Context) error {
	name := c.engine.config.Profile.Name()
	var bound *string
	if err := c.QueryRow(ctx, `SELECT supplier FROM {sync}.state`).Scan(&bound); err != nil || (bound != nil && *bound == name) {
		return err
	}
	var taken bool
	err := c.QueryRow(ctx, `SELECT EXISTS (SELECT FROM {live}.hotels) OR EXISTS (SELECT FROM {live}.hotel_summaries)
		OR EXISTS (SELECT FROM {sync}.workers WHERE seen_at > now() - `+leaseSQL+`)`).Scan(&taken)
	if err != nil {
		return err
	}
	if bound != nil && taken {
		return &MismatchError{fmt.Sprintf("schema %s holds the hotels of supplier %q, not of %q; one schema serves one supplier, so set another HOTELSYNC_SCHEMA or correct HOTELSYNC_SUPPLIER",
			c.Schema, *bound, name)}
	}
	return c.Exec(ctx, `UPDATE {sync}.state SET supplier = $1`, name)
}

const idsPerPage = 5000

func (c *steering) create(ctx context.Context, request Request) (id int64, err error) {
	// Workers of a run that has just paused may still be writing what they fetched.
	if _, err := evict(ctx, c.Tx, `true`); err != nil {
		return 0, err
	}
	var since *time.Time
	if !request.Since.IsZero() {
		since = &request.Since
	}
	config := c.engine.config
	err = c.QueryRow(ctx, `
		WITH run AS (
			INSERT INTO {sync}.runs (kind, scope, since, sample, repair, from_listing, profile, host, write_mode, limits, rate, allow_removals)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) RETURNING id)
		INSERT INTO {sync}.tasks (run_id, number) SELECT id, $13 FROM run RETURNING run_id`,
		request.Kind, request.scope(), since, request.Sample, request.Repair, request.fromListing(),
		c.engine.fingerprint(), c.engine.host(), config.Mode, config.limits(), config.Rate, request.AllowRemovals, planTask).Scan(&id)
	if err != nil {
		return 0, err
	}
	for page := range slices.Chunk(request.IDs, idsPerPage) {
		if err := addPage(ctx, c.Conn, id, page); err != nil {
			return 0, err
		}
	}
	for after := ""; request.Kind == Replay; {
		page, err := failuresIn(c.Conn).Hotels(ctx, request.Entries, after, idsPerPage)
		if err != nil || len(page) == 0 {
			return id, err
		}
		if err := addPage(ctx, c.Conn, id, page); err != nil {
			return 0, err
		}
		after = page[len(page)-1]
	}
	return id, nil
}

func addPage(ctx context.Context, conn pg.Conn, runID int64, ids []string) error {
	return conn.Exec(ctx, `
		WITH counted AS (UPDATE {sync}.runs SET listed = listed + cardinality($2::text[]) WHERE id = $1)
		INSERT INTO {sync}.listing VALUES ($1, $2)`, runID, ids)
}
