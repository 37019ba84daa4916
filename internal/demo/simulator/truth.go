package simulator

import "iter"

// Hotel returns a hotel's present data, broken or not, and whether it exists.
func (s *Simulator) Hotel(id string) (Hotel, bool) {
	c, number := s.catalogue.Load(), numberOf(id)
	if !c.exists(number) {
		return Hotel{}, false
	}
	return *c.generate(new(Hotel), number, Details|Content), true
}

// Hotels yields every hotel that exists, in the order of their ids.
// The same Hotel is filled again for each step, so it must not be kept.
func (s *Simulator) Hotels() iter.Seq[*Hotel] {
	c := s.catalogue.Load()
	return func(yield func(*Hotel) bool) {
		var reused Hotel
		for number := 1; number <= c.lastNumber(); number++ {
			if c.exists(number) && !yield(c.generate(&reused, number, Details|Content)) {
				return
			}
		}
	}
}

// Changed returns the ids of the hotels that tonight changed or added, and of edited ones, in order.
// On night 1 that is all of them.
func (s *Simulator) Changed() []string {
	return s.idsWhere(func(c *catalogue, number int) bool {
		return c.exists(number) && c.lastChanged(number) == c.Night
	})
}

// Dropped returns the ids of the hotels that have left on any night so far or are marked Gone, in order.
func (s *Simulator) Dropped() []string {
	return s.idsWhere(func(c *catalogue, number int) bool { return !c.exists(number) })
}

// Broken returns the ids of the hotels that always fail, in order.
func (s *Simulator) Broken() []string {
	return s.idsWhere(func(c *catalogue, number int) bool {
		return c.exists(number) && c.brokenEndpoints(number) != 0
	})
}

func (s *Simulator) idsWhere(wanted func(c *catalogue, number int) bool) (ids []string) {
	c := s.catalogue.Load()
	for number := 1; number <= c.lastNumber(); number++ {
		if wanted(c, number) {
			ids = append(ids, ID(number))
		}
	}
	return ids
}
