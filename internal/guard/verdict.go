package guard

const (
	// Hotels that were fetched because they had changed may show a sign this much more often.
	changedPercent = 45
	// differentOldValues tells a placeholder from a value that was respelt or mended.
	differentOldValues = 3
	// A placeholder is taken by at least one in so many of the hotels whose value is replaced.
	// Where all take other values, as with small counts, many share one by chance.
	placeholderShare = 4
)

// Count is how often a run has seen a sign.
type Count struct {
	Sign Sign
	Hits int
	// OldValues and NewValues count the different values that its hotels had and take.
	OldValues, NewValues int
	// Replaced counts, for a Same sign, the hotels that take any one value.
	Replaced int
	// SlightHits and SlightReplaced count those among Hits and Replaced whose change is slight.
	SlightHits, SlightReplaced int
	// Where an earlier run's finding is open, Peak is the most hotels that it has held. Still
	// counts those that show the sign again, or that this run has not seen.
	Peak, Still int
}

// Judge gives the verdict on a run's signs.
type Judge struct {
	Terms
	Tally Tally
	// Departures is nil unless the run has come to its end.
	Departures *Departures
	// IsNight says that the run sees enough of the catalogue to overrule an open finding.
	IsNight bool
}

// IsFinding reports whether the sign is in too many hotels. Of says how many could have shown it.
func (j Judge) IsFinding(c Count) (found bool, of int) {
	could := j.Tally.Could[Sign{Subject: c.Sign.Subject}]
	of = could.Hotels
	if c.Sign.Kind == Same && !c.isPlaceholder() { // a night on which all numbers drift must not hide one
		c.Hits -= c.SlightHits
		c.Replaced -= c.SlightReplaced
	}
	switch d := j.Departures; {
	case c.Sign == Departure || c.Sign == Arrival:
		if d == nil {
			return c.Still > 0, 0
		}
		found, of = d.isFinding(c), d.Stored
	case c.mendsPlaceholder():
	case c.Sign.Kind == Same && !c.isPlaceholder():
	default:
		found = j.isStreak(c.Sign) || j.exceeds(c.Sign.Kind, c.Hits, could) || j.isPartOfCut(c, could)
	}
	// Once most of its hotels are mended, the rest may be honest changes that shared their fate.
	lasts := c.Still > 0 && (!j.IsNight || 2*c.Still > c.Peak)
	return found || lasts, of
}

func (j Judge) isStreak(sign Sign) bool {
	hasOnlyItsLimit := isRemoval(sign.Kind) && !j.HoldsChanges()
	return j.Tally.InARow[sign] && j.maxPercent(sign.Kind) < 100 && !hasOnlyItsLimit
}

// isPartOfCut counts emptied and shrunk hotels together, since a fault that cuts long lists leaves nothing of short ones.
func (j Judge) isPartOfCut(c Count, could Could) bool {
	other := c.Sign
	switch c.Sign.Kind {
	case Emptied:
		other.Kind = Shrunk
	case Shrunk:
		other.Kind = Emptied
	default:
		return false
	}
	if c.Hits == 0 || !j.HoldsChanges() || j.maxPercent(c.Sign.Kind) >= 100 {
		return false
	}
	both := c.Hits + j.Tally.Hits[other]
	return j.isStreak(other) || j.exceeds(Emptied, both, could) && j.exceeds(Shrunk, both, could)
}

func (j Judge) exceeds(kind Kind, hits int, could Could) bool {
	usual := (j.maxPercent(kind)*float64(could.Hotels) + changedPercent*float64(could.Changed)) / 100
	return hits > FreeHotels && float64(hits) > usual
}

// Certain returns the signs that recent hotels have shown, and that the rest of a run of the size cannot make usual.
func (j Judge) Certain(size Could) (signs []Sign) {
	for sign, recent := range j.Tally.Recent {
		if recent > FreeHotels && (j.isStreak(sign) || j.exceeds(sign.Kind, j.Tally.Hits[sign], size)) {
			signs = append(signs, sign)
		}
	}
	return signs
}

// Remark says what beside its count makes the sign a finding, or is empty.
func (j Judge) Remark(sign Sign) string {
	switch {
	case sign == Departure && j.Departures != nil:
		return j.Departures.Suspicion()
	case j.isStreak(sign):
		return "a hundred or more came nearly in a row"
	}
	return ""
}

func (c Count) isPlaceholder() bool {
	return c.Hits > FreeHotels && c.OldValues >= differentOldValues && placeholderShare*c.Hits >= c.Replaced
}

// mendsPlaceholder reports hotels that all had one value, and now get their own.
func (c Count) mendsPlaceholder() bool {
	return (c.Sign.Kind == Rewritten || c.Sign.Kind == Moved) && c.OldValues == 1 && c.NewValues >= differentOldValues
}
