package main

import (
	"encoding/json"
	"strings"

	"hotelsync/hotel"
	"hotelsync/upstream"
)

// preview is a hotel as a sync would store it.
type preview struct {
	HotelID string `json:"hotel_id"`
	Gone    bool   `json:"gone"`
	Error   string `json:"error"`
	// Tables holds rows by table, and their values by column.
	Tables map[string][]map[string]json.RawMessage `json:"tables"`
	// EmptyColumns are NULL in every row, or belong to a table without rows.
	EmptyColumns []string     `json:"empty_columns"`
	Dropped      []hotel.Drop `json:"dropped"`
}

func newPreview(result upstream.Result) preview {
	p := preview{
		HotelID: result.ID, Gone: result.Gone,
		Tables: map[string][]map[string]json.RawMessage{}, EmptyColumns: []string{}, Dropped: []hotel.Drop{},
	}
	if result.Failure != nil {
		p.Error = result.Failure.Detail
	}
	if result.Record == nil {
		return p
	}
	p.Dropped = append(p.Dropped, result.Record.Dropped...)
	for t := range (hotel.All &^ result.Record.Unknown).Each() {
		columns, rows := t.Columns(), []map[string]json.RawMessage{}
		filled := make([]bool, len(columns))
		for fields := range result.Record.Rows[t].Each() {
			row := map[string]json.RawMessage{}
			for i, column := range columns {
				row[column.Name] = jsonValue(column, fields[i])
				filled[i] = filled[i] || fields[i] != nil
			}
			rows = append(rows, row)
		}
		p.Tables[t.String()] = rows
		for i, column := range columns {
			if !filled[i] && column.Name != "hotel_id" && column.Name != "position" {
				p.EmptyColumns = append(p.EmptyColumns, t.String()+"."+column.Name)
			}
		}
	}
	return p
}

func jsonValue(column hotel.Column, field []byte) json.RawMessage {
	text := column.Format(field)
	if text != nil && column.Type != hotel.Text {
		return json.RawMessage(*text)
	}
	quoted, _ := json.Marshal(text) // a string always encodes
	return quoted
}

func (a *app) printPreviews(results []upstream.Result) (err error) {
	previews := []preview{}
	for _, result := range results {
		p := newPreview(result)
		previews = append(previews, p)
		if p.Gone || p.Error != "" {
			err = exitError{code: exitFailed}
		}
		if !a.json {
			a.printPreview(p, result.Record)
		}
	}
	if a.json {
		if err := printJSON(a, previews); err != nil {
			return err
		}
	}
	return err
}

func (a *app) printPreview(p preview, record *hotel.Record) {
	a.printf("Hotel %s\n", plain(p.HotelID))
	if p.Gone {
		a.printf("The supplier says that it is gone. If it is not, check the first call's path and outcomes.\n")
	}
	if p.Error != "" {
		a.printf("Failed: %s\n", plain(p.Error))
	}
	if record == nil {
		return
	}
	for t := range hotel.All.Each() {
		if record.Unknown.Has(t) {
			a.printf("\n%s: would be left as it is\n", t)
			continue
		}
		a.printf("\n%s (%d)\n", t, len(p.Tables[t.String()]))
		a.printRows(t, record.Rows[t])
	}
	a.printEmptyColumns(p.EmptyColumns)
	a.printf("\nDropped values: %d\n", len(p.Dropped))
	var rows [][]string
	for _, d := range p.Dropped {
		rows = append(rows, []string{"", d.Table + "." + d.Column, d.Value, d.Reason})
	}
	a.printTable(rows)
}

func (a *app) printEmptyColumns(names []string) {
	a.printf("\nEmpty columns: %d\n", len(names))
	var rows [][]string
	for _, name := range names {
		table, column, _ := strings.Cut(name, ".")
		if last := len(rows) - 1; last >= 0 && rows[last][1] == table {
			rows[last][2] += ", " + column
		} else {
			rows = append(rows, []string{"", table, column})
		}
	}
	a.printTable(rows)
}

// printRows leaves out hotel_id, and turns a table of one row on its side.
func (a *app) printRows(t hotel.Table, stored hotel.Rows) {
	columns := t.Columns()[1:]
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
	a.printTable(rows)
}
