package guard

import (
	"encoding/json"
	"slices"
)

// A streak follows a sign through the hotels as they come. One that shows it adds 4, and one that could
// and does not takes 1 away, down to 0. So the good hours before a fault cannot hide it.
const (
	hitScore, missScore = 4, 1
	// Among hotels that are known to have changed, a sign must be far denser to stand out.
	changedMissScore = 8
	streakScore      = 100 * hitScore
	// wholeRun has the streaks over all partitions. Each has its own too, as several workers' hotels come mixed.
	wholeRun = 0
)

// Tally is what a run's verdict needs beside the signs themselves. It is stored as this JSON.
type Tally struct {
	// Could is by a sign that has only its Subject.
	Could   map[Sign]Could       `json:"could"`
	Streaks map[int]map[Sign]int `json:"streaks"`
	// InARow has the signs whose streak has reached a hundred hotels.
	InARow map[Sign]bool `json:"in_a_row"`
	// Hits leaves out a Same sign until it is InARow, as there is one for every value. Recent are those since the last early verdict.
	Hits   map[Sign]int `json:"hits"`
	Recent map[Sign]int `json:"recent"`
}

// Could counts the hotels that could show a sign, and those among them that were fetched because they had changed.
type Could struct{ Hotels, Changed int }

// Seen is a hotel's sighting, and whether it was fetched because it had changed.
type Seen struct {
	Sighting
	Changed bool
}

// NewTally returns an empty one.
func NewTally() Tally {
	return Tally{map[Sign]Could{}, map[int]map[Sign]int{}, map[Sign]bool{}, map[Sign]int{}, map[Sign]int{}}
}

func (c Could) plus(other Could) Could {
	return Could{c.Hotels + other.Hotels, c.Changed + other.Changed}
}

// Add counts a partition's next hotels, in the order of their arrival.
func (t Tally) Add(partition int, hotels []Seen) {
	stocks := map[stock]Could{}
	for _, h := range hotels {
		one := Could{Hotels: 1}
		if h.Changed {
			one.Changed = 1
		}
		for _, had := range h.had {
			stocks[had] = stocks[had].plus(one)
		}
		counting := slices.DeleteFunc(slices.Clone(h.Hits), func(hit Hit) bool { return !hit.Counts() || hit.Sign == Arrival })
		t.follow(wholeRun, h, counting)
		t.follow(partition, h, counting)
		for _, hit := range counting {
			if hit.Kind != Same || t.InARow[hit.Sign] {
				t.Hits[hit.Sign]++
				t.Recent[hit.Sign]++
			}
		}
	}
	for had, could := range stocks {
		for _, subject := range had.subjects() {
			t.Could[Sign{Subject: subject}] = t.Could[Sign{Subject: subject}].plus(could)
		}
	}
}

func (t Tally) follow(partition int, h Seen, hits []Hit) {
	streaks := t.Streaks[partition]
	if streaks == nil && len(hits) > 0 {
		streaks = map[Sign]int{}
		t.Streaks[partition] = streaks
	}
	miss := missScore
	if h.Changed {
		miss = changedMissScore
	}
	for sign, score := range streaks {
		switch shows := slices.ContainsFunc(hits, func(hit Hit) bool { return hit.Sign == sign }); {
		case shows || !h.couldShow(sign.Subject):
		case score > miss:
			streaks[sign] -= miss
		default:
			delete(streaks, sign)
		}
	}
	for _, hit := range hits {
		streaks[hit.Sign] = min(streaks[hit.Sign]+hitScore, streakScore)
		if streaks[hit.Sign] == streakScore {
			t.InARow[hit.Sign] = true
		}
	}
	if len(streaks) == 0 {
		delete(t.Streaks, partition)
	}
}

// EndPartition forgets the streaks of a partition that is done, so that the tally stays small.
func (t Tally) EndPartition(partition int) { delete(t.Streaks, partition) }

// Merge adds another pass's counts.
func (t Tally) Merge(other Tally) {
	for sign, could := range other.Could {
		t.Could[sign] = t.Could[sign].plus(could)
	}
	for sign, hits := range other.Hits {
		t.Hits[sign] += hits
		t.Recent[sign] += other.Recent[sign]
		t.InARow[sign] = t.InARow[sign] || other.InARow[sign]
	}
}

// UnmarshalJSON leaves no map nil.
func (t *Tally) UnmarshalJSON(encoded []byte) error {
	type plain Tally
	*t = NewTally()
	return json.Unmarshal(encoded, (*plain)(t))
}
