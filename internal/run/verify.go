package run

import (
	"context"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// Finding is an example of what a verify run found.
type Finding struct {
	HotelID string `json:"hotel_id"`
	// Kind is missing, extra, different, unreachable or not_found.
	Kind string `json:"kind"`
	// Tables are those that hold rows of an extra hotel, or that differ.
	Tables      []string           `json:"tables,omitempty"`
	Differences []store.Difference `json:"differences,omitempty"`
	Error       string             `json:"error,omitempty"`
}

const (
	examplesPerKind     = 20
	differencesPerTable = 3
	maxExampleRunes     = 300
)

var findingKinds = map[outcome]string{missing: "missing", extra: "extra", different: "different", gone: "not_found"}

func discrepancy(h fetched, item *store.Item) outcome {
	switch {
	case h.Gone && item.Changed:
		return extra
	case h.Gone:
		return gone
	case !item.Changed:
		return unchanged
	case item.Stored[hotel.Hotels] == 0:
		return missing
	}
	return different
}

// examine takes examples from a batch that has been compared and not yet repaired.
func (s *shift) examine(ctx context.Context, hotels []fetched, batch, leftovers *store.Batch) (map[string]*Finding, error) {
	items := map[string]*store.Item{}
	for _, b := range []*store.Batch{batch, leftovers} {
		for _, item := range b.Items {
			items[item.Record.ID] = item
		}
	}
	type kindCount struct {
		Kind  string
		Count int
	}
	counts := map[string]int{}
	err := pg.Each(s.db.Query(ctx, `SELECT kind, count(*) FROM {sync}.findings WHERE run_id = $1 GROUP BY kind`, s.run.ID),
		func(row kindCount) error { counts[row.Kind] = row.Count; return nil })
	if err != nil {
		return nil, err
	}
	findings := map[string]*Finding{}
	for _, h := range hotels {
		item, f := items[h.ID], &Finding{HotelID: h.ID, Kind: "unreachable"}
		switch {
		case h.Failure != nil:
			f.Error = h.Failure.Detail
		case len(item.Failures) > 0:
			f.Error = item.Failures[0].Detail
		default:
			f.Kind = findingKinds[discrepancy(h, item)]
		}
		if counts[f.Kind]++; f.Kind == "" || counts[f.Kind] > examplesPerKind {
			continue
		}
		if err := s.explain(ctx, f, item); err != nil {
			return nil, err
		}
		findings[h.ID] = f
	}
	return findings, nil
}

func (s *shift) explain(ctx context.Context, f *Finding, item *store.Item) (err error) {
	if f.Kind != findingKinds[different] && f.Kind != findingKinds[extra] {
		return nil
	}
	for t := range item.Differs.Each() {
		f.Tables = append(f.Tables, t.String())
	}
	if f.Kind == findingKinds[extra] {
		return nil
	}
	f.Differences, err = s.store.Differences(ctx, item, differencesPerTable)
	for _, d := range f.Differences {
		for _, value := range []*string{d.Stored, d.Supplied} {
			if value != nil && len([]rune(*value)) > maxExampleRunes {
				*value = string([]rune(*value)[:maxExampleRunes]) + "…"
			}
		}
	}
	return err
}

func (s *shift) saveFindings(ctx context.Context, tx pg.Tx, verdicts []verdict) error {
	for _, v := range verdicts {
		if v.finding == nil {
			continue
		}
		err := tx.Exec(ctx, `INSERT INTO {sync}.findings VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, s.run.ID, v.id, v.finding.Kind, v.finding)
		if err != nil {
			return err
		}
	}
	return nil
}

// Findings returns a verify run's examples, at most 20 of each kind.
func (e *Engine) Findings(ctx context.Context, runID int64) ([]Finding, error) {
	return pg.Values[Finding](e.db.Query(ctx, `
		SELECT details FROM (
			SELECT *, row_number() OVER (PARTITION BY kind ORDER BY hotel_id) AS nth FROM {sync}.findings WHERE run_id = $1) AS found
		WHERE nth <= $2 ORDER BY kind, hotel_id`, runID, examplesPerKind))
}
