package pipeline

import "time"

// dryAfter is how long all producers must rest before a short batch is cut
// early: nothing more is on its way, so waiting out BatchAge would gain nothing.
const dryAfter = 20 * time.Millisecond

func (p *Pipeline[In, Out]) cutBatches(batches chan<- []Out) {
	var (
		batch         []Out
		size, batched int
		aged, rested  <-chan time.Time
	)
	cut := func() {
		if len(batch) > 0 {
			batches <- batch
		}
		batched += len(batch)
		batch, aged = nil, nil
	}
	for {
		select {
		case output, open := <-p.queue:
			if !open {
				cut()
				return
			}
			if batch == nil {
				size = min(max(p.config.BatchSize(batched), 1), p.config.QueueSize)
				batch, aged = make([]Out, 0, size), time.After(p.config.BatchAge)
			}
			batch = append(batch, output)
			if len(batch) == size {
				cut()
			}
		case <-aged:
			cut()
		case <-p.dry:
			rested = time.After(dryAfter)
		case <-rested:
			switch {
			case p.producing.Load() > 0:
			case len(p.queue) > 0:
				rested = time.After(dryAfter)
			default:
				cut()
			}
		}
	}
}
