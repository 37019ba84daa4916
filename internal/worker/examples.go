package worker

import (
	"context"

	"hotelsync/internal/ledger"
	"hotelsync/store"
)

const (
	differencesPerTable = 3
	maxExampleRunes     = 300
)

var findingKinds = map[ledger.Outcome]string{
	ledger.Missing: "missing", ledger.Extra: "extra", ledger.Different: "different", ledger.Gone: "not_found",
	ledger.Unreachable: "unreachable", ledger.Rejected: "unreachable",
}

// takeExamples picks a verify run's findings from a diff that has not been repaired yet.
func (d *diff) takeExamples(ctx context.Context, lease *lease, tables *store.Store) error {
	counts, err := ledger.CountFindings(ctx, lease.db.Conn, lease.run.ID)
	if err != nil {
		return err
	}
	findings := map[string]*ledger.Finding{}
	for _, h := range d.hotels {
		outcome, item := d.outcome(h), d.items[h.ID]
		f := &ledger.Finding{HotelID: h.ID, Kind: findingKinds[outcome]}
		if counts[f.Kind]++; f.Kind == "" || counts[f.Kind] > ledger.ExamplesPerKind {
			continue
		}
		switch outcome {
		case ledger.Unreachable:
			f.Error = h.Failure.Detail
		case ledger.Rejected:
			f.Error = item.Failures[0].Detail
		case ledger.Extra:
			f.Tables = differingTables(item)
		case ledger.Different:
			f.Tables = differingTables(item)
			if f.Differences, err = tables.Differences(ctx, item, differencesPerTable); err != nil {
				return err
			}
			for _, difference := range f.Differences {
				shorten(difference.Stored)
				shorten(difference.Supplied)
			}
		}
		findings[h.ID] = f
	}
	d.findings = findings
	return nil
}

func differingTables(item *store.Item) (names []string) {
	for t := range item.Differs.Each() {
		names = append(names, t.String())
	}
	return names
}

func shorten(value *string) {
	if value != nil && len([]rune(*value)) > maxExampleRunes {
		*value = string([]rune(*value)[:maxExampleRunes]) + "…"
	}
}
