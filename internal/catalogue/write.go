package catalogue

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"hotelsync/internal/catalogue/match"
	"hotelsync/internal/pg"
)

// writeCluster writes the rows that differ from those which the cluster has read, and tells the feed.
func (s *state) writeCluster(ctx context.Context, tx pg.Tx, c *cluster, g grouping, why occasion) error {
	ids, fresh := nameGroups(g.groups, c.properties, why.edited, &s.lastPropertyID)
	now := make(map[int32]membership, len(g.ties))
	for i, group := range g.groups {
		for _, h := range group {
			m := g.ties[h.number]
			m.propertyID = ids[i]
			now[h.number] = m
		}
	}
	if err := s.writeProperties(ctx, tx, c.properties, fresh); err != nil {
		return err
	}
	if err := s.writeMembers(ctx, tx, c, now); err != nil {
		return err
	}
	if err := writeLinks(ctx, tx, c, g.links, why); err != nil {
		return err
	}
	if err := s.writeCandidates(ctx, tx, c, g.candidates); err != nil {
		return err
	}
	return s.tell(ctx, tx, describeChanges(c, now, fresh))
}

// count gives 1 for true.
func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

func (s *state) writeProperties(ctx context.Context, tx pg.Tx, old, fresh map[int64]property) error {
	var w writes
	for _, id := range slices.Sorted(maps.Keys(fresh)) {
		if was, p := old[id], fresh[id]; p != was {
			w.note(was.id == 0, p.row(p.id, p.active, orNull(p.mergedInto), p.anchor))
			s.Properties += count(p.active) - count(was.active)
		}
	}
	return propertiesTable.write(ctx, tx, w)
}

func (s *state) writeMembers(ctx context.Context, tx pg.Tx, c *cluster, now map[int32]membership) error {
	var w writes
	var former [][]any
	var gone, back []int32
	for _, number := range slices.Sorted(maps.Keys(c.hotels)) {
		h, m := c.hotels[number], now[number]
		wasStored := h.was.linkedBy != ""
		s.Hotels += count(h.stored) - count(wasStored)
		s.Linked += count(m.linkedTo != 0) - count(h.was.linkedTo != 0)
		switch {
		case h.stored && m != h.was:
			w.note(!wasStored, []any{number, h.Supplier, h.HotelID, m.propertyID, m.linkedBy, m.score, orNull(m.linkedTo)})
			if !wasStored && h.was.propertyID != 0 {
				back = append(back, number)
			}
		case !h.stored && wasStored:
			gone, former = append(gone, number), append(former, []any{number, h.was.propertyID})
		}
	}
	err := tx.Exec(ctx, `
		WITH gone AS (DELETE FROM {live}.property_hotels WHERE number = ANY($1))
		DELETE FROM {sync}.former_hotels WHERE number = ANY($2)`, gone, back)
	if err != nil {
		return err
	}
	if err := formerTable.add(ctx, tx, former); err != nil {
		return err
	}
	return membersTable.write(ctx, tx, w)
}

func writeLinks(ctx context.Context, tx pg.Tx, c *cluster, links map[match.Link]bool, why occasion) error {
	var dropped []match.Link
	made := maps.Clone(links)
	for _, l := range c.links {
		if c.hasStored(l) && !links[l] && !why.isDecision {
			dropped = append(dropped, l)
		}
		delete(made, l)
	}
	var rows [][]any
	for _, l := range sortedEnds(made) {
		rows = append(rows, []any{l.A, l.B})
	}
	return linksTable.replacePairs(ctx, tx, dropped, rows)
}

func (s *state) writeCandidates(ctx context.Context, tx pg.Tx, c *cluster, candidates map[match.Link]candidate) error {
	var dropped []match.Link
	made := maps.Clone(candidates)
	for ends, old := range c.candidates {
		if fresh, exists := made[ends]; exists && fresh.score == old.score && slices.Equal(fresh.reasons, old.reasons) {
			delete(made, ends)
		} else {
			dropped = append(dropped, ends)
		}
	}
	var rows [][]any
	for _, ends := range sortedEnds(made) {
		a, b := c.hotels[ends.A], c.hotels[ends.B]
		rows = append(rows, []any{a.number, b.number, a.Supplier, a.HotelID, b.Supplier, b.HotelID, made[ends].score, made[ends].reasons})
	}
	s.Candidates += len(rows) - len(dropped)
	return candidatesTable.replacePairs(ctx, tx, dropped, rows)
}

// sortedEnds gives the order of a table's key, in which rows are written fastest.
func sortedEnds[V any](pairs map[match.Link]V) []match.Link {
	return slices.SortedFunc(maps.Keys(pairs), func(a, b match.Link) int { return cmp.Or(cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B)) })
}

// replacePairs deletes and adds rows of a table whose key is two hotels' numbers.
func (t table) replacePairs(ctx context.Context, tx pg.Tx, dropped []match.Link, rows [][]any) error {
	if len(dropped) > 0 {
		numbers, keys := make([]int32, len(dropped)), make([]int64, len(dropped))
		for i, l := range dropped {
			numbers[i], keys[i] = l.A, int64(l.A)<<32|int64(l.B)
		}
		err := tx.Exec(ctx, `DELETE FROM `+t.identifier(tx).Sanitize()+` WHERE number = ANY($1) AND ((number::int8 << 32) | other_number) = ANY($2)`, numbers, keys)
		if err != nil {
			return err
		}
	}
	return t.add(ctx, tx, rows)
}
