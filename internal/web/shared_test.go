package web

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestSharedQueryRunsOnceForAllAndThenExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var cache shared[none, int32]
		var queries atomic.Int32
		get := func(ctx context.Context) (int32, error) {
			return cache.get(ctx, t.Context(), none{}, func(ctx context.Context) (int32, error) {
				time.Sleep(time.Second)
				return queries.Add(1), ctx.Err()
			})
		}
		expect := func(want int32) {
			if got, err := get(t.Context()); got != want || err != nil {
				t.Errorf("got the result of query %d (%v), want that of %d", got, err, want)
			}
		}
		impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := get(impatient); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the first caller left with %v", err)
		}
		var callers sync.WaitGroup
		for range 50 {
			callers.Go(func() { expect(1) })
		}
		callers.Wait()
		expect(1)
		time.Sleep(2 * sharedFor)
		expect(2)
		cache.forget()
		expect(3)
	})
}
