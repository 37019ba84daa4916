package run

import (
	"cmp"
	"fmt"
	"net/url"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/guard"
	"hotelsync/internal/hours"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/worker"
	"hotelsync/store"
	"hotelsync/upstream"
)

// Config is what a process knows from its settings. Where a field can be
// automatic, zero makes it so.
type Config struct {
	DatabaseURL, Schema string
	// Suppliers is how many engines share the process, and so its connections and memory; 0 counts as 1.
	Suppliers int
	// Profile may be nil in a process that calls no supplier.
	Profile *upstream.Profile
	// Supplier's Retries, RetryWait and Patience hold for the database too.
	Supplier upstream.Options
	// Rate is the ceiling of the runs that this process starts; 0 is none.
	Rate float64
	// Route is how a run over the whole catalogue goes. Empty leaves it to the profile.
	Route policy.Route

	Fetchers, BatchSize, Writers int
	QueueSize                    int
	Partitions                   int
	PartitionBy                  ledger.PartitionBy
	Mode                         store.Mode

	MaxRemovePercent float64
	MaxChangePercent float64
	FailureBudget    int
	MaxRunAge        time.Duration
	Retention        time.Duration
	// History is how long replaced rows are kept; 0 keeps none.
	History     time.Duration
	ChangeGuard guard.Mode

	// RefreshNights is in how many full syncs every hotel is fetched; 0 counts as 1.
	RefreshNights int
	// DailyCalls and Hours go by the clocks of Zone, or else UTC. Their zero values set no limit.
	DailyCalls int
	Hours      hours.Hours
	Zone       *time.Location

	// Timing is for tests. Its zero value gives the real times.
	Timing worker.Timing

	Log logrus.FieldLogger
	// NextRun gives the first scheduled sync after a time, for the state in events. It is nil without a schedule.
	NextRun func(time.Time) time.Time
	// Notify and ObserveBatch may be nil. They must not block.
	Notify       func(Event)
	ObserveBatch func(hotels int, took time.Duration)
}

func (c Config) terms(permits guard.Permits, keepsHours bool) ledger.Terms {
	if !keepsHours {
		c.Hours = hours.Hours{}
	}
	return ledger.Terms{Rate: c.Rate, Permits: permits, Limits: ledger.Limits{
		MaxRemovePercent: c.MaxRemovePercent, FailureBudget: c.FailureBudget, Partitions: c.Partitions, PartitionBy: c.PartitionBy, Retention: c.Retention,
		History: &c.History, ChangeGuard: c.ChangeGuard, MaxChangePercent: c.MaxChangePercent, DailyCalls: c.DailyCalls, Hours: c.Hours, Zone: c.zone().String(),
	}}
}

func (c Config) route(p policy.Policy) policy.Route {
	if !p.NeedsProfile() {
		return p.Route("", false)
	}
	return p.Route(cmp.Or(c.Route, policy.Route(c.Profile.Route())), c.Profile.HasCalls())
}

func (c Config) zone() *time.Location { return cmp.Or(c.Zone, time.UTC) }

func (c Config) expired(r ledger.Run) bool { return r.Age > c.MaxRunAge || r.FromEarlierRelease }

func (c Config) fingerprint() string {
	if c.Profile == nil {
		return ""
	}
	return c.Profile.Name() + "@" + c.Profile.Fingerprint()
}

// host may rightly differ between processes, as through a proxy, so a difference is only warned of.
func (c Config) host() string {
	if c.Profile == nil {
		return ""
	}
	address, err := url.Parse(cmp.Or(c.Supplier.BaseURL, c.Profile.BaseURL()))
	if err != nil {
		return ""
	}
	return address.Host
}

// MismatchError means that a process's settings differ from those of the run it would join.
type MismatchError struct{ message string }

func (e *MismatchError) Error() string { return e.message }

func (c Config) mismatch(r ledger.Run) error {
	switch {
	case r.Writes && !r.UsesKeptRows() && r.WriteMode != c.Mode:
		return &MismatchError{fmt.Sprintf("cannot join run %d: its write mode is %s and this process's is %s; set the same HOTELSYNC_WRITE_MODE everywhere",
			r.ID, r.WriteMode, c.Mode)}
	case r.NeedsProfile() && r.Profile != c.fingerprint():
		return &MismatchError{fmt.Sprintf("cannot join run %d: its supplier profile is %s and this process's is %s; give every process the same HOTELSYNC_SUPPLIER",
			r.ID, r.Profile, c.fingerprint())}
	}
	return nil
}
