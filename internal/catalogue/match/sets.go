package match

import "slices"

// sets are groups of hotels that can be joined, and that know which hotels they must not take in.
type sets struct {
	hotels []Member
	of     []*set // for each hotel
}

type set struct {
	first   int32 // the member with the least key
	members []int32
	apart   []int32
	giatas  []uint64 // several only if a person joined them
}

func newSets(hotels []Member) sets {
	s := sets{hotels, make([]*set, len(hotels))}
	for i, h := range hotels {
		s.of[i] = &set{first: int32(i), members: []int32{int32(i)}}
		if id := giataOf(h.GiataID); id != 0 {
			s.of[i].giatas = []uint64{id}
		}
	}
	return s
}

func (s sets) keepApart(a, b int32) {
	s.of[a].apart = append(s.of[a].apart, b)
	s.of[b].apart = append(s.of[b].apart, a)
}

func (s sets) areApart(a, b int32) bool {
	one, other := s.of[a], s.of[b]
	return one != other && slices.ContainsFunc(one.apart, func(i int32) bool { return s.of[i] == other })
}

// mayJoin reports whether neither keepApart nor their GIATA ids part the sets of a and b.
func (s sets) mayJoin(a, b int32) bool {
	one, other := s.of[a].giatas, s.of[b].giatas
	idsAgree := len(one) == 0 || len(other) == 0 || slices.ContainsFunc(one, func(id uint64) bool { return slices.Contains(other, id) })
	return idsAgree && !s.areApart(a, b)
}

func (s sets) join(a, b int32) {
	large, small := s.of[a], s.of[b]
	if large == small {
		return
	}
	if len(large.members) < len(small.members) {
		large, small = small, large
	}
	for _, i := range small.members {
		s.of[i] = large
	}
	large.members = append(large.members, small.members...)
	large.apart = append(large.apart, small.apart...)
	large.giatas = append(large.giatas, small.giatas...)
	if s.hotels[small.first].Key < s.hotels[large.first].Key {
		large.first = small.first
	}
}
