package run

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/model"
)

// Request describes a run to start.
type Request struct {
	Kind Kind
	// IDs or Since narrow a Targeted or Verify run. Remove takes IDs.
	IDs   []string
	Since time.Time
	// Lookback is set if Since was given as a length of time before now.
	Lookback time.Duration
	// File is the absolute path of a local file that a Full or Verify run takes as the whole catalogue.
	File string
	// Sample and Repair are for Verify.
	Sample int
	Repair bool
	// Entries narrows a Replay.
	Entries compensation.Filter
	// All has a Full run fetch every hotel, whatever RefreshNights is.
	All bool
	// UndoRun is the run that an Undo takes back, with all that was written after it. IDs may narrow it.
	UndoRun int64
	// AllowRemovals lifts the removal and emptying guards, and AllowChanges the change guard.
	AllowRemovals, AllowChanges bool
	// Exclusive refuses to join or cancel a live run, as a Full run otherwise would.
	Exclusive bool
}

// Check says what is wrong with a request. Start calls it too.
func (e *Engine) Check(r Request) error {
	scopes := 0
	for _, given := range []bool{len(r.IDs) > 0, !r.Since.IsZero(), r.Sample != 0} {
		if given {
			scopes++
		}
	}
	switch {
	case r.Kind != Full && r.Kind != Targeted && r.Kind != Replay && r.Kind != Verify && r.Kind != Remove && r.Kind != Undo:
		return fmt.Errorf("%q is no kind of run", r.Kind)
	case (r.Kind == Undo) != (r.UndoRun != 0), r.Kind == Undo && !r.Since.IsZero():
		return errors.New("an undo takes the run to undo, and perhaps hotel ids")
	case r.All && r.Kind != Full:
		return errors.New("only a full sync can take all hotels, so give no ids or since with it")
	case scopes > 1:
		return errors.New("give only one of ids, since and sample")
	case scopes > 0 && (r.Kind == Full || r.Kind == Replay):
		return fmt.Errorf("a %s run takes no ids, since or sample", r.Kind)
	case r.Kind == Targeted && scopes == 0, r.Kind == Remove && len(r.IDs) == 0:
		return errors.New("no hotel ids were given")
	case r.Kind != Verify && (r.Sample != 0 || r.Repair):
		return errors.New("only verify takes sample and repair")
	case r.Sample < 0 || r.Sample > maxSample:
		return fmt.Errorf("the sample must be between 1 and %d hotels", maxSample)
	case r.File != "" && (scopes > 0 || (r.Kind != Full && r.Kind != Verify)):
		return errors.New("a file is the whole catalogue, so it goes with no ids, since or sample")
	case r.File != "" && !e.config.Profile.HasBulk():
		return fmt.Errorf("the profile of supplier %s has no bulk, which says how the file's hotels are mapped", e.config.Profile.Name())
	case !r.Since.IsZero() && !e.config.Profile.ListsChanges():
		return fmt.Errorf("supplier %s cannot list what changed since a time; leave since out", e.config.Profile.Name())
	}
	for _, id := range r.IDs {
		if err := model.CheckID(id); err != nil {
			return fmt.Errorf("hotel id %.40q: %w", id, err)
		}
	}
	return nil
}

const maxSample = 1_000_000_000

func (r Request) permits() Permits {
	return Permits{AllowRemovals: r.AllowRemovals, AllowChanges: r.AllowChanges}
}

func (r Request) fromListing() bool { return r.Kind != Replay && r.Kind != Undo && len(r.IDs) == 0 }

// scope is the same for requests that should resume each other's runs. Paused runs
// are found by it, so the hashed text must stay as it is for the fields that it has.
// A new field may add to the text only when it is set.
func (r Request) scope() string {
	since := fmt.Sprint(r.Since.Unix())
	if r.Lookback > 0 {
		since = r.Lookback.String()
	}
	hash := sha256.New()
	f := r.Entries
	_, _ = fmt.Fprintf(hash, "%s %q %s %d %t compensation.Filter{HotelIDs:%#v, Stage:%q, Table:%q, Cause:%q, Search:%q, RunID:%d}",
		r.Kind, r.IDs, since, r.Sample, r.Repair, f.HotelIDs, f.Stage, f.Table, f.Cause, f.Search, f.RunID)
	if f.Parked || !f.AsOf.IsZero() {
		_, _ = fmt.Fprintf(hash, " parked %t as of %d", f.Parked, f.AsOf.UnixMicro())
	}
	if r.UndoRun != 0 {
		_, _ = fmt.Fprintf(hash, " undo %d", r.UndoRun)
	}
	if r.File != "" {
		_, _ = fmt.Fprintf(hash, " file %q", r.File)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}
