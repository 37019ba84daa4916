package guard

import (
	"fmt"
	"hash/fnv"
	"slices"
)

// The change guard follows each kind of harm to each column through the hotels as they come.
// A hotel that suffers it adds 4 to a score, and one that could have and does not takes 1
// away, down to 0. So harm to less than a fifth of the hotels adds up to nothing, and the
// good hours before a fault cannot hide it: it is found after 100 hotels in a row.
const (
	hitScore   = 4
	alarmScore = 100 * hitScore
	// scoreAfterAlarm lets a mended supplier go on, and stops one that is not after 10 more hotels.
	scoreAfterAlarm = alarmScore * 9 / 10
	// differentOldValues tells a placeholder from a value that was respelt or mended.
	differentOldValues = 3
)

// Harm is a kind of bad content.
type Harm string

// The harms.
const (
	LosesValue Harm = "loses"
	SameValue  Harm = "same" // hotels that differed take one and the same value
	LosesRows  Harm = "rows" // most of a hotel's rows in a table
)

// Sign is one harm to one column, or for LosesRows to one table.
type Sign struct {
	Harm Harm
	Name string
}

// Hit is a hotel that shows a sign. Old and New are values, or counts of rows, fit to be shown.
type Hit struct{ HotelID, Old, New string }

// Watch is the change guard's state for one run. It is stored as this JSON.
type Watch struct {
	Streaks []*Streak `json:"streaks,omitempty"`
}

// Streak counts a sign's hotels since its score was last 0, or since its alarm.
type Streak struct {
	Sign
	Score, Hits, Hotels int
	Example             Hit
	OldValues           []uint32 // hashes
	Alarmed             bool
	// Earlier is the first finding, kept once the hotels have gone on to take another value.
	Earlier string `json:",omitempty"`
}

// Streak returns the sign's streak, which it begins if need be.
func (w *Watch) Streak(sign Sign) *Streak {
	if i := slices.IndexFunc(w.Streaks, func(s *Streak) bool { return s.Sign == sign }); i >= 0 {
		return w.Streaks[i]
	}
	w.Streaks = append(w.Streaks, &Streak{Sign: sign})
	return w.Streaks[len(w.Streaks)-1]
}

// Hit counts a hotel that shows the sign, and reports whether that raises the alarm.
func (s *Streak) Hit(hit Hit) (alarm bool) {
	if s.Harm == SameValue && s.Score > 0 && hit.New != s.Example.New {
		if s.Miss(); s.Score > 0 {
			return false
		}
	}
	if s.Score == 0 && (!s.Alarmed || s.Harm == SameValue && hit.New != s.Example.New) {
		if s.Alarmed && s.Earlier == "" {
			s.Earlier = s.Finding()
		}
		*s = Streak{Sign: s.Sign, Example: hit, Earlier: s.Earlier}
	}
	hash := fnv.New32a()
	hash.Write([]byte(hit.Old))
	if len(s.OldValues) < differentOldValues && !slices.Contains(s.OldValues, hash.Sum32()) {
		s.OldValues = append(s.OldValues, hash.Sum32())
	}
	s.Score, s.Hits, s.Hotels = min(s.Score+hitScore, alarmScore), s.Hits+1, s.Hotels+1
	if alarm = s.Score == alarmScore && (s.Harm != SameValue || len(s.OldValues) == differentOldValues); alarm {
		s.Alarmed, s.Score = true, scoreAfterAlarm
	}
	return alarm
}

// Miss counts a hotel that could show the sign and does not.
func (s *Streak) Miss() {
	if s.Score > 0 {
		s.Score, s.Hotels = s.Score-1, s.Hotels+1
	}
}

// Tidy forgets the streaks that have come to nothing, and reports whether any is still under way.
func (w *Watch) Tidy() (active bool) {
	w.Streaks = slices.DeleteFunc(w.Streaks, func(s *Streak) bool { return s.Score == 0 && !s.Alarmed && s.Earlier == "" })
	return slices.ContainsFunc(w.Streaks, func(s *Streak) bool { return s.Score > 0 })
}

// Findings has a sentence for each sign that has raised the alarm.
func (w *Watch) Findings() (findings []string) {
	for _, s := range w.Streaks {
		if s.Earlier != "" {
			findings = append(findings, s.Earlier)
		}
		if s.Alarmed {
			findings = append(findings, s.Finding())
		}
	}
	return findings
}

// Finding names the column, the counts and an example.
func (s *Streak) Finding() string {
	e := s.Example
	switch s.Harm {
	case LosesValue:
		return fmt.Sprintf("%s: %d of %d hotels lose their value, such as hotel %s, which had %q", s.Name, s.Hits, s.Hotels, e.HotelID, e.Old)
	case SameValue:
		return fmt.Sprintf("%s: %d of %d hotels take the same value, %q, such as hotel %s, which had %q", s.Name, s.Hits, s.Hotels, e.New, e.HotelID, e.Old)
	}
	return fmt.Sprintf("%s: %d of %d hotels lose most of their rows, such as hotel %s, from %s to %s", s.Name, s.Hits, s.Hotels, e.HotelID, e.Old, e.New)
}
