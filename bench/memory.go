package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/demo/simulator"
)

const usualLimitMB, heavyLimitMB = 256, 512

func (b *bench) memory(ctx context.Context) error {
	var rows [][]string
	for _, want := range []struct {
		catalogue simulator.Options
		limitMB   float64
	}{
		{simulator.Options{Hotels: b.hotels, Shape: simulator.ShapeUsual}, usualLimitMB},
		{simulator.Options{Hotels: b.heavyHotels, Shape: simulator.ShapeHeavy}, heavyLimitMB},
	} {
		free := make([]series, 2)
		var blocked series
		var fetchedBlocked []float64
		for range b.repeat {
			err := b.withTrial(ctx, hotelsync, want.catalogue, func(t *trial) error {
				if err := t.syncNights(ctx, []int{1, 2}, free); err != nil {
					return err
				}
				r, fetched, err := t.syncBlocked(ctx, 3)
				blocked, fetchedBlocked = append(blocked, r), append(fetchedBlocked, float64(fetched))
				return err
			})
			if err != nil {
				return err
			}
		}
		shape := want.catalogue.Shape
		load, night, stuck := free[firstLoad].median().peakMB, free[changedNight].median().peakMB, blocked.median().peakMB
		rows = append(rows, []string{shape, strconv.Itoa(want.catalogue.Hotels), fixed(load, 0), fixed(night, 0), fixed(stuck, 0), fixed(median(fetchedBlocked), 0)})
		b.wantAtMost("peak memory, "+shape+" hotels", max(load, night), want.limitMB, " MB")
		b.wantAtMost("peak memory, "+shape+" hotels, database blocked", stuck, want.limitMB, " MB")
	}
	printTable("Peak memory in MB", []string{"Shape", "Hotels", "First load", "2% night", "Database blocked", "Hotels fetched while blocked"}, rows)
	return b.hugeMemory(ctx)
}

// hugeMemory loads hotels whose every reply is 2 MB, and then changes them all, each time with the database blocked.
func (b *bench) hugeMemory(ctx context.Context) error {
	ids := make([]string, b.hugeHotels)
	for i := range ids {
		ids[i] = simulator.ID(i + 1)
	}
	return b.withTrial(ctx, hotelsync, simulator.Options{Hotels: b.hugeHotels}, func(t *trial) error {
		var rows [][]string
		for i, night := range []string{"first load", "all changed"} {
			t.sim.Edit(inflate(night), ids...)
			r, fetched, err := t.syncBlocked(ctx, i+1)
			if err != nil {
				return err
			}
			rows = append(rows, []string{night, strconv.Itoa(b.hugeHotels), fixed(r.peakMB, 0), strconv.Itoa(fetched)})
			b.wantAtMost("peak memory, replies of 2 MB, database blocked, "+night, r.peakMB, heavyLimitMB, " MB")
		}
		printTable("Peak memory in MB, with replies of 2 MB", []string{"Night", "Hotels", "Database blocked", "Hotels fetched while blocked"}, rows)
		return nil
	})
}

// inflate gives each of a hotel's two replies 2 MB of text that is stored.
func inflate(word string) func(*simulator.Hotel) {
	const rows = 64
	text := strings.Repeat(word, 2*megabyte/rows/len(word))
	return func(h *simulator.Hotel) {
		h.Policies, h.Rooms = nil, nil
		for i := range rows {
			h.Policies = append(h.Policies, simulator.Policy{Kind: strconv.Itoa(i), Text: text})
			h.Rooms = append(h.Rooms, simulator.Room{ID: strconv.Itoa(i), Name: "Room", Description: text})
		}
	}
}

// syncBlocked locks the nine tables at the first per-hotel call, and keeps them locked until hotelsync
// has filled every buffer and stopped calling. It also returns how many hotels that took.
func (t *trial) syncBlocked(ctx context.Context, night int) (r result, fetched int, err error) {
	conn, err := pgx.Connect(ctx, t.databaseURL)
	if err != nil {
		return r, 0, err
	}
	defer conn.Close(ctx)

	var once sync.Once
	var holder sync.WaitGroup
	var lockErr error
	block := func() {
		if _, lockErr = conn.Exec(ctx, "BEGIN; LOCK "+strings.Join(nineTables, ", ")); lockErr != nil {
			return
		}
		holder.Go(func() {
			fetched = callsOnceQuiet(t.sim) / 2
			_, lockErr = conn.Exec(ctx, "ROLLBACK")
		})
	}
	t.sim.Intercept(func(_ http.ResponseWriter, _ *http.Request, call simulator.Call) (answered bool) {
		if call.Endpoint != simulator.Listing {
			once.Do(block)
		}
		return false
	})
	defer t.sim.Intercept(nil)

	r, err = t.sync(ctx, night)
	once.Do(func() {}) // Waits for block, or rules it out.
	holder.Wait()
	if fetched >= t.sim.Options().Hotels {
		log.Print("the whole catalogue fitted in hotelsync's buffers: more hotels may need more memory")
	}
	return r, fetched, errors.Join(err, lockErr)
}

func callsOnceQuiet(sim *simulator.Simulator) int {
	const quiet = 5 * time.Second
	calls := -1
	for sim.Stats().HotelCalls != calls {
		calls = sim.Stats().HotelCalls
		time.Sleep(quiet)
	}
	return calls
}
