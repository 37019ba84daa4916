package upstream

import (
	"context"
	"errors"
	"slices"
	"time"

	"hotelsync/hotel"
	"hotelsync/upstream/internal/request"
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
	// With nobody to compare with, this many failing hotels make an outage.
	// Fewer are taken for broken, so that a sync of one does not wait out the patience.
	manyFailing = 4
	// How many hotels of each kind an examination tries.
	recentProbes, knownProbes, otherProbes = 2, 4, 3

	shortestProbeWait, longestProbeWait = 50 * time.Millisecond, 15 * time.Second
)

// survey probes the supplier on behalf of an inquiry.
type survey struct {
	client *Client
	ctx    context.Context
	*inquiry

	tried        []string // hotels that did not answer well
	lastFailed   string   // the latest of them to fail outright
	outcomes     map[outcome]int
	refusal      fault
	refusedRoute *route
}

// examine tries hotels that were healthy, then, as those may have broken since,
// others from the listing.
func (s *survey) examine() finding {
	c := s.client
	s.outcomes, s.refusal, s.refusedRoute = map[outcome]int{}, s.fault, s.route
	known := c.witnesses.recentlyHealthy()
	if s.anyWorks(c.witnesses.unsuspected(known), recentProbes) {
		return works
	}
	if c.options.Healthy != nil {
		known = append(c.options.Healthy(s.ctx), known...)
	}
	if s.anyWorks(c.witnesses.unsuspected(known), knownProbes) {
		return works
	}

	failing := c.witnesses.suspectsSince(c.monitor.servedAt(s.route))
	if len(known) == 0 && len(failing) < manyFailing && s.fault.outcome == failed && !s.aboutListing() {
		return downIf(s.fault.unreachable)
	}
	strangers, listing := s.strangers(s.fault.outcome != failed || s.aboutListing())
	if s.anyWorks(strangers, otherProbes) {
		return works
	}
	if len(s.tried) > 0 {
		return s.verdict()
	}
	return s.withoutWitnesses(listing, failing, len(known) > 0)
}

func (s *survey) aboutListing() bool { return s.client.monitor.routes[s.route] == nil }

func downIf(isDown bool) finding {
	if isDown {
		return down
	}
	return unclear
}

// verdict weighs probes that all went wrong.
func (s *survey) verdict() finding {
	switch {
	case s.outcomes[refused] > s.outcomes[failed]:
		return keyRefused
	case s.fault.outcome == throttled && s.outcomes[throttled] > 0:
		return unclear
	default:
		return down
	}
}

// withoutWitnesses has only the listing's first page and the failing hotels to go by.
func (s *survey) withoutWitnesses(listing fault, failing []string, wereHealthy bool) finding {
	many := len(failing) >= manyFailing || wereHealthy && len(failing) > 1
	switch {
	case listing.outcome == refused:
		s.refusal, s.refusedRoute = listing, &s.client.profile.listing.route
		return keyRefused
	case s.aboutListing():
		return downIf(listing.fromGateway())
	case s.fault.outcome == throttled:
		if listing.outcome == succeeded && !many {
			return works
		}
		return unclear
	case listing.outcome == failed && !listing.permanent:
		return down
	case s.fault.outcome == refused && listing.outcome != succeeded:
		return keyRefused
	case !many:
		return downIf(s.fault.unreachable)
	case s.anyWorks(failing, otherProbes):
		return works
	case len(s.tried) == 0:
		return unclear
	default:
		return s.verdict()
	}
}

// anyWorks probes up to limit hotels that have not been tried yet.
func (s *survey) anyWorks(ids []string, limit int) bool {
	for _, id := range ids {
		// Two throttled probes settle it, and each costs everyone a pause.
		if limit == 0 || s.outcomes[throttled] == 2 {
			break
		}
		if slices.Contains(s.tried, id) {
			continue
		}
		result := s.probe(id)
		if result == succeeded {
			return true
		}
		if limit--; result != gone {
			s.tried = append(s.tried, id)
			s.outcomes[result]++
		}
	}
	return false
}

