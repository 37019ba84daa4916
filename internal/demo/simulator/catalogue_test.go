package simulator

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"
)

// replies returns what both calls give for every hotel that exists.
func replies(s *Simulator) map[string]string {
	all := map[string]string{}
	for h := range s.Hotels() {
		_, details := s.Reply(Call{Endpoint: Details, HotelID: h.ID})
		_, content := s.Reply(Call{Endpoint: Content, HotelID: h.ID})
		all[h.ID] = string(details) + string(content)
	}
	return all
}

func TestSeedDecidesTheCatalogue(t *testing.T) {
	first := replies(New(Options{Hotels: 50, Seed: 1}))
	if !reflect.DeepEqual(first, replies(New(Options{Hotels: 50, Seed: 1}))) {
		t.Error("the same seed gave different hotels")
	}
	if reflect.DeepEqual(first, replies(New(Options{Hotels: 50, Seed: 2}))) {
		t.Error("another seed gave the same hotels")
	}
}

func TestShapesHaveTheirSizes(t *testing.T) {
	const hotels = 200
	for _, want := range []struct {
		shape       string
		bytes, rows float64
	}{{ShapeUsual, 6000, 47}, {ShapeHeavy, 35_000, 200}} {
		s := New(Options{Hotels: hotels, Shape: want.shape})
		var bytes, rows float64
		for h := range s.Hotels() {
			rows += float64(4 + len(h.Descriptions) + len(h.Policies) + len(h.Amenities) + len(h.Rooms) + len(h.Images))
			for _, endpoint := range []Endpoint{Details, Content} {
				_, body := s.Reply(Call{Endpoint: endpoint, HotelID: h.ID})
				if !json.Valid(body) {
					t.Fatalf("not JSON: %s", body)
				}
				bytes += float64(len(body))
			}
		}
		bytes, rows = bytes/hotels, rows/hotels
		t.Logf("%s: %.0f bytes, %.1f rows", want.shape, bytes, rows)
		if math.Abs(bytes/want.bytes-1) > 0.05 || math.Abs(rows/want.rows-1) > 0.05 {
			t.Errorf("%s: want about %.0f bytes and %.0f rows", want.shape, want.bytes, want.rows)
		}
	}
}

func TestEachNightChangesExactlyTheChurn(t *testing.T) {
	s := New(Options{Hotels: 100, ChurnPercent: 37})
	before := replies(s)
	for night := 2; night <= 12; night++ {
		s.Update(func(o *Options) { o.Night = night })
		after := replies(s)
		var differing []string
		for id := range after {
			if after[id] != before[id] {
				differing = append(differing, id)
			}
		}
		slices.Sort(differing)
		if len(differing) != 37 || !slices.Equal(differing, s.Changed()) {
			t.Fatalf("night %d: %d hotels differ, want the 37 that Changed names", night, len(differing))
		}
		before = after
	}
}

func TestHotelsLeaveAndJoin(t *testing.T) {
	s := New(Options{Hotels: 100, Night: 3, DropPerNight: 4, AddPerNight: 2})
	if got := len(s.Dropped()); got != 8 {
		t.Errorf("%d dropped, want 8", got)
	}
	if got := s.Changed(); !slices.Equal(got, []string{ID(103), ID(104)}) {
		t.Errorf("changed %v, want tonight's two new hotels", got)
	}
	listed := list(t, s, "")
	if len(listed) != 96 {
		t.Errorf("%d listed, want 96", len(listed))
	}
	for _, id := range s.Dropped() {
		if status := get(s, "/v1/hotels/"+id).Code; status != 404 || slices.Contains(listed, id) {
			t.Errorf("dropped hotel %s is listed or answers (%d)", id, status)
		}
	}
}

func TestChangedSinceGoesBackADayANight(t *testing.T) {
	s := New(Options{Hotels: 1000, Night: 3, ChurnPercent: 2})
	since := func(hours time.Duration) []string {
		return list(t, s, "&changed_since="+time.Now().UTC().Add(-hours*time.Hour).Format(time.RFC3339))
	}
	if got := since(24); !slices.Equal(got, s.Changed()) {
		t.Errorf("24 hours list %v, want %v", got, s.Changed())
	}
	for hours, want := range map[time.Duration]int{-48: 0, 1: 0, 24: 20, 48: 40, 72: 1000, 9000: 1000} {
		if got := len(since(hours)); got != want {
			t.Errorf("%d hours list %d hotels, want %d", hours, got, want)
		}
	}
}

func TestValidate(t *testing.T) {
	for _, bad := range []Options{
		{Hotels: -1}, {Hotels: maxHotels, Night: 2, AddPerNight: 1}, {Shape: "light"}, {Night: -1},
		{ChurnPercent: 101}, {ErrorPercent: math.NaN()}, {Quota: math.Inf(1)}, {Latency: -1}, {Faults: []Fault{99}},
	} {
		if bad.Validate() == nil {
			t.Errorf("accepted %+v", bad)
		}
	}
	if got := list(t, New(Options{}), ""); len(got) != 0 {
		t.Errorf("the zero options list %v", got)
	}
}
