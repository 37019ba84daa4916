package model

// Record is one hotel's rows for all of a model's tables.
type Record struct {
	ID string
	// Rows has an entry for each table, by its Index.
	Rows []Rows
	// Unknown holds the tables that a failed optional call would have fed. Rows has
	// what the other calls gave for them, which is stored only where nothing is yet.
	Unknown Set
	// Languages are the further languages whose translations Rows has.
	Languages []Language
	// OnlyTranslations says that it comes from a further language's pass. All other tables are Unknown.
	OnlyTranslations bool
	// Exact says that Rows were once stored, and are to stand again as they are, whatever their languages.
	Exact bool
	// Dropped lists the values and rows that could not be used.
	Dropped []Drop
}

// Drop is a value that became NULL or had characters replaced, or a row that was skipped.
type Drop struct {
	Table  string `json:"table"`
	Column string `json:"column"`
	Value  string `json:"value"`
	Reason string `json:"reason"`
}

// Size returns the bytes that the record's rows take.
func (r *Record) Size() int {
	size := 0
	for _, rows := range r.Rows {
		size += len(rows)
	}
	return size
}

// CopyKnown fills rows, by Index, from the first tables. It leaves those out that are Unknown.
func (r *Record) CopyKnown(rows []Rows) {
	for i := range rows {
		if r.Unknown&(1<<i) == 0 {
			rows[i] = r.Rows[i]
		}
	}
}
