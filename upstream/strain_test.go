package upstream

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"hotelsync/pipeline"
)

func TestListingOfShuffledRepeatsFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ids, random := newSupplier(12, nil).ids, rand.New(rand.NewPCG(1, 1))
		s := newSupplier(0, func(v visit) bool {
			random.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
			return v.count < 1100 && v.send(200, page(strconv.Itoa(v.count), ids...))
		})
		_, err := listAll(t.Context(), s.simulateCheaply(t), time.Time{})
		wantError(t, err, "page 1002 of the listing", "held nothing new")
	})
}

func TestListingReadsOnWhileSomePagesHoldANewHotel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSupplier(0, func(v visit) bool {
			ids := []string{"h0", fmt.Sprint("h", v.count/400)}
			return v.count < 1300 && v.send(200, page(strconv.Itoa(v.count), ids[:v.count%3]...))
		})
		ids := must(listAll(t.Context(), s.simulateCheaply(t), time.Time{}))
		wantEqual(t, "the last hotel is listed", slices.Contains(ids, "h3"), true)
	})
}

// fetchAsTuned uses as many fetchers as the client asks for, and returns when each hotel was done.
func fetchAsTuned(t *testing.T, c *Client, ids []string) map[string]time.Duration {
	t.Helper()
	inputs := make(chan string, len(ids))
	for _, id := range ids {
		inputs <- id
	}
	close(inputs)
	var mu sync.Mutex
	began, done := time.Now(), map[string]time.Duration{}
	must(pipeline.New(pipeline.Config[string, Result]{
		Producers: c.Fetchers, BatchSize: func(int) int { return 1 }, Consumers: 1, QueueSize: 1, BatchAge: time.Second,
		Produce: func(ctx context.Context, id string) ([]Result, error) { return c.Fetch(ctx, []string{id}) },
		Consume: func(_ context.Context, results []Result) error {
			mu.Lock()
			defer mu.Unlock()
			done[results[0].ID] = time.Since(began)
			return nil
		},
		ProduceFailed: func(_ string, err error) { t.Error(err) },
		ConsumeFailed: func(_ []Result, err error) { t.Error(err) },
	})).Run(t.Context(), inputs)
	return done
}

func TestWaitsBetweenRetriesHoldUpNoOtherHotel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSupplier(600, func(v visit) bool { return strings.HasPrefix(v.id, "h") && v.send(500, "") })
		c := s.simulateCheaply(t, knowing("known"))
		c.SetRate(400)
		done := fetchAsTuned(t, c, append(s.ids, "sound"))
		var last time.Duration
		for _, took := range done {
			last = max(last, took)
		}
		t.Log("all:", last, "the healthy hotel:", done["sound"])
		wantBetween(t, "all hotels", last, 6*time.Second, 13*time.Second)
		wantBetween(t, "the healthy hotel behind them", done["sound"], time.Second, 8*time.Second)
		wantBetween(t, "fetchers afterwards", c.Fetchers(), 4, 30)
	})
}

func TestFetchersAreBoundedByTheBytesOfTheirReplies(t *testing.T) {
	for size, want := range map[int][2]int{18_000: {96, 512}, 2_000_000: {12, 12}} {
		onFakeClock(t, strconv.Itoa(size), func(t *testing.T) {
			c := newSupplier(1, func(v visit) bool {
				return v.send(200, `{"id":"h1","name":"Inn","unwanted":"`+strings.Repeat("x", size)+`"}`)
			}).simulateCheaply(t)
			wantEqual(t, "fetchers before any reply", c.Fetchers(), 16)
			fetchOne(t, c, "h1")
			wantBetween(t, "fetchers", c.Fetchers(), want[0], want[1])
		})
	}
}