// probe makes all the calls for a hotel, since one endpoint can be down alone.
// It returns gone for a hotel that proves nothing either way.
func (s *survey) probe(id string) outcome {
	c := s.client
	for _, call := range c.profile.calls {
		x := c.newExchange(&call.route, probing, request.Values{IDs: []string{id}})
		if c.exchange(s.ctx, x) != nil {
			return failed
		}
		x.document.Release()
		switch {
		case x.outcome == succeeded, x.outcome == gone && call.optional:
			continue
		case x.outcome == refused:
			s.refusal, s.refusedRoute = x.fault, x.route
		case x.permanent:
			return gone
		case x.outcome == failed:
			s.lastFailed = id
		}
		return x.outcome
	}
	return succeeded
}

// sawOutageEnd reports whether a hotel whose probe failed now answers. Probes
// wait for the quota and may time out, so an outage can end during the examination.
func (s *survey) sawOutageEnd() bool { return s.lastFailed != "" && s.probe(s.lastFailed) == succeeded }

var errSampled = errors.New("enough ids for a sample")

// strangers returns listed hotels that have not failed. It asks the listing if
// it knows of none, or if afresh is set, and says how that went.
func (s *survey) strangers(afresh bool) ([]string, fault) {
	w, listing := &s.client.witnesses, fault{outcome: succeeded}
	if ids := w.listed(); len(ids) > 0 && !afresh {
		return ids, listing
	}
	pages := 0
	err := s.client.list(s.ctx, probing, time.Time{}, func(ids []string) error {
		w.noteListed(slices.DeleteFunc(ids, func(id string) bool { return hotel.CheckID(id) != nil }))
		const maxPages = 3
		if pages++; pages == maxPages || len(w.listed()) > 0 {
			return errSampled
		}
		return nil
	})
	if failure, ok := errors.AsType[*listingError](err); ok && pages == 0 {
		listing = failure.fault
	}
	return w.listed(), listing
}

// awaitRecovery probes ever more slowly, until the supplier works or the patience ends.
func (s *survey) awaitRecovery(began time.Duration) finding {
	c := s.client
	const refusalsInARow = 3
	for round, refusals := 0, 0; refusals < refusalsInARow; round++ {
		elapsed := c.limiter.Clock() - began
		left := c.options.Patience - elapsed
		wait := max(min(elapsed/4, longestProbeWait), min(c.options.RetryWait, longestProbeWait), shortestProbeWait)
		if round == 0 {
			wait = max(wait, min(s.fault.retryAfter, longestRetryWait))
		}
		if left <= 0 && round > 0 || c.monitor.sleep(s.ctx, min(wait, left)) != nil {
			return down
		}
		switch s.probeInTurn(round) {
		case succeeded:
			return works
		case refused:
			refusals++
		default:
			refusals = 0
		}
	}
	return keyRefused
}

// probeInTurn varies the hotel, so that no broken one can make an outage last.
func (s *survey) probeInTurn(round int) outcome {
	if len(s.tried) > 0 && round%2 == 0 {
		return s.probe(s.tried[round/2%len(s.tried)])
	}
	if failing := s.client.witnesses.suspectsSince(0); len(failing) > 0 && round%4 != 1 {
		return s.probe(failing[0])
	}
	listingOnly := s.aboutListing() && len(s.tried) == 0
	strangers, listing := s.strangers(listingOnly)
	switch {
	case listingOnly && !listing.fromGateway():
		return succeeded
	case listingOnly:
		return failed
	case len(strangers) > 0:
		return s.probe(strangers[0])
	case listing.outcome == succeeded && s.fault.unreachable:
		return succeeded
	case listing.outcome == refused:
		s.refusal, s.refusedRoute = listing, &s.client.profile.listing.route
		return refused
	default:
		return failed
	}
}
