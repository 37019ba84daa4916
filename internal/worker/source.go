package worker

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/upstream"
)

// Source gives hotels by their ids. All that follows it is one path.
type Source interface {
	// Fetch returns a result for each id, in order. Its error concerns no one hotel.
	Fetch(ctx context.Context, ids []string) ([]upstream.Result, error)
}

// idsOnly is the source of a run that fetches nothing. Gone says what it tells of every hotel.
type idsOnly struct{ gone bool }

func (s idsOnly) Fetch(_ context.Context, ids []string) ([]upstream.Result, error) {
	results := make([]upstream.Result, len(ids))
	for i, id := range ids {
		results[i] = upstream.Result{ID: id, Gone: s.gone}
	}
	return results, nil
}

// sourceOf is asked, on the bulk route, for the hotels that a complete source lacks. Without calls, that means gone.
func sourceOf(run ledger.Run, client *upstream.Client, profile *upstream.Profile) Source {
	if run.NeedsProfile() && profile.HasCalls() {
		return client
	}
	return idsOnly{gone: !run.UsesKeptRows()}
}

// lister hands over the ids of all hotels, or of those changed since a time, a page at a time.
type lister interface {
	ReadListing(ctx context.Context, since time.Time, page func(ids []string) error) (upstream.Listed, error)
}

// bulkSource gives whole hotels. Passes returns the readings of pages or files that hold them all, and Read makes one.
type bulkSource interface {
	Passes(ctx context.Context) ([]upstream.Pass, error)
	Read(ctx context.Context, pass upstream.Pass, emit func(upstream.Portion) error) (upstream.Ending, error)
}

// caller is what makes a run's calls, as far as the worker paces and measures it.
type caller interface {
	// Fetchers is how many calls of Fetch at once fill the rate that SetRate grants.
	Fetchers() int
	SetRate(perSecond float64)
	Stats() upstream.Stats
	// Redact masks the supplier's secrets in a text.
	Redact(text string) string
	Close()
}

// noCalls is the caller of a run that needs no supplier.
type noCalls struct{}

func (noCalls) Fetchers() int             { return 2 }
func (noCalls) SetRate(float64)           {}
func (noCalls) Stats() upstream.Stats     { return upstream.Stats{} }
func (noCalls) Redact(text string) string { return text }
func (noCalls) Close()                    {}

func newClient(config Config, run ledger.Run, control pg.DB, budget *budget) (*upstream.Client, error) {
	options := config.Supplier
	options.Log, options.BeforeAttempt, options.Suppliers = config.Log, budget.spend, config.Suppliers
	options.Healthy = func(ctx context.Context) []string {
		// Without these, the client tells an outage by the hotels that it has seen answer.
		ids, err := ledger.HealthyHotels(ctx, control.Conn, config.Model)
		if err != nil && ctx.Err() == nil {
			config.Log.WithError(err).Warn("cannot look up healthy hotels")
		}
		return ids
	}
	if p := config.Profile; run.Source == policy.LocalFile && !p.HasCalls() && !p.HasDictionaries() {
		// No request is made, so no address or key is needed.
		options.BaseURL, options.Key, options.Secret = cmp.Or(options.BaseURL, "http://supplier.invalid"), cmp.Or(options.Key, rand.Text()), cmp.Or(options.Secret, rand.Text())
	}
	client, err := upstream.New(config.Profile, options)
	if err == nil && run.Rate > 0 {
		client.SetRate(0) // until the heartbeat has been granted a share
	}
	return client, err
}
