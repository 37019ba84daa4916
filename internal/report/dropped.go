package report

import (
	"fmt"
	"strings"

	"hotelsync/hotel"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model/coltype"
)

// DroppedColumn is what a column lost for one reason, and the way out.
type DroppedColumn struct {
	ledger.DroppedColumn
	Advice string `json:"advice"`
	// Warned says that it is among the run's warnings.
	Warned bool `json:"-"`
}

const droppedColumns = `
	SELECT coalesce(jsonb_agg(sums ORDER BY count DESC, "column", reason), '[]') FROM (
		SELECT name AS "column", reason, sum(count) AS count, sum(hotels) AS hotels,
			(array_agg(hotel_id ORDER BY pass))[1] AS hotel_id, (array_agg(example ORDER BY pass))[1] AS example
		FROM {sync}.dropped_counts WHERE run_id = r.id GROUP BY name, reason) AS sums`

// droppedWarningPercent spares a warning every night for the few odd values that any catalogue has.
const droppedWarningPercent = 10

var droppedAdvice = map[string]string{
	string(coltype.Unreadable): "give the column replace or lookup, or for a date time_format",
	string(coltype.Ambiguous):  "give the column a time_format, such as DD/MM/YYYY or unix",
	string(coltype.OutOfRange): "give the column multiply for another unit, or null_if for a stand-in",
	string(coltype.TooLong):    "widen the column, or shorten the text with replace",
	string(coltype.Replaced):   "check the profile's charset",
	hotel.NotInTimeFormat:      "correct time_format, or list an alternative for each format",
	hotel.MissingValue:         "give the column an alternative, or leave such rows out with where",
	hotel.RepeatedKey:          "if the rows differ, join more values into the key",
	hotel.NoScale:              "map the score's scale",
	hotel.Unpaired:             "give the table an identity that is the same in every language",
}

// Text says what was dropped, without the advice.
func (d DroppedColumn) Text() string {
	example := fmt.Sprintf("such as %q in hotel %s", d.Example, d.HotelID)
	if d.Example == "" {
		example = "as in hotel " + d.HotelID
	}
	return fmt.Sprintf("%s: %d dropped (%s), %s", d.Column, d.Count, d.Reason, example)
}

// advise moves to Advice what a reason has after a semicolon, or else finds the reason's usual way out.
func (d *DroppedColumn) advise() {
	d.Reason, d.Advice, _ = strings.Cut(d.Reason, "; ")
	switch {
	case d.Advice != "":
	case strings.HasPrefix(d.Reason, hotel.NotInDictionary):
		d.Advice = "give the column an alternative, such as the code itself"
	case d.Reason == hotel.MissingValue && d.Example != "": // it was sent, but its column could not take it
		d.Advice = droppedAdvice[string(coltype.Unreadable)]
	case droppedAdvice[d.Reason] != "":
		d.Advice = droppedAdvice[d.Reason]
	default:
		d.Advice = "hotelsync preview ID shows the hotel's rows"
	}
}

// wordDropped gives each column its advice, and warns of those that lost values in many hotels.
// Repeated keys get no warning, as the first row of each is stored.
func (r *Run) wordDropped() {
	for i := range r.DroppedColumns {
		d := &r.DroppedColumns[i]
		d.advise()
		d.Warned = !r.IsUndone() && d.Reason != hotel.RepeatedKey && 100*d.Hotels > droppedWarningPercent*r.Settled
		if d.Warned {
			r.FindingsText, r.Warnings = append(r.FindingsText, d.Text()), append(r.Warnings, d.Text()+"; "+d.Advice)
		}
	}
}
