package pipeline_test

import (
	"context"
	"errors"
	"flag"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"hotelsync/pipeline"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}

func fixed(n int) func() int { return func() int { return n } }

func batchesOf(n int) func(int) int { return func(int) int { return n } }

func passThrough() pipeline.Config[int, int] {
	return pipeline.Config[int, int]{
		Producers: fixed(1), BatchSize: batchesOf(4), Consumers: 1, QueueSize: 8, BatchAge: time.Minute,
		Produce:       func(_ context.Context, n int) ([]int, error) { return []int{n}, nil },
		Consume:       func(context.Context, []int) error { return nil },
		ProduceFailed: func(int, error) {},
		ConsumeFailed: func([]int, error) {},
	}
}

func numbers(n int) chan int {
	inputs := make(chan int, n)
	for i := range n {
		inputs <- i
	}
	close(inputs)
	return inputs
}

func run(ctx context.Context, config pipeline.Config[int, int], inputs <-chan int) {
	p, err := pipeline.New(config)
	if err != nil {
		panic(err)
	}
	p.Run(ctx, inputs)
}

func TestEveryItemIsAccountedForOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fates := rapid.SliceOfN(rapid.SampledFrom([]string{
			"", "", "", "", "", "", "", "", "produce error", "produce panic", "consume error", "consume panic",
		}), 0, 200).Draw(t, "fates")
		cancelAt := rapid.IntRange(0, 300).Draw(t, "cancelAt")
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()

		seen := make([]atomic.Int32, len(fates))
		account := func(items ...int) {
			for _, n := range items {
				seen[n].Add(1)
			}
		}
		meetFate := func(stage string, n int) error {
			switch fates[n] {
			case stage + " panic":
				panic("fated")
			case stage + " error":
				return errors.New("fated")
			}
			return nil
		}
		config := passThrough()
		config.Producers = fixed(rapid.IntRange(1, 8).Draw(t, "producers"))
		config.Consumers = rapid.IntRange(1, 4).Draw(t, "consumers")
		config.QueueSize = rapid.IntRange(1, 20).Draw(t, "queue")
		config.BatchSize = batchesOf(rapid.IntRange(1, config.QueueSize).Draw(t, "batch"))
		config.Produce = func(_ context.Context, n int) ([]int, error) {
			if n == cancelAt {
				cancel()
			}
			return []int{n}, meetFate("produce", n)
		}
		config.Consume = func(ctx context.Context, batch []int) error {
			if ctx.Err() != nil {
				t.Errorf("a consumer's context ended")
			}
			for _, n := range batch {
				if err := meetFate("consume", n); err != nil {
					return err
				}
			}
			account(batch...)
			return nil
		}
		config.ProduceFailed = func(n int, _ error) { account(n) }
		config.ConsumeFailed = func(batch []int, _ error) { account(batch...) }

		inputs := numbers(len(fates))
		run(ctx, config, inputs)
		for untaken := range inputs {
			if ctx.Err() == nil {
				t.Fatalf("item %d was left without a cancellation", untaken)
			}
			account(untaken)
		}
		for n := range seen {
			if times := seen[n].Load(); times != 1 {
				t.Fatalf("item %d was accounted for %d times", n, times)
			}
		}
	})
}

func TestBatchesAreCutBySizeAgeAndEnd(t *testing.T) {
	for name, c := range map[string]struct {
		perItem time.Duration
		want    []int
	}{
		"size, then the short last one": {time.Second, []int{4, 4, 2}},
		"age":                           {25 * time.Second, []int{3, 3, 3, 1}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var sizes []int
				config := passThrough()
				config.Produce = func(_ context.Context, n int) ([]int, error) {
					time.Sleep(c.perItem)
					return []int{n}, nil
				}
				config.Consume = func(_ context.Context, batch []int) error {
					sizes = append(sizes, len(batch))
					return nil
				}
				run(t.Context(), config, numbers(10))
				if !slices.Equal(sizes, c.want) {
					t.Errorf("batch sizes = %v, want %v", sizes, c.want)
				}
			})
		})
	}
}

func TestShortBatchIsCutWhenProducersRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		inputs := make(chan int, 1)
		inputs <- 1
		start := time.Now()
		config := passThrough()
		config.Consume = func(context.Context, []int) error {
			close(inputs)
			return nil
		}
		run(t.Context(), config, inputs)
		if waited := time.Since(start); waited >= config.BatchAge {
			t.Errorf("the batch waited %s of simulated time", waited)
		}
	})
}

func TestBlockedConsumerStopsProducers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		config := passThrough()
		config.Consume = func(context.Context, []int) error {
			<-release
			return nil
		}
		inputs := numbers(100)
		go run(t.Context(), config, inputs)
		synctest.Wait()
		// One batch is consumed, one is cut, the queue is full and the producer holds one.
		if taken := 100 - len(inputs); taken != 4+4+8+1 {
			t.Errorf("%d inputs taken, want 17", taken)
		}
		close(release)
		synctest.Wait()
	})
}

func TestProducersFollowTheWantedNumber(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var wanted, busy atomic.Int32
		config := passThrough()
		config.Producers = func() int { return int(wanted.Load()) }
		config.Produce = func(context.Context, int) ([]int, error) {
			busy.Add(1)
			defer busy.Add(-1)
			time.Sleep(time.Second)
			return nil, nil
		}
		ctx, cancel := context.WithCancel(t.Context())
		go run(ctx, config, numbers(1000))
		for _, n := range []int32{3, 9, 2} {
			wanted.Store(n)
			time.Sleep(3 * time.Second)
			synctest.Wait()
			if busy.Load() != n {
				t.Errorf("%d producers busy, want %d", busy.Load(), n)
			}
		}
		cancel()
		time.Sleep(2 * time.Second)
	})
}

func TestBatchSizeIsToldWhatEarlierBatchesHeld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := passThrough()
		config.BatchSize = func(batched int) int { return batched + 1 }
		var sizes []int
		config.Consume = func(_ context.Context, batch []int) error {
			sizes = append(sizes, len(batch))
			return nil
		}
		run(t.Context(), config, numbers(15))
		if want := []int{1, 2, 4, 8}; !slices.Equal(sizes, want) {
			t.Errorf("got batches of %v, want %v", sizes, want)
		}
	})
}

func TestBatchLargerThanQueueIsRefused(t *testing.T) {
	config := passThrough()
	config.BatchSize = batchesOf(9)
	if _, err := pipeline.New(config); err == nil || !strings.Contains(err.Error(), "larger than the queue") {
		t.Errorf("New() error = %v", err)
	}
}
