package worker

import (
	"hotelsync/compensation"
	"hotelsync/hotel"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/store"
)

// diff is a batch of fetched hotels beside what is stored of them.
type diff struct {
	hotels   []fetched
	verifies bool
	// Gone hotels are removed by the finish. Only a verify run compares them here.
	supplied, gone *store.Batch
	items          map[string]*store.Item
	findings       map[string]*ledger.Finding
	// effects are those on stored hotels.
	effects   map[string][]store.Effect
	sightings map[string]*guard.Sighting
	// waits has the hotels that wait for the verdict, and unwritten those that stay as they are for another reason.
	waits, unwritten map[string]bool
	examined, writes bool
}

func newDiff(run ledger.Run, m *model.Model, hotels []fetched) *diff {
	d := &diff{
		hotels: hotels, verifies: run.Reports, writes: run.Writes, items: make(map[string]*store.Item, len(hotels)), effects: map[string][]store.Effect{},
		sightings: make(map[string]*guard.Sighting, len(hotels)), waits: map[string]bool{}, unwritten: map[string]bool{},
	}
	var records []*hotel.Record
	var goneIDs []string
	for _, h := range hotels {
		if h.Record != nil {
			records = append(records, h.Record)
		} else if h.Gone && d.verifies {
			goneIDs = append(goneIDs, h.ID)
		}
	}
	d.supplied, d.gone = store.NewBatch(records), store.NewRemoval(m, goneIDs)
	for _, batch := range []*store.Batch{d.supplied, d.gone} {
		for _, item := range batch.Items {
			d.items[item.Record.ID] = item
		}
	}
	return d
}

func (d *diff) suppliedIDs() []string {
	ids := make([]string, len(d.supplied.Items))
	for i, item := range d.supplied.Items {
		ids[i] = item.Record.ID
	}
	return ids
}

func (d *diff) noteEffects(m *model.Model) {
	for _, item := range d.supplied.Items {
		if item.WasStored && item.Differs != 0 {
			d.effects[item.Record.ID] = effectsOf(m, item)
		}
	}
}

func effectsOf(m *model.Model, item *store.Item) (effects []store.Effect) {
	for t := range m.Each(item.Differs) {
		effects = append(effects, store.Effects(t, item.Changes[t.Index])...)
	}
	return effects
}

// noteColumns puts into a verdict what a write did to each column. Of a hotel that failed, only the tables that were written count.
func noteColumns(v *ledger.Verdict, item *store.Item, effects []store.Effect, writes bool) {
	failed := len(v.Failures) > 0 && writes
	v.PartlyWritten = failed && item.Written != 0
	for _, e := range effects {
		if !failed || item.Written.Has(e.Table) {
			v.Columns = append(v.Columns, ledger.ColumnEffect{Name: e.Name(), Changed: true, Emptied: e.Emptied})
		}
	}
	for _, name := range item.Overruled {
		v.Columns = append(v.Columns, ledger.ColumnEffect{Name: name, Overruled: true})
	}
}

// verdicts says what became of each hotel, in order.
func (d *diff) verdicts(m *model.Model, tables *store.Store) []ledger.Verdict {
	verdicts := make([]ledger.Verdict, len(d.hotels))
	for i, h := range d.hotels {
		v := ledger.Verdict{Hotel: h.hotel, Outcome: d.outcome(h), Failures: writeFailures(d.items[h.ID]), Finding: d.findings[h.ID]}
		v.Sighting, v.Waits = d.sightings[h.ID], d.waits[h.ID]
		if h.Record != nil {
			v.Dropped, v.InPart = h.Record.Dropped, len(v.Failures) == 0 && tables.IsWhole(d.items[h.ID])
		}
		if h.Memo != "" {
			v.Sighting, v.Dropped = readMemo(m, h.Memo)
		}
		if f := h.Failure; f != nil {
			v.Failures = append(v.Failures, compensation.Failure{HotelID: h.ID, Stage: compensation.Fetch, Cause: f.Cause, Error: f.Detail, Attempts: f.Attempts})
		}
		// What a waiting hotel changes is counted when it is written.
		if item := d.items[h.ID]; item != nil && (!v.Waits || d.verifies) {
			noteColumns(&v, item, d.effects[h.ID], d.writes)
		}
		verdicts[i] = v
	}
	return verdicts
}

func (d *diff) outcome(h fetched) ledger.Outcome {
	switch item := d.items[h.ID]; {
	case h.Failure != nil:
		return ledger.Unreachable
	case h.Memo != "":
		return ledger.Unchanged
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
	case d.waits[h.ID] && !d.verifies:
		return ledger.Waiting
	case !d.verifies:
		return ledger.Written
	case !item.WasStored:
		return ledger.Missing
	}
	return ledger.Different
}

func writeFailures(item *store.Item) (failures []compensation.Failure) {
	if item == nil {
		return nil
	}
	for _, f := range item.Failures {
		failure := compensation.Failure{
			HotelID: item.Record.ID, Stage: compensation.Write, Table: f.Table.String(), Cause: f.Cause, Error: f.Detail, Attempts: f.Attempts,
		}
		if item.OwesCall && item.Differs == 0 {
			failure.Stage, failure.Table = compensation.AfterWrite, ""
		}
		failures = append(failures, failure)
	}
	return failures
}
