package worker

import (
	"slices"

	"hotelsync/compensation"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/tables"
)

// diff is a batch of fetched hotels beside what is stored of them.
type diff struct {
	hotels   []fetched
	verifies bool
	// Gone hotels are removed by the finish. Only a verify run compares them here.
	supplied, gone *tables.Batch
	items          map[string]*tables.Item
	findings       map[string]*ledger.Finding
	// effects are those on stored hotels, in the tables that have been examined.
	effects  map[string][]tables.Effect
	examined model.Set
	writes   bool
}

func newDiff(l *lease, hotels []fetched) *diff {
	d := &diff{hotels: hotels, verifies: l.run.Kind == ledger.Verify, writes: l.run.Writes(), effects: map[string][]tables.Effect{}, items: make(map[string]*tables.Item, len(hotels))}
	var records []*model.Record
	var goneIDs []string
	for _, h := range hotels {
		if h.Rows != nil {
			records = append(records, h.Rows)
		} else if h.Gone && d.verifies {
			goneIDs = append(goneIDs, h.ID)
		}
	}
	d.supplied, d.gone = tables.NewBatch(records), tables.NewRemoval(l.model, goneIDs)
	for _, batch := range []*tables.Batch{d.supplied, d.gone} {
		for _, item := range batch.Items {
			d.items[item.Record.ID] = item
		}
	}
	return d
}

func (d *diff) noteEffects(m *model.Model, unseen model.Set) {
	for _, item := range d.supplied.Items {
		if !item.WasStored || item.Differs&unseen == 0 {
			continue
		}
		effects := slices.DeleteFunc(d.effects[item.Record.ID], func(e tables.Effect) bool { return unseen.Has(e.Table) })
		for t := range m.Each(item.Differs & unseen) {
			effects = append(effects, item.Changes[t.Index].Effects(t)...)
		}
		d.effects[item.Record.ID] = effects
	}
}

// verdicts says what became of each hotel, in order.
func (d *diff) verdicts(store *tables.Store) []ledger.Verdict {
	verdicts := make([]ledger.Verdict, len(d.hotels))
	for i, h := range d.hotels {
		v := ledger.Verdict{Hotel: h.hotel, Outcome: d.outcome(h), Failures: writeFailures(d.items[h.ID]), Finding: d.findings[h.ID]}
		if h.Rows != nil {
			v.Dropped, v.InPart = len(h.Rows.Dropped), len(v.Failures) == 0 && store.IsWhole(d.items[h.ID])
		}
		if f := h.Failure; f != nil {
			v.Failures = append(v.Failures, compensation.Failure{HotelID: h.ID, Stage: compensation.Fetch, Cause: f.Cause, Error: f.Detail, Attempts: f.Attempts})
		}
		v.Effects = d.effects[h.ID]
		if item := d.items[h.ID]; item != nil && len(v.Failures) > 0 && d.writes {
			v.PartlyWritten = item.Written != 0
			v.Effects = slices.DeleteFunc(v.Effects, func(e tables.Effect) bool { return !item.Written.Has(e.Table) })
		}
		verdicts[i] = v
	}
	return verdicts
}

func (d *diff) outcome(h fetched) ledger.Outcome {
	switch item := d.items[h.ID]; {
	case h.Failure != nil:
		return ledger.Unreachable
	case item == nil:
		return ledger.Gone
	case len(item.Failures) > 0:
		return ledger.Rejected
	case h.Gone && item.Changed:
		return ledger.Extra
	case h.Gone:
		return ledger.Gone
	case !item.Changed:
		return ledger.Unchanged
	case !d.verifies:
		return ledger.Written
	case !item.WasStored:
		return ledger.Missing
	}
	return ledger.Different
}

func writeFailures(item *tables.Item) (failures []compensation.Failure) {
	if item == nil {
		return nil
	}
	for _, f := range item.Failures {
		failures = append(failures, compensation.Failure{
			HotelID: item.Record.ID, Stage: compensation.Write, Table: f.Table.String(), Cause: f.Cause, Error: f.Detail, Attempts: f.Attempts,
		})
	}
	return failures
}
