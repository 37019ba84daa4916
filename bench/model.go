package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"hotelsync/bench/shop"
	"hotelsync/internal/demo/simulator"
)

// shopNightRatio is how much longer the shop's 2% night may take than the default model's.
const shopNightRatio = 1.5

// model sets a shop's own tables against the nine, in turn within each repetition.
func (b *bench) model(ctx context.Context) error {
	folder, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	inShop := contender{name: "hotelsync-shop", writeMode: hotelsync.writeMode, shopProfile: filepath.Join(folder, "shop.yaml")}
	if err := os.WriteFile(inShop.shopProfile, shop.Profile, 0o600); err != nil {
		return err
	}

	both := []contender{hotelsync, inShop}
	results := [][]series{make([]series, 2), make([]series, 2)}
	for range b.repeat {
		for i, c := range both {
			err := b.withTrial(ctx, c, simulator.Options{Hotels: b.hotels}, func(t *trial) error {
				return t.syncNights(ctx, []int{1, 2}, results[i])
			})
			if err != nil {
				return err
			}
		}
	}

	var rows [][]string
	for _, run := range []int{firstLoad, changedNight} {
		for i, name := range []string{"default", "shop"} {
			rows = append(rows, append([]string{runNames[run], name}, results[i][run].median().costs(run == firstLoad)...))
		}
	}
	printTable(fmt.Sprintf("%d usual hotels, in two models", b.hotels), append([]string{"Run", "Model"}, costHeader...), rows)
	b.judgeModel(results[1], results[0])
	return nil
}

func (b *bench) judgeModel(inShop, standard []series) {
	peakMB := func(runs []series) float64 {
		return max(runs[firstLoad].median().peakMB, runs[changedNight].median().peakMB)
	}
	b.wantAtMost("2% night: time, shop against default model", inShop[changedNight].median().seconds/standard[changedNight].median().seconds, shopNightRatio, "x")
	b.wantAtMost("peak memory, shop against default model", peakMB(inShop)/peakMB(standard), flatMemoryRatio, "x")
}
