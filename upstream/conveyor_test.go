package upstream

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/split"
)

const heavyInnBytes = 1 << 20

func heavyInn(id int) split.Entry {
	return split.Entry{Number: id, Text: fmt.Appendf(nil, `{"id":%d,"name":"Inn","unread":"%s"}`, id, strings.Repeat("x", heavyInnBytes))}
}

func innMapper(t *testing.T) *entryMapper {
	profile := bulkProfile(t, dumpKeys)
	return &entryMapper{profile: profile, shape: profile.bulk.sources[0].line, redactor: &request.Redactor{}}
}

func TestReadingAheadIsBoundedByBytes(t *testing.T) {
	m := innMapper(t)
	synctest.Test(t, func(t *testing.T) {
		var added atomic.Int64
		read := func(_ context.Context, out *conveyor) (err error) {
			for id := 1; id <= 60 && err == nil; id++ {
				added.Add(1)
				if err = out.add(heavyInn(id), 0); err == nil {
					err = out.release(0)
				}
			}
			return err
		}
		emitted := 0
		err := runConveyor(t.Context(), m, batchesAhead, read, func(p Portion) error {
			synctest.Wait()
			emitted += len(p.Results)
			if ahead := int(added.Load()) - emitted; ahead > 17 {
				return fmt.Errorf("%d hotels of 1 MiB were read ahead", ahead)
			}
			return nil
		})
		wantEqual(t, "hotels", must(emitted, err), 60)
	})
}

func TestALargePageIsMappedInPartsAndComesWholeAndInOrder(t *testing.T) {
	t.Parallel()
	const hotels = 80
	mappedEarly := 0
	read := func(_ context.Context, out *conveyor) error {
		for id := 1; id <= hotels; id++ {
			if err := out.add(heavyInn(id), 1); err != nil {
				return err
			}
		}
		for _, b := range out.held {
			if b.packed == nil {
				mappedEarly++
			}
		}
		return out.release(0)
	}
	var results []Result
	err := runConveyor(t.Context(), innMapper(t), pagesAhead, read, func(p Portion) error {
		results = append(results, p.Results...)
		return nil
	})
	wantEqual(t, "hotels", must(len(results), err), hotels)
	for i, result := range results {
		wantEqual(t, "id", result.ID, strconv.Itoa(i+1))
	}
	wantEqual(t, "hotels mapped before the page was whole", mappedEarly, 32)
}
