package bulk

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"hotelsync/upstream/internal/split"
)

// numbersOf stands in for mapping.
func numbersOf(entries []split.Entry) (numbers []int) {
	for _, e := range entries {
		numbers = append(numbers, int(e.Text[len(e.Text)-1]))
	}
	return numbers
}

func heavyEntry(number int) split.Entry {
	return split.Entry{Text: bytes.Repeat([]byte{byte(number)}, 1<<20)}
}

func TestReadingAheadIsBoundedByBytes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var added atomic.Int64
		read := func(_ context.Context, q *Queue[[]int]) error {
			for number := range 60 {
				added.Add(1)
				_, err := q.Add(heavyEntry(number))
				if err := cmp.Or(err, q.Release(0)); err != nil {
					return err
				}
			}
			return nil
		}
		emitted := 0
		err := Stages[[]int]{Read: read, Map: numbersOf, Emit: func(numbers []int, _ int) error {
			synctest.Wait()
			emitted += len(numbers)
			if ahead := int(added.Load()) - emitted; ahead > 17 {
				return fmt.Errorf("%d hotels of 1 MiB were read ahead", ahead)
			}
			return nil
		}}.Run(t.Context())
		if err != nil || emitted != 60 {
			t.Errorf("got %d hotels and error %v, want 60", emitted, err)
		}
	})
}

func TestALargePageIsMappedInPartsAndComesWholeAndInOrder(t *testing.T) {
	t.Parallel()
	var got, want []int
	mappedEarly := 0
	read := func(_ context.Context, q *Queue[[]int]) error {
		for number := range 80 {
			want = append(want, number)
			if _, err := q.Add(heavyEntry(number)); err != nil {
				return err
			}
		}
		for _, b := range q.held {
			if b.packed == nil {
				mappedEarly += b.size >> 20
			}
		}
		return q.Release(0)
	}
	err := Stages[[]int]{Read: read, Map: numbersOf, Emit: func(numbers []int, _ int) error {
		if len(numbers) != 4 {
			t.Errorf("a batch has %d hotels of 1 MiB, want 4", len(numbers))
		}
		got = append(got, numbers...)
		return nil
	}}.Run(t.Context())
	if err != nil || !slices.Equal(got, want) || mappedEarly != 32 {
		t.Errorf("got %v and error %v, with %d mapped before the page was whole; want 0 to 79, and 32", got, err, mappedEarly)
	}
}
