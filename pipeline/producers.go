package pipeline

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

const resizeEvery = 100 * time.Millisecond

// runProducers keeps the wanted number of producers alive. They are long-lived
// because a goroutine for each input would grow its stack anew every time.
func (p *Pipeline[In, Out]) runProducers(ctx context.Context, inputs <-chan In) {
	taking, inputsClosed := context.WithCancel(ctx)
	defer inputsClosed()
	var producers sync.WaitGroup
	defer producers.Wait()

	var surplus atomic.Int32 // living producers minus wanted ones
	retire := func() bool {
		n := surplus.Load()
		return n > 0 && surplus.CompareAndSwap(n, n-1)
	}
	work := func() {
		for ctx.Err() == nil && !retire() {
			select {
			case input, open := <-inputs:
				if !open {
					inputsClosed()
					return
				}
				p.produce(ctx, input)
			case <-ctx.Done():
			}
		}
	}

	resize := time.NewTicker(resizeEvery)
	defer resize.Stop()
	for wanted := 0; taking.Err() == nil; {
		now := max(p.config.Producers(), 1)
		surplus.Add(int32(wanted - now))
		for wanted = now; surplus.Load() < 0; surplus.Add(1) {
			producers.Go(work)
		}
		select {
		case <-resize.C:
		case <-taking.Done():
		}
	}
}

func (p *Pipeline[In, Out]) produce(ctx context.Context, input In) {
	p.producing.Add(1)
	var outputs []Out
	err := recovered(func() (err error) {
		outputs, err = p.config.Produce(ctx, input)
		return err
	})
	if err != nil {
		p.config.ProduceFailed(input, err)
		outputs = nil
	}
	p.enqueue(outputs)
}

// enqueue ends one producer's turn. It is not cancellable: the consumers drain the queue until it is closed.
func (p *Pipeline[In, Out]) enqueue(outputs []Out) {
	for _, output := range outputs {
		p.queue <- output
	}
	if p.producing.Add(-1) == 0 {
		select {
		case p.dry <- struct{}{}:
		default:
		}
	}
}
