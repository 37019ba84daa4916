package worker

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"hotelsync/internal/ledger"
	"hotelsync/upstream"
)

// Source is where a run's hotels come from. All that follows it is one path.
type Source interface {
	// ReadListing hands over the ids of all hotels, or of those changed since a time, a page at a time.
	ReadListing(ctx context.Context, since time.Time, page func(ids []string) error) (upstream.Listed, error)
	// Fetch returns a result for each id, in order. Its error concerns no one hotel.
	Fetch(ctx context.Context, ids []string) ([]upstream.Result, error)
	// Passes returns the readings of pages or files that give all hotels whole, and Read makes one.
	Passes(ctx context.Context) ([]upstream.Pass, error)
	Read(ctx context.Context, pass upstream.Pass, emit func(upstream.Portion) error) (upstream.Ending, error)
	// ReadDictionaries returns what UseDictionaries takes, or nil if the route needs none.
	ReadDictionaries(ctx context.Context, bulk bool) ([]byte, error)
	UseDictionaries(content []byte) error
	// GroupSize is how many ids Fetch best takes, and Fetchers how many calls of it at once.
	GroupSize() int
	Fetchers() int
	// CallsPerHotel is what a hotel costs of the rate that SetRate grants.
	CallsPerHotel() float64
	SetRate(perSecond float64)
	Stats() upstream.Stats
	// Redact masks the source's secrets in a text.
	Redact(text string) string
	Close()
}

func newSource(config Config, lease *lease, budget *budget) (Source, error) {
	switch lease.run.Kind {
	case ledger.Remove:
		return removals{}, nil
	case ledger.Undo:
		return undoneHotels{}, nil
	}
	options := config.Supplier
	options.Log, options.BeforeAttempt = config.Log, budget.spend
	options.Healthy = func(ctx context.Context) []string {
		// Without these, the client tells an outage by the hotels that it has seen answer.
		ids, err := ledger.HealthyHotels(ctx, lease.control.Conn, lease.model)
		if err != nil && ctx.Err() == nil {
			lease.log.WithError(err).Warn("cannot look up healthy hotels")
		}
		return ids
	}
	if p := config.Profile; lease.run.File != "" && !p.HasCalls() && !p.HasDictionaries() {
		// No request is made, so no address or key is needed.
		options.BaseURL, options.Key, options.Secret = cmp.Or(options.BaseURL, "http://supplier.invalid"), cmp.Or(options.Key, rand.Text()), cmp.Or(options.Secret, rand.Text())
	}
	client, err := upstream.New(config.Profile, options)
	if err != nil {
		return nil, err
	}
	if lease.run.Rate > 0 {
		client.SetRate(0) // until the heartbeat has been granted a share
	}
	return supplier{client, config.Profile}, nil
}

// supplier is the source of most runs.
type supplier struct {
	*upstream.Client
	profile *upstream.Profile
}

func (s supplier) GroupSize() int         { return s.profile.GroupSize() }
func (s supplier) CallsPerHotel() float64 { return s.profile.CallsPerHotel() }

// Fetch is asked, on the bulk route, for the hotels that a complete source lacks. Without calls, that means gone.
func (s supplier) Fetch(ctx context.Context, ids []string) ([]upstream.Result, error) {
	if !s.profile.HasCalls() {
		return removals{}.Fetch(ctx, ids)
	}
	return s.Client.Fetch(ctx, ids)
}

// removals says of every hotel that it is gone.
type removals struct{ noCalls }

func (removals) Fetch(_ context.Context, ids []string) ([]upstream.Result, error) {
	results := make([]upstream.Result, len(ids))
	for i, id := range ids {
		results[i] = upstream.Result{ID: id, Gone: true}
	}
	return results, nil
}

// noCalls is all of a Source but Fetch, for one that calls no supplier.
type noCalls struct{}

func (noCalls) Read(context.Context, upstream.Pass, func(upstream.Portion) error) (upstream.Ending, error) {
	return upstream.Ending{}, nil
}

func (noCalls) ReadListing(context.Context, time.Time, func([]string) error) (upstream.Listed, error) {
	return upstream.Listed{}, nil
}

func (noCalls) Passes(context.Context) ([]upstream.Pass, error)        { return nil, nil }
func (noCalls) ReadDictionaries(context.Context, bool) ([]byte, error) { return nil, nil }
func (noCalls) UseDictionaries([]byte) error                           { return nil }
func (noCalls) GroupSize() int                                         { return 100 }
func (noCalls) Fetchers() int                                          { return 2 }
func (noCalls) CallsPerHotel() float64                                 { return 0 }
func (noCalls) SetRate(float64)                                        {}
func (noCalls) Stats() upstream.Stats                                  { return upstream.Stats{} }
func (noCalls) Redact(text string) string                              { return text }
func (noCalls) Close()                                                 {}
