package upgradetest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"hotelsync/compensation"
	"hotelsync/internal/history"
	"hotelsync/internal/report"
	"hotelsync/internal/testkit/nine"
)

func TestAReleasedDatabaseOpensWhole(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"killed_table", "killed_swap", "paused"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := restore(t, name)
			before := s.digests()
			s.check(s.engine.Schema.Migrate(t.Context()))
			for table, digest := range s.digests() {
				if digest != before[table] {
					t.Errorf("migrating changed the rows of %s", table)
				}
			}
			wantKept(t, "reported", s.reported(), s.Reported)
			s.wantChangesInFeed()
		})
	}
}

func (s *site) wantChangesInFeed() {
	var logged, fed []string
	s.check(report.ChangesAfter(s.t.Context(), s.engine.DB.Conn, 0, func(c report.Change) error {
		logged = append(logged, fmt.Sprint(c.RunID, c.HotelID, c.Change, slices.Sorted(slices.Values(c.Tables))))
		return nil
	}))
	changes, _, err := history.ReadFeed(s.t.Context(), s.engine.DB, nil, 10_000)
	s.check(err)
	for _, c := range changes {
		fed = append(fed, fmt.Sprint(c.RunID, c.HotelID, c.Change, c.Tables))
	}
	slices.Sort(logged)
	if slices.Sort(fed); len(fed) == 0 || !slices.Equal(fed, logged) {
		s.t.Errorf("the feed has %q, want %q", fed, logged)
	}
}

func (s *site) digests() map[string]string {
	digests := map[string]string{}
	for table := range nine.Each(nine.All) {
		var digest string
		s.check(s.conn.QueryRow(s.t.Context(), `SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM public.`+table.String()+` t`).Scan(&digest))
		digests[table.String()] = digest
	}
	return digests
}

// reported asks today's engine what testdata/record.go asked the released one.
func (s *site) reported() (decoded any) {
	const verifyRun = 3
	ctx := s.t.Context()
	runs, err := s.engine.Reports.Recent(ctx, 100)
	s.check(err)
	failures, err := s.engine.Failures.List(ctx, compensation.Filter{}, 0, 100)
	s.check(err)
	findings, err := s.engine.Reports.Findings(ctx, verifyRun)
	s.check(err)
	var changes []report.Change
	s.check(report.ChangesAfter(ctx, s.engine.DB.Conn, 0, func(c report.Change) error { changes = append(changes, c); return nil }))
	encoded, err := json.Marshal(map[string]any{"runs": runs, "failures": failures, "findings": findings, "changes": changes})
	s.check(err)
	s.check(json.Unmarshal(encoded, &decoded))
	return decoded
}

// wantKept compares decoded JSON. Objects may have gained keys, and times have moved.
func wantKept(t *testing.T, path string, got, want any) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range want {
			moved := value != nil && strings.HasSuffix(key, "_at") || key == "seconds" && want["stopped_at"] == nil
			if !moved || object[key] == nil {
				wantKept(t, path+"."+key, object[key], value)
			}
		}
	case []any:
		list, _ := got.([]any)
		if len(list) != len(want) {
			t.Errorf("%s has %d items, want %d", path, len(list), len(want))
			return
		}
		for i := range want {
			wantKept(t, fmt.Sprintf("%s[%d]", path, i), list[i], want[i])
		}
	default:
		if got != want {
			t.Errorf("%s is %v, want %v", path, got, want)
		}
	}
}
