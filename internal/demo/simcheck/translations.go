package simcheck

import (
	"slices"

	"hotelsync/internal/demo/simulator"
)

var translatedColumns = map[string][]string{
	"hotels":             {"name"},
	"hotel_descriptions": {"body"},
	"hotel_policies":     {"body"},
	"hotel_rooms":        {"name", "description"},
	"hotel_images":       {"caption"},
	"hotel_amenities":    {"name"},
}

// translationsIn says what the tables of translations hold in one of the simulator's languages.
func translationsIn(language string) (all []table) {
	for _, source := range tables {
		if translated := translatedColumns[source.name]; translated != nil {
			all = append(all, translationOf(source, translated, language))
		}
	}
	return all
}

// translationOf has a row for each of the source's that has a translated value.
func translationOf(source table, translated []string, language string) table {
	key := source.keyWidth
	return table{
		name: source.name + "_translations", keyWidth: key, where: "language = '" + language + "'",
		columns: slices.Concat(source.columns[:key], []string{"language"}, translated),
		rows: func(h *simulator.Hotel) (rows []row) {
			for _, whole := range source.rows(h.In(language)) {
				var values row
				for _, column := range translated {
					values = append(values, whole[slices.Index(source.columns, column)])
				}
				if slices.ContainsFunc(values, func(value string) bool { return value != null }) {
					rows = append(rows, slices.Concat(whole[:key], row{language}, values))
				}
			}
			return rows
		},
	}
}
