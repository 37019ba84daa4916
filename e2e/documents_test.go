package e2e

import . "hotelsync/internal/testkit/runtest"

// The JSON that commands print, spelt out here because scripts depend on it.

type report struct {
	Counts
	RunID                 int `json:"run_id"`
	Kind, Status, Message string
	Bottleneck            string
	Warnings              []string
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
	p.site.T.Helper()
	return printed[report](p.exits(code))
}

// command carries out a command that prints a run, and checks its exit code.
func (s *site) command(code int, args ...string) report {
	s.T.Helper()
	return s.spawn(args...).report(code)
}

// refusal runs a command that must fail, and returns its log.
func (s *site) refusal(code int, args ...string) string {
	s.T.Helper()
	return s.spawn(args...).exits(code).stderr.String()
}

func (s *site) runs() []report {
	s.T.Helper()
	return printed[[]report](s.spawn("status").exits(0))
}

func (s *site) failures() []failure {
	s.T.Helper()
	return printed[[]failure](s.spawn("failures").exits(0))
}

func (s *site) changes(args ...string) []change {
	s.T.Helper()
	return printed[[]change](s.spawn(append([]string{"changes"}, args...)...).exits(0))
}
