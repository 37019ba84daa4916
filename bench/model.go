package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"hotelsync/bench/recipe"
	"hotelsync/bench/shop"
	"hotelsync/internal/demo/simulator"
)

// shopTimeRatio is how much longer a run of the shop may take than the default model's.
const shopTimeRatio = 1.5

// model sets a shop's own tables, and the recipe for a normalised schema, against the nine, in turn
// within each repetition. The recipe has further languages, so the nine are also measured with those.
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

	page, err := recipe.Read("docs/own-tables.md")
	if err != nil {
		return err
	}
	translated := contender{name: "hotelsync-translated", writeMode: hotelsync.writeMode, languages: page.Languages}
	inSite := translated
	inSite.name, inSite.recipeProfile, inSite.recipeSQL = "hotelsync-recipe", filepath.Join(folder, "site.yaml"), page.SQL
	if err := os.WriteFile(inSite.recipeProfile, []byte(page.Profile), 0o600); err != nil {
		return err
	}

	models := []contender{hotelsync, inShop, translated, inSite}
	names := []string{"default", "shop", "default in " + page.Languages, "recipe in " + page.Languages}
	var results [][]series
	for range models {
		results = append(results, make([]series, 2))
	}
	for range b.repeat {
		for i, c := range models {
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
		for i, name := range names {
			rows = append(rows, append([]string{runNames[run], name}, results[i][run].median().costs(run == firstLoad)...))
		}
	}
	printTable(fmt.Sprintf("%d usual hotels, by model", b.hotels), append([]string{"Run", "Model"}, costHeader...), rows)
	b.judgeModel(results[1], results[0])
	return nil
}

func (b *bench) judgeModel(inShop, standard []series) {
	timeRatio := func(run int) float64 { return inShop[run].median().seconds / standard[run].median().seconds }
	b.wantAtMost("first load: time, shop against default model", timeRatio(firstLoad), shopTimeRatio, "x")
	b.wantAtMost("2% night: time, shop against default model", timeRatio(changedNight), shopTimeRatio, "x")
	b.wantAtMost("peak memory, shop against default model", highestPeakMB(inShop)/highestPeakMB(standard), flatMemoryRatio, "x")
}
