package hotel

import (
	"encoding/binary"
	"math"
)

// summarised holds the tables that a summary describes.
const summarised Tables = 1<<Hotels | 1<<Locations | 1<<Rooms | 1<<Images | 1<<Amenities

// The indexes, in their rows, of the fields that a summary copies.
const (
	nameField     = 1
	cityField     = 2
	countryField  = 5
	imageURLField = 2
	isCoverField  = 4
)

func (b *Builder) summary() Rows {
	fields, _ := b.tables[Hotels].rows.Next(b.fields[:])
	name := fields[nameField]
	fields, _ = b.tables[Locations].rows.Next(b.fields[:])
	city, country := fields[cityField], fields[countryField]
	rowCount := func(t Table) []byte {
		return binary.BigEndian.AppendUint32(b.scratch[t][:0], uint32(b.tables[t].count))
	}
	return b.tables[Summaries].rows[:0].Append(b.id, name, city, country,
		rowCount(Rooms), rowCount(Images), rowCount(Amenities), b.coverURL(), binaryTrue)
}

func (b *Builder) coverURL() []byte {
	var first []byte
	for rest := b.tables[Images].rows; len(rest) > 0; {
		var fields [][]byte
		fields, rest = rest.Next(b.fields[:])
		if fields[isCoverField][0] != 0 {
			return fields[imageURLField]
		}
		if first == nil {
			first = fields[imageURLField]
		}
	}
	return first
}

// reviews sums up a hotel's sources of reviews.
type reviews struct {
	count  uint32
	scored uint32  // reviews whose source has a usable score
	points float64 // their scores out of 10, summed
}

func (b *Builder) addReviews(countField, scoreField, scaleField, sentScore []byte) {
	count := binary.BigEndian.Uint32(countField)
	if b.reviews.count+count > math.MaxInt32 {
		b.drop(Ratings, "count", nil, outOfRange)
		return
	}
	b.reviews.count += count
	if scoreField == nil {
		return
	}
	score := math.Float64frombits(binary.BigEndian.Uint64(scoreField))
	if scaleField == nil {
		b.drop(Ratings, "score", sentScore, "no scale")
		return
	}
	scale := math.Float64frombits(binary.BigEndian.Uint64(scaleField))
	if score > scale {
		b.drop(Ratings, "score", sentScore, outOfRange)
		return
	}
	b.reviews.scored += count
	// The conversion stops a fused multiply-add, so that all processors agree.
	b.reviews.points += float64(score / scale * 10 * float64(count))
}

func (b *Builder) rating() Rows {
	var score []byte
	if b.reviews.scored > 0 {
		mean := float32(b.reviews.points / float64(b.reviews.scored))
		score = binary.BigEndian.AppendUint32(b.scratch[0][:0], math.Float32bits(mean))
	}
	count := binary.BigEndian.AppendUint32(b.scratch[1][:0], b.reviews.count)
	return b.tables[Ratings].rows[:0].Append(b.id, count, score)
}
