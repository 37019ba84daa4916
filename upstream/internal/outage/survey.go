package outage

import (
	"context"
	"slices"
	"time"

	"hotelsync/upstream/internal/attempt"
)

// finding is what probes showed about the supplier.
type finding uint8

const (
	unclear finding = iota // nothing speaks against the supplier
	works
	down
	keyRefused
)

const (
	// With no healthy hotel to compare with, this many failing ones make an outage.
	// Fewer are taken for broken, so that a sync of one does not wait out the patience.
	manyFailing = 4
	// How many hotels of each kind an examination tries.
	recentProbes, knownProbes, otherProbes = 2, 4, 3

	shortestProbeWait, longestProbeWait, longestRetryAfter = 50 * time.Millisecond, 15 * time.Second, time.Minute
)

// survey chooses the probes of one inquiry and weighs their results.
type survey struct {
	config    Config
	evidence  *evidence
	trigger   attempt.Result // the failure that led to the inquiry
	ofListing bool           // the trigger was a listing's, not a hotel's
	began     time.Duration  // on config.Clock

	tried      []string                // hotels whose probes went wrong
	outcomes   map[attempt.Outcome]int // of those probes
	lastFailed string                  // the latest of them to fail outright
	refusal    attempt.Result          // the latest refusal of the key
}

func newSurvey(config Config, e *evidence, trigger attempt.Result, ofListing bool) *survey {
	return &survey{
		config: config, evidence: e, trigger: trigger, ofListing: ofListing, began: config.Clock(),
		outcomes: map[attempt.Outcome]int{}, refusal: trigger,
	}
}

// examine probes hotels that were healthy in this run, then in earlier runs, and
// then, as those may have broken since, others from the listing.
func (s *survey) examine(ctx context.Context) finding {
	known := s.evidence.recentHotels()
	if s.anyWorks(ctx, s.evidence.unsuspected(known), recentProbes) {
		return works
	}
	if s.config.Healthy != nil {
		known = append(known, s.config.Healthy(ctx)...)
	}
	if s.anyWorks(ctx, s.evidence.unsuspected(known), knownProbes) {
		return works
	}

	failing := s.evidence.suspectsSince(s.evidence.servedAt(s.trigger.Call))
	hotelFailed := s.trigger.Outcome == attempt.Failed && !s.ofListing
	if hotelFailed && len(known) == 0 && len(failing) < manyFailing {
		return downIf(s.trigger.Unreachable)
	}
	listed, listing := s.listedHotels(ctx, !hotelFailed)
	if s.anyWorks(ctx, listed, otherProbes) {
		return works
	}
	if len(s.tried) > 0 {
		return s.weighFailedProbes()
	}

	// No other hotel could be asked, which leaves the listing's first page and the failing hotels.
	many := len(failing) >= manyFailing || len(known) > 0 && len(failing) > 1
	switch {
	case listing.Outcome == attempt.Refused:
		return keyRefused
	case s.ofListing:
		return downIf(listing.FromGateway())
	case s.trigger.Outcome == attempt.Throttled && listing.Outcome == attempt.Succeeded && !many:
		return works
	case s.trigger.Outcome == attempt.Throttled:
		return unclear
	case listing.Outcome == attempt.Failed && !listing.Permanent:
		return down
	case s.trigger.Outcome == attempt.Refused && listing.Outcome != attempt.Succeeded:
		return keyRefused
	case !many:
		return downIf(s.trigger.Unreachable)
	case s.anyWorks(ctx, failing, otherProbes):
		return works
	}
	return s.weighFailedProbes()
}

func (s *survey) weighFailedProbes() finding {
	if s.outcomes[attempt.Refused] > s.outcomes[attempt.Failed] {
		return keyRefused
	}
	overQuota := s.trigger.Outcome == attempt.Throttled && s.outcomes[attempt.Throttled] > 0
	return downIf(len(s.tried) > 0 && !overQuota)
}

func downIf(isDown bool) finding {
	if isDown {
		return down
	}
	return unclear
}

