package run

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/guard"
	"hotelsync/internal/model"
	"hotelsync/internal/policy"
)

// Request describes a run to start.
type Request struct {
	Kind policy.Kind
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
	// Findings are those that an Accept writes, or none for all. IDs may narrow it.
	Findings []int64 `json:",omitempty"`
	// AllowRemovals and AllowChanges are the run's guard.Permits.
	AllowRemovals, AllowChanges bool
	// Exclusive refuses to join or cancel a live run, as a Full run otherwise would.
	Exclusive bool

	automatic bool
	// function is the one that an AfterWrite calls. A run for another is not resumed.
	function string
}

// policyRequest returns what the request's policy depends on.
func (r Request) policyRequest() policy.Request {
	request := policy.Request{Kind: r.Kind, FromFile: r.File != "", Repair: r.Repair, Automatic: r.automatic}
	switch {
	case len(r.IDs) > 0:
		request.Hotels = policy.Given
	case !r.Since.IsZero():
		request.Hotels = policy.Changed
	case r.Sample != 0:
		request.Hotels = policy.Sample
	}
	return request
}

// Policy returns the zero Policy for a request that Check refuses.
func (r Request) Policy() policy.Policy {
	p, _ := policy.Of(r.policyRequest())
	return p
}

// Check says what is wrong with a request. Start calls it too.
func (e *Engine) Check(r Request) error {
	narrowings := 0
	for _, given := range []bool{len(r.IDs) > 0, !r.Since.IsZero(), r.Sample != 0} {
		if given {
			narrowings++
		}
	}
	p, exists := policy.Of(r.policyRequest())
	switch {
	case narrowings > 1:
		return errors.New("give only one of ids, since and sample")
	case r.File != "" && narrowings > 0:
		return errors.New("a file is the whole catalogue, so it goes with no ids, since or sample")
	case !p.Reports && (r.Sample != 0 || r.Repair):
		return errors.New("only verify takes sample and repair")
	case !exists && narrowings == 0:
		return errors.New("no hotel ids were given")
	case !exists, p.Hotels == policy.Failing && narrowings > 0:
		return fmt.Errorf("a %s run takes no such ids, since or sample", r.Kind)
	case (p.Source == policy.History) != (r.UndoRun != 0), p.Source == policy.History && !r.Since.IsZero():
		return errors.New("an undo takes the run to undo, and perhaps hotel ids")
	case p.Source == policy.HeldRows && !r.Since.IsZero(), p.Source != policy.HeldRows && len(r.Findings) > 0:
		return errors.New("only an accept takes findings, and with them only hotel ids")
	case p.Source == policy.StoredRows && !r.Since.IsZero():
		return errors.New("after-write takes only hotel ids")
	case p.Source == policy.StoredRows && (e.config.Profile == nil || e.config.Profile.Model().AfterWrite == nil):
		return errors.New("the profile's model has no after_write; add it, or set HOTELSYNC_SUPPLIER to the profile that has")
	case r.All && !p.IsNight:
		return errors.New("only a full sync can take all hotels, so give no ids or since with it")
	case r.Sample < 0 || r.Sample > maxSample:
		return fmt.Errorf("the sample must be between 1 and %d hotels", maxSample)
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

func (r Request) permits() guard.Permits {
	return guard.Permits{AllowRemovals: r.AllowRemovals, AllowChanges: r.AllowChanges}
}

// scope is the same for requests that should resume each other's runs.
func (r Request) scope() string {
	if r.Lookback > 0 {
		r.Since = time.Time{}
	}
	r.Since, r.Entries.AsOf = r.Since.UTC(), r.Entries.AsOf.UTC()
	r.All, r.AllowRemovals, r.AllowChanges, r.Exclusive = false, false, false, false
	if len(r.IDs) == 0 {
		r.IDs = nil
	}
	encoded, _ := json.Marshal(r) // it holds only text, numbers and times
	return fmt.Sprintf("%.16x", sha256.Sum256(append(encoded, r.function...)))
}
