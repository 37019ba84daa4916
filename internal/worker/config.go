package worker

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/sync/semaphore"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/share"
	"hotelsync/upstream"
)

// Config is what a worker takes from its process, and not from the run. Where a
// number can be automatic, zero makes it so.
type Config struct {
	DatabaseURL string
	Watch       pg.Watch
	// Suppliers is how many share the process's connections and memory.
	Suppliers int
	// Profile may be nil for a run that calls no supplier.
	Profile *upstream.Profile
	// Model is bound to the database, and so is Profile to it.
	Model *model.Model
	// Supplier's Retries, RetryWait and Patience hold for the database too.
	Supplier upstream.Options

	Fetchers, BatchSize, Writers int
	QueueSize                    int
	Timing                       Timing

	Log logrus.FieldLogger
	// RunStopped and PartitionFailed hear of what this worker brought about.
	RunStopped      func(context.Context)
	PartitionFailed func(ctx context.Context, partition int, reason string)
	// ObserveBatch may be nil.
	ObserveBatch func(hotels int, took time.Duration)

	readsAhead bool
}

func (c Config) writers() int {
	// One more than the cores, as a writer mostly waits for the database.
	return cmp.Or(c.Writers, min(runtime.GOMAXPROCS(0)+1, share.ConnectionsOf(c.Suppliers).Writers))
}

// shareOf returns this supplier's part of a bound on the process's memory.
func (c Config) shareOf(bytes int) int { return share.Of(bytes, c.Suppliers) }

// inFlight is shareOf for records on their way to the tables. A pass gets less, as it also holds what it has read ahead.
func (c Config) inFlight(bytes int) int {
	if c.readsAhead {
		bytes /= 2
	}
	return c.shareOf(bytes)
}

// forPasses lets more hotels be in flight. Most of a pass's are recalled and take no room, the others
// are bounded by their bytes, and a pass starts again after a crash anyway.
func (c Config) forPasses() Config {
	const times = 6
	c.QueueSize, c.Timing.Window = times*c.QueueSize, times*c.Timing.Window
	c.readsAhead = true
	return c
}

// Timing holds the spans that tests shorten.
type Timing struct {
	// Lease is how long a worker may be silent before it is taken for dead. The
	// heartbeat, and every other wait that has to do with liveness, is a part of it.
	Lease time.Duration
	// Drain is how long a process that was told to stop may go on writing.
	Drain time.Duration
	// Window is the most hotels in flight, and so the most that a crash has fetched again.
	Window int
}

// WithDefaults fills in the real values. With their drain, a process is gone within 20 seconds of a signal.
func (t Timing) WithDefaults(queueSize int) Timing {
	return Timing{cmp.Or(t.Lease, 10*time.Second), cmp.Or(t.Drain, 12*time.Second), cmp.Or(t.Window, max(4000, 2*queueSize))}
}

// Watch has a silent connection given up within two leases.
func (t Timing) Watch(log logrus.FieldLogger, checksAtOnce int) pg.Watch {
	return pg.Watch{Every: t.Lease / 2, Log: log, Turns: semaphore.NewWeighted(int64(checksAtOnce))}
}

func (t Timing) beatEvery() time.Duration   { return t.Lease / 20 }
func (t Timing) beatTimeout() time.Duration { return t.Lease * 3 / 10 }

// shareKept is how long a silent worker keeps its share of the rate. The worker itself gives it up at beatTimeout.
func (t Timing) shareKept() time.Duration { return t.Lease * 4 / 10 }
