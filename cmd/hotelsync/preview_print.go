package main

import (
	"cmp"
	"strings"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/upstream"
)

// preview is a hotel as a sync would store it.
type preview struct {
	HotelID string `json:"hotel_id"`
	Gone    bool   `json:"gone"`
	Error   string `json:"error"`
	// Tables holds rows by table, and their values by column.
	Tables map[string][]model.JSONRow `json:"tables"`
	// EmptyColumns are NULL in every row, or belong to a table without rows.
	EmptyColumns []string     `json:"empty_columns"`
	Dropped      []hotel.Drop `json:"dropped"`
}

func newPreview(m *model.Model, result upstream.Result) preview {
	p := preview{
		HotelID: result.ID, Gone: result.Gone,
		Tables: map[string][]model.JSONRow{}, EmptyColumns: []string{}, Dropped: []hotel.Drop{},
	}
	if result.Failure != nil {
		p.Error = result.Failure.Detail
	}
	if result.Record == nil {
		return p
	}
	p.Dropped = append(p.Dropped, result.Record.Dropped...)
	for t := range m.Each(^result.Record.Unknown) {
		p.addTable(t, result.Record.Rows[t.Index])
	}
	return p
}

func (p *preview) addTable(t *model.Table, mapped model.Rows) {
	p.Tables[t.Name] = t.JSONRows(p.HotelID, mapped)
	for i, column := range t.Columns {
		unmapped := i < t.KeyColumns && (t.Positioned || t.Translates != nil)
		if !mapped.HasValue(i+1) && !unmapped {
			p.EmptyColumns = append(p.EmptyColumns, t.Name+"."+column.Name)
		}
	}
}

func (v previewer) printPreviews(results []upstream.Result) (err error) {
	m, previews := v.settings.Run.Profile.Model(), []preview{}
	for _, result := range results {
		p := newPreview(m, result)
		previews = append(previews, p)
		if p.Gone || p.Error != "" {
			err = exitError{code: exitFailed}
		}
		if !v.json {
			v.printPreview(m, p, result.Record)
		}
	}
	if v.json {
		if err := printJSON(v.printer, previews); err != nil {
			return err
		}
	}
	return err
}

func (p printer) printPreview(m *model.Model, shown preview, record *hotel.Record) {
	p.printf("Hotel %s\n", plain(cmp.Or(shown.HotelID, "(not named)")))
	if shown.Gone {
		p.printf("The supplier says that it is gone. If it is not, check the profile's gone, and the first call's path and outcomes.\n")
	}
	if shown.Error != "" {
		p.printf("Failed: %s\n", plain(shown.Error))
	}
	if record == nil {
		return
	}
	for _, t := range m.Tables {
		if record.Unknown.Has(t) {
			p.printf("\n%s: would be left as it is\n", plain(t.Name))
			continue
		}
		p.printf("\n%s (%d)\n", plain(t.Name), len(shown.Tables[t.Name]))
		p.printRows(t, record.Rows[t.Index])
	}
	p.printEmptyColumns(shown.EmptyColumns)
	p.printf("\nDropped values: %d\n", len(shown.Dropped))
	var rows [][]string
	for _, d := range shown.Dropped {
		rows = append(rows, []string{"", d.Table + "." + d.Column, d.Value, d.Reason})
	}
	p.printTable(rows)
}

func (p printer) printEmptyColumns(names []string) {
	p.printf("\nEmpty columns: %d\n", len(names))
	var rows [][]string
	for _, name := range names {
		dot := strings.LastIndex(name, ".") // the table may have a schema
		table, column := name[:dot], name[dot+1:]
		if last := len(rows) - 1; last >= 0 && rows[last][1] == table {
			rows[last][2] += ", " + column
		} else {
			rows = append(rows, []string{"", table, column})
		}
	}
	p.printTable(rows)
}

// printRows leaves out the hotel's id, and turns a table of one row on its side.
func (p printer) printRows(t *model.Table, stored model.Rows) {
	columns := t.Columns
	header := []string{""}
	for _, column := range columns {
		header = append(header, column.Name)
	}
	var rows [][]string
	for fields := range stored.Each() {
		row := []string{""}
		for i, column := range columns {
			cell := "NULL"
			if text := column.Format(fields[i+1]); text != nil {
				cell = shorten(*text, 90)
			}
			row = append(row, cell)
			if !t.Many() {
				rows = append(rows, []string{"", column.Name, cell})
			}
		}
		if t.Many() {
			rows = append(rows, row)
		}
	}
	if t.Many() && len(rows) > 0 {
		rows = append([][]string{header}, rows...)
	}
	p.printTable(rows)
}
