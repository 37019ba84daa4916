// Package simulator is the reference supplier. It works every hotel out from the seed, the hotel's
// number and the night, so a catalogue of any size takes no memory and is the same on every machine.
// Only a file that has been downloaded is held in memory, until the next change.
//
// For changed_since, the changes of the night being served are always 12 hours old, and each earlier
// night's 24 hours older. Night 1 counts as a change to every hotel. So on night 3, a listing of the
// last 24 hours has that night's changes, of 48 hours night 2's as well, and of 72 hours every hotel.
package simulator

import (
	"maps"
	"net/http"
	"sync"
	"sync/atomic"

	"golang.org/x/time/rate"
)

// Simulator is an http.Handler. All its methods may be called while it serves.
type Simulator struct {
	changing  sync.Mutex // held while the catalogue is replaced
	catalogue atomic.Pointer[catalogue]
	quota     atomic.Pointer[rate.Limiter]
	hook      atomic.Pointer[Hook]
	passing   passingFaults

	listingCalls, hotelCalls, pageCalls, linkCalls, fileCalls, refused, faults atomic.Int64
}

// New panics on options that do not validate.
func New(options Options) *Simulator {
	s := new(Simulator)
	s.catalogue.Store(new(catalogue))
	s.Update(func(o *Options) { *o = options })
	return s
}

// Options returns the options in force, with defaults filled in.
func (s *Simulator) Options() Options { return s.catalogue.Load().Options }

// Update changes the options for calls that arrive from now on. It panics if they do not validate.
func (s *Simulator) Update(update func(*Options)) {
	s.change(func(c *catalogue) {
		before, after := c.Options, c.Options
		update(&after)
		c.setOptions(after)
		if after.Quota != before.Quota || after.QuotaBurst != before.QuotaBurst {
			s.quota.Store(newQuota(after))
		}
	})
}

// Mark sets the mark of these hotels, in place of any that they had.
func (s *Simulator) Mark(mark Mark, ids ...string) {
	s.change(func(c *catalogue) { c.marks = withEntries(c.marks, ids, mark) })
}

// Edit makes these hotels differ from what was generated, in the replies and in the truth alike.
// The function runs on every use of a hotel, concurrently. It replaces any earlier edit; nil undoes it.
func (s *Simulator) Edit(edit func(*Hotel), ids ...string) {
	s.change(func(c *catalogue) { c.edits = withEntries(c.edits, ids, edit) })
}

func withEntries[V any](old map[int]V, ids []string, value V) map[int]V {
	entries := make(map[int]V, len(old)+len(ids))
	maps.Copy(entries, old)
	for _, id := range ids {
		number := numberOf(id)
		if number == 0 {
			panic("simulator: " + id + " is not one of its ids")
		}
		entries[number] = value
	}
	return entries
}

func (s *Simulator) change(change func(*catalogue)) {
	s.changing.Lock()
	defer s.changing.Unlock()
	next := *s.catalogue.Load()
	next.cache = new(bulkCache)
	change(&next)
	s.catalogue.Store(&next)
}

// Hook sees every call first. It may watch it, hold it up, or answer it and return true.
type Hook func(w http.ResponseWriter, r *http.Request, call Call) (answered bool)

// Intercept installs a hook in place of the last one. Nil removes it.
func (s *Simulator) Intercept(hook Hook) { s.hook.Store(&hook) }

// Reply returns what a call gets when no key, quota, outage or passing fault is in the way,
// for a hook to alter. It is not counted.
func (s *Simulator) Reply(call Call) (status int, body []byte) {
	return s.catalogue.Load().reply(new(workspace), call)
}

// Stats count calls since the start or ResetStats.
type Stats struct {
	ListingCalls                    int // received, whatever their answer
	HotelCalls                      int // first and second calls received, whatever their answer
	PageCalls, LinkCalls, FileCalls int // for Pages, DumpLink and DumpFile, likewise
	Refused                         int // of all, those that got 429
	Faults                          int // of all, those that met an outage, a passing fault or Fail
}

// Stats returns the counts so far.
func (s *Simulator) Stats() Stats {
	return Stats{
		ListingCalls: int(s.listingCalls.Load()),
		HotelCalls:   int(s.hotelCalls.Load()),
		PageCalls:    int(s.pageCalls.Load()),
		LinkCalls:    int(s.linkCalls.Load()),
		FileCalls:    int(s.fileCalls.Load()),
		Refused:      int(s.refused.Load()),
		Faults:       int(s.faults.Load()),
	}
}

// ResetStats sets the counts to zero.
func (s *Simulator) ResetStats() {
	for _, count := range []*atomic.Int64{&s.listingCalls, &s.hotelCalls, &s.pageCalls, &s.linkCalls, &s.fileCalls, &s.refused, &s.faults} {
		count.Store(0)
	}
}
