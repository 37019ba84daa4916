package worker

import (
	"context"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/ledger"
)

// writer is the pipeline's consumer.
type writer struct {
	log     logrus.FieldLogger
	stopper *stopper
	meter   *meter
	tuner   *tuner
	// apply brings the tables in step for a batch, and says what became of each hotel.
	apply   func(context.Context, []fetched) ([]ledger.Verdict, error)
	settler *settler
	observe func(hotels int, took time.Duration)
}

// write applies a batch and settles every hotel. After an error none is settled.
func (w *writer) write(_ context.Context, hotels []fetched) error {
	ctx, began := w.stopper.writing, time.Now()
	defer w.meter.during(&w.meter.storing)()
	w.tuner.logChoices()
	verdicts, err := w.apply(ctx, hotels)
	if err != nil {
		return err
	}
	w.settler.settle(ctx, hotels, verdicts)
	took := time.Since(began)
	w.log.WithFields(logrus.Fields{"hotels": len(hotels), "seconds": took.Seconds()}).Debug("batch done")
	if w.observe != nil {
		w.observe(len(hotels), took)
	}
	return nil
}
