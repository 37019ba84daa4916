// Package pipeline joins concurrent producers to batch consumers through a
// bounded channel. Every input that it takes ends in exactly one place: its
// outputs reach a consumer that succeeds, or a failure callback hears of it.
package pipeline

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// Config describes a pipeline. All fields are required.
type Config[In, Out any] struct {
	// Producers and BatchSize are asked again as the pipeline runs, so that
	// they can follow the load. Values below 1 count as 1.
	Producers func() int
	// BatchSize is told how many outputs the earlier batches held.
	BatchSize func(batched int) int
	Consumers int
	// QueueSize bounds the outputs that wait for a batch. When the queue is
	// full, producers wait. No batch is larger.
	QueueSize int
	// BatchAge is the longest that a batch waits to fill.
	BatchAge time.Duration

	Produce func(context.Context, In) ([]Out, error)
	// Consume's context outlives Run's, so that what was produced is not lost.
	Consume func(context.Context, []Out) error

	// ProduceFailed and ConsumeFailed hear of errors and panics. They are
	// called concurrently.
	ProduceFailed func(In, error)
	ConsumeFailed func([]Out, error)
}

// Pipeline is run once.
type Pipeline[In, Out any] struct {
	config    Config[In, Out]
	queue     chan Out
	dry       chan struct{} // signalled when no producer is busy
	producing atomic.Int32

	adding sync.RWMutex // read-locked by each call of Add
	closed bool
}

// New checks the configuration.
func New[In, Out any](config Config[In, Out]) (*Pipeline[In, Out], error) {
	switch {
	case config.Producers == nil || config.BatchSize == nil || config.Produce == nil || config.Consume == nil ||
		config.ProduceFailed == nil || config.ConsumeFailed == nil:
		return nil, errors.New("pipeline: every function in Config must be set")
	case config.Consumers < 1 || config.QueueSize < 1 || config.BatchAge <= 0:
		return nil, errors.New("pipeline: Consumers, QueueSize and BatchAge must be positive")
	case config.BatchSize(0) > config.QueueSize:
		return nil, fmt.Errorf("pipeline: a batch of %d is larger than the queue of %d", config.BatchSize(0), config.QueueSize)
	}
	return &Pipeline[In, Out]{config: config, queue: make(chan Out, config.QueueSize), dry: make(chan struct{}, 1)}, nil
}

// Run takes inputs until the channel is closed or ctx ends, and returns once
// all that it took is accounted for.
func (p *Pipeline[In, Out]) Run(ctx context.Context, inputs <-chan In) {
	batches := make(chan []Out)
	var stages sync.WaitGroup
	stages.Go(func() {
		defer close(batches)
		p.cutBatches(batches)
	})
	for range p.config.Consumers {
		stages.Go(func() { p.consume(context.WithoutCancel(ctx), batches) })
	}
	p.runProducers(ctx, inputs)
	p.adding.Lock()
	p.closed = true
	close(p.queue)
	p.adding.Unlock()
	stages.Wait()
}

// Add queues outputs that need no producer, and waits while the queue is full.
// It reports false, and queues none, once Run has stopped taking inputs.
func (p *Pipeline[In, Out]) Add(outputs []Out) bool {
	p.adding.RLock()
	defer p.adding.RUnlock()
	if !p.closed {
		p.producing.Add(1)
		p.enqueue(outputs)
	}
	return !p.closed
}

// Queued returns the number of outputs in the bounded channel.
func (p *Pipeline[In, Out]) Queued() int { return len(p.queue) }

func (p *Pipeline[In, Out]) consume(ctx context.Context, batches <-chan []Out) {
	for batch := range batches {
		if err := recovered(func() error { return p.config.Consume(ctx, batch) }); err != nil {
			p.config.ConsumeFailed(batch, err)
		}
	}
}

func recovered(step func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return step()
}
