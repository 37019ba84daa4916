package hotel

import (
	"encoding/binary"
	"math"
	"slices"

	"hotelsync/internal/model"
	"hotelsync/internal/model/coltype"
)

// summarised holds the tables that a summary describes.
const summarised model.Set = 1<<model.Hotels | 1<<model.Locations | 1<<model.Rooms | 1<<model.Images | 1<<model.Amenities

var active = []byte{1}

// Where the fields that a summary repeats stand in their rows.
const (
	nameField     = 1
	cityField     = 2
	countryField  = 5
	imageURLField = 2
	isCoverField  = 4
)

// addAggregates works out the summary and the rating, in the room that collect left for them.
func (b *Builder) addAggregates(record *Record) {
	summary := b.appendSummary(record.Rows[model.Summaries])
	record.Rows[model.Summaries] = slices.Clip(summary)
	if record.Unknown&summarised != 0 {
		record.Unknown |= 1 << model.Summaries
	}
	if record.Unknown&(1<<model.Ratings) == 0 || b.reviews.count > 0 {
		record.Rows[model.Ratings] = slices.Clip(b.appendRating(summary[len(summary):]))
	}
}

func (b *Builder) appendSummary(rows model.Rows) model.Rows {
	b.fields, _ = b.drafts[model.Hotels].rows.Next(b.fields)
	name := b.fields[nameField]
	var city, country []byte
	if location := b.drafts[model.Locations].rows; len(location) > 0 {
		b.fields, _ = location.Next(b.fields)
		city, country = b.fields[cityField], b.fields[countryField]
	}
	var counts [12]byte
	for i, table := range []int{model.Rooms, model.Images, model.Amenities} {
		binary.BigEndian.PutUint32(counts[4*i:], uint32(b.drafts[table].count))
	}
	return rows.Append(b.id, name, city, country, counts[:4], counts[4:8], counts[8:], b.coverURL(), active)
}

func (b *Builder) coverURL() []byte {
	rows := b.drafts[model.Images].rows
	if len(rows) == 0 {
		return nil
	}
	for rest := rows; len(rest) > 0; {
		upToCover, next := rest.Cut(isCoverField) // ends with the boolean's one byte
		if upToCover[len(upToCover)-1] != 0 {
			rows = rest
			break
		}
		rest = next
	}
	b.fields, _ = rows.Next(b.fields)
	return b.fields[imageURLField]
}

// reviews sums up a hotel's sources of reviews.
type reviews struct {
	count  uint32
	scored uint32  // reviews whose source has a usable score
	points float64 // their scores out of 10, summed
}

func (b *Builder) addReviews(countField, scoreField, scaleField, sentScore []byte) {
	table, count := b.model.Tables[model.Ratings], binary.BigEndian.Uint32(countField)
	if b.reviews.count+count > math.MaxInt32 {
		b.drop(table, "count", nil, string(coltype.OutOfRange))
		return
	}
	b.reviews.count += count
	if scoreField == nil {
		return
	}
	score := math.Float64frombits(binary.BigEndian.Uint64(scoreField))
	if scaleField == nil {
		b.drop(table, "score", sentScore, NoScale)
		return
	}
	scale := math.Float64frombits(binary.BigEndian.Uint64(scaleField))
	if score > scale {
		b.drop(table, "score", sentScore, string(coltype.OutOfRange))
		return
	}
	b.reviews.scored += count
	// The conversion stops a fused multiply-add, so that all processors agree.
	b.reviews.points += float64(score / scale * 10 * float64(count))
}

func (b *Builder) appendRating(rows model.Rows) model.Rows {
	var count, mean [4]byte
	var score []byte
	if b.reviews.scored > 0 {
		score = binary.BigEndian.AppendUint32(mean[:0], math.Float32bits(float32(b.reviews.points/float64(b.reviews.scored))))
	}
	return rows.Append(b.id, binary.BigEndian.AppendUint32(count[:0], b.reviews.count), score)
}
