package mixtest

import (
	"maps"
	"math"
	"slices"
)

// pastRun is all the rows on either side of a run. Their difference is what it wrote.
type pastRun struct {
	id int64
	// undid is the run that an undo was asked to take back, or 0.
	undid         int64
	before, after map[serial]row
}

// record notes what write does as the work of a run.
func (m *model) record(runID int64, write func()) {
	run := pastRun{id: runID, before: maps.Clone(m.rows)}
	write()
	run.after = maps.Clone(m.rows)
	m.runs = append(m.runs, run)
}

// recordUndo notes an undo as a run.
func (m *model) recordUndo(runID, undid int64) {
	m.record(runID, func() { m.undo(undid) })
	m.runs[len(m.runs)-1].undid = undid
}

// undo takes back, newest first, what the run and all later ones wrote.
// Among those, an undo and the runs that it took back cancel out, so the user's edits since then stay.
func (m *model) undo(runID int64) {
	cancelledFrom := int64(math.MaxInt64)
	var undone []pastRun
	for _, run := range slices.Backward(m.runs) {
		switch {
		case run.id < runID || run.id >= cancelledFrom:
		case run.undid >= runID:
			cancelledFrom = run.undid
		default:
			undone = append(undone, run)
		}
	}
	for _, run := range undone {
		m.takeBack(run, undone)
	}
}

func (m *model) takeBack(run pastRun, undone []pastRun) {
	for s, added := range run.after {
		_, existed := run.before[s]
		switch {
		case existed:
		case added.table.onRemove != nil && (!added.table.retires || run.cameWithHotel(added, undone)): // left as a removal leaves it
			m.update(s, added.table.onRemove)
		default:
			delete(m.rows, s)
		}
	}
	for s, old := range run.before {
		written, survived := run.after[s]
		if survived {
			m.update(s, old.values.only(differingColumns(old.values, written.values)...))
		} else {
			m.rows[s] = old
		}
	}
}

// cameWithHotel reports whether the run gave the hotel its first rows in that table, and the undo leaves it as a removed hotel.
func (run pastRun) cameWithHotel(added row, undone []pastRun) bool {
	has := func(rows map[serial]row, meets func(row) bool) bool {
		return len((&model{rows: rows}).where(func(r row) bool { return r.hotel == added.hotel && meets(r) })) > 0
	}
	isListed := func(r row) bool { return r.values["listed"] == "true" }
	stores := func(other pastRun) bool { return !has(other.before, isListed) && has(other.after, isListed) }
	atFirst := undone[len(undone)-1].before
	wasAbsent := !has(atFirst, func(r row) bool { return r.values["listed"] != "" })
	removes := wasAbsent || !has(atFirst, isListed) && slices.ContainsFunc(undone, stores)
	return removes && !has(run.before, func(r row) bool { return r.table == added.table })
}

func differingColumns(a, b values) (columns []string) {
	for column := range a.with(b) {
		if a[column] != b[column] {
			columns = append(columns, column)
		}
	}
	return columns
}
