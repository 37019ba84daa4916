package worker

import (
	"context"

	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// afterWriter gives stored hotels to the model's after_write function, and writes none of their rows.
type afterWriter struct {
	db     *database
	model  *model.Model
	tables *store.Store
}

func (w *afterWriter) apply(ctx context.Context, hotels []fetched) ([]ledger.Verdict, error) {
	ids := make([]string, len(hotels))
	for i, h := range hotels {
		ids[i] = h.ID
	}
	batch, err := pg.Retry(ctx, w.db.retry, func() (*store.Batch, error) {
		batch := store.NewAfterWrite(w.model, ids)
		return batch, w.tables.Write(ctx, batch)
	})
	if err != nil {
		return nil, err
	}
	verdicts := make([]ledger.Verdict, len(hotels))
	for i, item := range batch.Items {
		verdicts[i] = ledger.Verdict{Hotel: hotels[i].hotel, Outcome: ledger.Written}
		noteWrite(&verdicts[i], item, nil)
	}
	return verdicts, nil
}
