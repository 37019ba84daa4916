package worker

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/sirupsen/logrus"

	"hotelsync/hotel"
	"hotelsync/internal/guard"
	"hotelsync/internal/held"
	"hotelsync/internal/model"
	"hotelsync/store"
	"hotelsync/upstream"
)

// recaller tells a pass which of its entries it need not map.
type recaller struct {
	db     *database
	log    logrus.FieldLogger
	model  *model.Model
	tables *store.Store
}

// recall gives none after an error, as mapping is always right.
func (r *recaller) recall(ctx context.Context, sources []uint64) map[uint64]upstream.Result {
	found, err := r.tables.Recall(ctx, sources)
	var unfinished []string
	if err == nil && len(found) > 0 {
		unfinished, err = r.unfinishedAmong(ctx, found)
	}
	if err != nil {
		r.log.WithError(err).Debug("cannot look up unchanged hotels")
		return nil
	}
	results := make(map[uint64]upstream.Result, len(found))
	for source, h := range found {
		if _, isUnfinished := slices.BinarySearch(unfinished, h.ID); !isUnfinished {
			results[source] = upstream.Result{ID: h.ID, Memo: string(h.Memo)}
		}
	}
	return results
}

// unfinishedAmong returns, sorted, the hotels for which equal rows still leave work: a hold to end, or a call of after_write.
func (r *recaller) unfinishedAmong(ctx context.Context, found map[uint64]store.Recalled) ([]string, error) {
	ids := make([]string, 0, len(found))
	for _, h := range found {
		ids = append(ids, h.ID)
	}
	unfinished, err := owedCalls(ctx, r.db, r.model, ids)
	if err != nil {
		return nil, err
	}
	kept, err := held.Among(ctx, r.db.Conn, ids)
	for id := range kept {
		unfinished = append(unfinished, id)
	}
	slices.Sort(unfinished)
	return unfinished, err
}

// memoOf keeps what a later run counts of a hotel that it does not map.
func memoOf(m *model.Model, item *store.Item) []byte {
	var dropped []byte
	if len(item.Record.Dropped) > 0 {
		dropped, _ = json.Marshal(item.Record.Dropped) // it holds only text
	}
	return model.Rows(nil).Append(guard.StockAfter(m, item), dropped)
}

func readMemo(m *model.Model, memo string) (sighting *guard.Sighting, dropped []hotel.Drop) {
	var buffer [2][]byte
	parts, _ := model.Rows(memo).Next(buffer[:0])
	if len(parts[1]) > 0 {
		_ = json.Unmarshal(parts[1], &dropped) // only the program that wrote a memo recalls it
	}
	return new(guard.LookAtUnchanged(m, parts[0])), dropped
}