// anyWorks probes up to limit hotels that have not been tried yet.
func (s *survey) anyWorks(ctx context.Context, ids []string, limit int) bool {
	for _, id := range ids {
		// Each throttled probe costs everyone a pause, and two show that the quota is spent.
		if limit == 0 || s.outcomes[attempt.Throttled] == 2 {
			break
		}
		if slices.Contains(s.tried, id) {
			continue
		}
		outcome := s.probe(ctx, id)
		if outcome == attempt.Succeeded {
			return true
		}
		limit--
		if outcome != attempt.Gone {
			s.tried = append(s.tried, id)
			s.outcomes[outcome]++
		}
	}
	return false
}

// probe needs all of a hotel's calls to work, since one endpoint can be down alone.
// It returns Gone for a hotel that proves nothing either way.
func (s *survey) probe(ctx context.Context, id string) attempt.Outcome {
	for _, result := range s.config.Prober.ProbeHotel(ctx, id) {
		switch {
		case result.Outcome == attempt.Succeeded:
			s.evidence.noteServed(result)
			continue
		case result.Outcome == attempt.Refused:
			s.refusal = result
		case result.Permanent:
			return attempt.Gone
		case result.Outcome == attempt.Failed:
			s.lastFailed = id
		}
		return result.Outcome
	}
	return attempt.Succeeded
}

// failedProbeNowWorks detects an outage that ended during the examination, which
// can be long, as probes wait for the quota and may time out.
func (s *survey) failedProbeNowWorks(ctx context.Context) bool {
	return s.lastFailed != "" && s.probe(ctx, s.lastFailed) == attempt.Succeeded
}

// listedHotels returns listed hotels that have not failed. It reads the listing if
// it knows of none, or if afresh is set, and says how that went.
func (s *survey) listedHotels(ctx context.Context, afresh bool) ([]string, attempt.Result) {
	if ids := s.evidence.listedHotels(); len(ids) > 0 && !afresh {
		return ids, attempt.Result{Outcome: attempt.Succeeded}
	}
	pagesLeft := 3
	listing := s.config.Prober.ProbeListing(ctx, func(ids []string) bool {
		s.evidence.noteListed(ids)
		pagesLeft--
		return pagesLeft > 0 && len(s.evidence.listedHotels()) == 0
	})
	if listing.Outcome == attempt.Refused {
		s.refusal = listing
	}
	return s.evidence.listedHotels(), listing
}

// awaitRecovery probes ever more slowly, until the supplier works or the patience ends.
func (s *survey) awaitRecovery(ctx context.Context) finding {
	const refusalsInARow = 3
	for round, refusals := 0, 0; refusals < refusalsInARow; round++ {
		elapsed := s.config.Clock() - s.began
		left := s.config.Patience - elapsed
		wait := min(max(elapsed/4, s.config.ProbeWait, shortestProbeWait), longestProbeWait)
		if round == 0 {
			wait = max(wait, min(s.trigger.RetryAfter, longestRetryAfter))
		}
		if left <= 0 && round > 0 || !sleep(ctx, min(wait, left)) {
			return down
		}
		switch s.probeInTurn(ctx, round) {
		case attempt.Succeeded:
			return works
		case attempt.Refused:
			refusals++
		default:
			refusals = 0
		}
	}
	return keyRefused
}

// probeInTurn takes tried, failing and listed hotels in turn, so that no broken one can make an outage last.
func (s *survey) probeInTurn(ctx context.Context, round int) attempt.Outcome {
	if len(s.tried) > 0 && round%2 == 0 {
		return s.probe(ctx, s.tried[round/2%len(s.tried)])
	}
	if failing := s.evidence.suspectsSince(time.Time{}); len(failing) > 0 && round%4 != 1 {
		return s.probe(ctx, failing[0])
	}
	listingOnly := s.ofListing && len(s.tried) == 0
	switch listed, listing := s.listedHotels(ctx, listingOnly); {
	case listingOnly && !listing.FromGateway():
		return attempt.Succeeded
	case !listingOnly && len(listed) > 0:
		return s.probe(ctx, listed[0])
	case listing.Outcome == attempt.Refused, listing.Outcome == attempt.Succeeded && s.trigger.Unreachable:
		return listing.Outcome
	}
	return attempt.Failed
}
