package e2e

import "slices"

// The JSON that commands print, spelt out here because scripts depend on it.

type counts struct{ Listed, Written, Unchanged, Failed, Removed int }

type report struct {
	counts
	RunID                 int `json:"run_id"`
	Kind, Status, Message string
	Bottleneck            string
	Requests, Dropped     int
	Seconds               float64
	Tables                map[string]struct{ Deleted, Written int }
	Partitions            partitions
	Workers               []struct{ Name string }
	Verify                verification
	Findings              []finding
}

type partitions struct{ Pending, Running, Done, Failed int }

type verification struct {
	Missing, Extra, Different, Unreachable int
	NotFound                               int `json:"not_found"`
}

type finding struct {
	HotelID     string `json:"hotel_id"`
	Kind        string
	Tables      []string
	Differences []difference
}

type difference struct{ Table, Key, Column, Stored, Supplied string }

type failure struct {
	HotelID             string `json:"hotel_id"`
	Stage, Table, Error string
	Attempts            int
}

type change struct {
	RunID   int    `json:"run_id"`
	HotelID string `json:"hotel_id"`
	Change  string
	Tables  []string
}

func (p *process) report(code int) report {
	p.site.t.Helper()
	return printed[report](p.exits(code))
}

// run carries out a command that prints a run, and checks its exit code.
func (s *site) run(code int, args ...string) report {
	s.t.Helper()
	return s.start(args...).report(code)
}

// refusal runs a command that must fail, and returns its log.
func (s *site) refusal(code int, args ...string) string {
	s.t.Helper()
	return s.start(args...).exits(code).stderr.String()
}

func (s *site) runs() []report {
	s.t.Helper()
	return printed[[]report](s.start("status").exits(0))
}

func (s *site) failures() []failure {
	s.t.Helper()
	return printed[[]failure](s.start("failures").exits(0))
}

// failedHotels are those with open entries, in order.
func (s *site) failedHotels() (ids []string) {
	s.t.Helper()
	for _, f := range s.failures() {
		ids = append(ids, f.HotelID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (s *site) changes(args ...string) []change {
	s.t.Helper()
	return printed[[]change](s.start(append([]string{"changes"}, args...)...).exits(0))
}

// changedHotels are those that the latest run "changed" or "removed".
func (s *site) changedHotels(how string) (ids []string) {
	s.t.Helper()
	for _, c := range s.changes() {
		if c.Change == how {
			ids = append(ids, c.HotelID)
		}
	}
	return ids
}
