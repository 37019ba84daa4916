package run

import (
	"fmt"
	"time"

	"hotelsync/internal/ledger"
)

// ConflictError means that the state of a run, or of the tables, stands in the way of a request.
type ConflictError struct {
	RunID int64
	// Reason says what is in the way, and advice what to type about it.
	Reason, advice string
}

func (e *ConflictError) Error() string { return e.Reason + e.advice }

func conflict(r ledger.Run, format string, args ...any) error {
	return &ConflictError{RunID: r.ID, Reason: fmt.Sprintf(format, args...)}
}

func inTheWay(r ledger.Run) error {
	return &ConflictError{r.ID, fmt.Sprintf("run %d (%s) is in the way", r.ID, r.Kind),
		"; wait for it to end (hotelsync status shows its progress) or end it with hotelsync cancel"}
}

// decision is what a request leads to. With neither join nor resume, it creates a run.
type decision struct {
	join, resume *ledger.Run
	// pause and cancel clear the way first.
	pause  *ledger.Run
	cancel []cancellation
	// since is the new run's, which may reach further back than the request's.
	since time.Time
}

type cancellation struct {
	run ledger.Run
	why string
}

// decide is given the unfinished runs, the running one first, and whether a process is at work on that.
func decide(c Config, request Request, unfinished []ledger.Run, attended bool) (decision, error) {
	d, asked := decision{since: request.Since}, request.Policy()
	if len(unfinished) > 0 && unfinished[0].Status == ledger.Running {
		active := unfinished[0]
		cancels := asked.IsNight && active.GivesWay
		switch {
		case joins(c, request, active), attended && isSameNight(request, active):
			d.join = &active
			return d, c.mismatch(active)
		case attended && (request.Exclusive || !cancels):
			return d, inTheWay(active)
		case cancels:
			d.cancel, unfinished = []cancellation{{active, "cancelled to make way for a full sync"}}, unfinished[1:]
		default:
			d.pause = &active // from here on it is one of the paused runs
		}
	}
	scope := request.scope()
	for _, r := range unfinished {
		var why string
		switch {
		case r.FromEarlierRelease:
			why = "an earlier release of hotelsync began it"
		case c.expired(r):
			why = fmt.Sprintf("it began more than %s ago (HOTELSYNC_MAX_RUN_AGE)", c.MaxRunAge)
		case r.Scope != scope && r.Swaps() && asked.IsNight:
			why = "another full sync needs the place of its staged rows"
		case r.Scope != scope:
			continue
		case c.mismatch(r) != nil:
			why = "the supplier profile or write mode has changed"
		case outdated(r):
			why = "another run has since changed what it was to look at"
		case request.All && r.RefreshNights > 1:
			why = "the next run takes all hotels"
		case request.Lookback > 0:
			// The window has moved on. One run over both windows leaves no change out.
			why, d.since = "the next run covers its time too", *r.Since
		default:
			d.resume = &r
			continue
		}
		d.cancel = append(d.cancel, cancellation{r, "closed unfinished: " + why})
	}
	return d, nil
}

// isSameNight reports whether the running run does all that the request asks for.
func isSameNight(request Request, active ledger.Run) bool {
	takesEnough := !request.All || active.RefreshNights <= 1
	return request.Policy().IsNight && active.IsNight && active.File == request.File && takesEnough && !request.Exclusive
}

// joins reports whether the request takes up the running run, attended or not.
func joins(c Config, request Request, active ledger.Run) bool {
	return isSameNight(request, active) && !c.expired(active) && c.mismatch(active) == nil
}

// outdated reports a paused run whose ids or findings no longer describe the database.
func outdated(r ledger.Run) bool {
	return r.Overtaken && r.GoesStale
}

// whyNotResume says what keeps a run from being resumed by its id, or returns nil.
func whyNotResume(c Config, r ledger.Run) error {
	switch {
	case r.Status != ledger.Paused:
		return conflict(r, "run %d is not paused (%s)", r.ID, r.Status)
	case r.FromEarlierRelease:
		return conflict(r, "an earlier release of hotelsync began run %d; start a new one", r.ID)
	case c.expired(r):
		return conflict(r, "run %d is older than HOTELSYNC_MAX_RUN_AGE; start a new one", r.ID)
	case r.File != "":
		return conflict(r, "run %d reads the file %s; only the command that started it can resume it", r.ID, r.File)
	case c.mismatch(r) != nil:
		return conflict(r, "%v", c.mismatch(r))
	case outdated(r):
		return conflict(r, "another run has written since run %d paused; start a new %s", r.ID, r.Kind)
	}
	return nil
}
