package worker

import (
	"context"

	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

const (
	differencesPerTable   = 3
	maxExampleRunes       = 300
	runesBeforeDifference = 40
)

var findingKinds = map[ledger.Outcome]string{
	ledger.Missing: "missing", ledger.Extra: "extra", ledger.Different: "different", ledger.Gone: "not_found",
	ledger.Unreachable: "unreachable", ledger.Rejected: "unreachable",
}

// takeExamples picks a verify run's findings from a diff that has not been repaired yet.
func (d *diff) takeExamples(ctx context.Context, conn pg.Conn, runID int64, m *model.Model) error {
	counts, err := ledger.CountFindings(ctx, conn, runID)
	if err != nil {
		return err
	}
	findings := map[string]*ledger.Finding{}
	for _, h := range d.hotels {
		outcome, item := d.outcome(h), d.items[h.ID]
		f := &ledger.Finding{HotelID: h.ID, Kind: findingKinds[outcome]}
		counts[f.Kind]++
		if f.Kind == "" || counts[f.Kind] > ledger.ExamplesPerKind {
			continue
		}
		switch outcome {
		case ledger.Unreachable:
			f.Error = h.Failure.Detail
		case ledger.Rejected:
			f.Error = item.Failures[0].Table.String() + ": " + item.Failures[0].Detail
		case ledger.Extra:
			f.Tables = m.Names(item.Differs)
		case ledger.Different:
			f.Tables = m.Names(item.Differs)
			for t := range m.Each(item.Differs) {
				f.Differences = append(f.Differences, store.Differences(t, item.Changes[t.Index], differencesPerTable)...)
			}
			for _, difference := range f.Differences {
				shorten(difference.Stored, difference.Supplied)
			}
		}
		findings[h.ID] = f
	}
	d.findings = findings
	return nil
}

// shorten cuts long values to the same stretch, which holds the first place where they differ.
func shorten(stored, supplied *string) {
	same := 0
	if stored != nil && supplied != nil {
		a, b := []rune(*stored), []rune(*supplied)
		for max(len(a), len(b)) > maxExampleRunes && same < min(len(a), len(b)) && a[same] == b[same] {
			same++
		}
	}
	from := max(0, same-runesBeforeDifference)
	for _, value := range []*string{stored, supplied} {
		if value == nil {
			continue
		}
		text := []rune(*value)[from:]
		if len(text) > maxExampleRunes {
			text = append(text[:maxExampleRunes], '…')
		}
		*value = string(text)
		if from > 0 {
			*value = "…" + *value
		}
	}
}
