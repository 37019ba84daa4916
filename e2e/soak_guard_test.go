//go:build soak

package e2e

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	. "hotelsync/internal/testkit/runtest"
)

// editedNight changes a scattered share of the hotels.
type editedNight struct {
	name    string
	percent int
	edit    func(*simulator.Hotel)
}

var honestNights = []editedNight{
	{"changed in every way", 2, func(h *simulator.Hotel) { Rework("new " + h.ID)(h) }},
	{"values filled in", 100, func(h *simulator.Hotel) {
		if h.Chain == "" {
			h.Chain = "Independent"
		}
	}},
	{"review counts", 100, func(h *simulator.Hotel) {
		for i := range h.Reviews {
			h.Reviews[i].Count += 1 + i
		}
	}},
	{"image tokens", 100, func(h *simulator.Hotel) {
		for i := range h.Images {
			h.Images[i].URL += "?token=2"
		}
	}},
	{"a sentence added", 3, func(h *simulator.Hotel) {
		for i := range h.Descriptions {
			h.Descriptions[i].Text += " Please ask at the desk about late arrivals."
		}
	}},
}

var badNights = []editedNight{
	{"named TEST", 100, func(h *simulator.Hotel) { h.Name = "TEST" }},
	{"coordinates swapped", 100, func(h *simulator.Hotel) {
		h.Address.Latitude, h.Address.Longitude = h.Address.Longitude, h.Address.Latitude
	}},
	{"names gain a warning", 100, func(h *simulator.Hotel) { h.Name += " - TEST DO NOT BOOK" }},
	{"phones lost", 15, func(h *simulator.Hotel) { h.Phone = "" }},
	{"rooms lost", 8, func(h *simulator.Hotel) { h.Rooms = nil }},
	{"images cut", 100, func(h *simulator.Hotel) { h.Images = h.Images[:len(h.Images)/10] }},
}

// eachEditedNight gives the test a loaded site whose supplier has made the night's edits.
func eachEditedNight(t *testing.T, nights []editedNight, test func(s *Site, edited []string)) {
	first, count := fromEnvironment(t, "SOAK_SEED", int(time.Now().Unix())), fromEnvironment(t, "SOAK_NIGHTS", 10)
	for seed := first; seed < first+count; seed++ {
		night := nights[seed%len(nights)]
		t.Run(fmt.Sprintf("seed=%d %s", seed, night.name), func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			ids := IDs(1, 200+random.IntN(200))
			s := LoadedSite(t, simulator.Options{Hotels: len(ids), Seed: uint64(seed)})
			random.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
			edited := ids[:len(ids)*night.percent/100]
			s.Sim.Edit(night.edit, edited...)
			test(s, edited)
		})
	}
}

func TestSoakHonestNightsAreNeverHeld(t *testing.T) {
	eachEditedNight(t, honestNights, func(s *Site, _ []string) {
		Equal(s.T, "warnings", len(s.Run(ledger.Succeeded, Sync()).Warnings), 0)
		s.InStep()
	})
}

func TestSoakBadNightsWriteNoSpoiltHotelUntilAccepted(t *testing.T) {
	var tables []string
	for _, table := range model.Standard().Tables {
		tables = append(tables, table.Name)
	}
	eachEditedNight(t, badNights, func(s *Site, spoilt []string) {
		before := s.Contents(tables, spoilt...)
		s.Run(ledger.Partial, Sync())
		Equal(s.T, "the spoilt hotels' rows", s.Contents(tables, spoilt...), before)
		s.Run(ledger.Succeeded, Accept())
		s.Run(ledger.Succeeded, Sync())
	})
}

func TestSoakChurnGrowthAndANewLanguageAreNeverHeld(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 300, ChurnPercent: 2, DropPerNight: 5, AddPerNight: 50})
	for night := range 4 {
		s.NextNight()
		if night == 2 {
			s.Speak("en", "de")
		}
		Equal(t, fmt.Sprint("warnings of night ", night), len(s.Run(ledger.Succeeded, Sync()).Warnings), 0)
	}
}

func TestSoakALateFaultIsHeldOverSeveralWorkers(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 8000})
	for range 3 {
		s.StartWorker()
	}
	s.Sim.Update(func(o *simulator.Options) { o.Spoil, o.SpoilFrom = "placeholders", 7701 })
	s.Run(ledger.Partial, Sync())
	Equal(t, "spoilt hotels written", s.Number(`SELECT count(*) FROM hotels WHERE name = 'TEST'`), 0)
}
