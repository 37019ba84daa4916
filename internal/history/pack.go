package history

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"

	"hotelsync/internal/model"
)

var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20), zstd.WithEncoderCRC(false)) // these options are valid
		return encoder
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0))
		return decoder
	})
)

// pack compresses the old and the new rows together, so that the second copy costs little.
// It leaves out the new rows where there were none before.
func pack(c model.Change) []byte {
	if len(c.Old) == 0 {
		return []byte{}
	}
	return Compress(slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(c.Old))), c.Old, c.New))
}

// unpack gives the rows with t's columns. One that the layout lacks, or has in another type, is NULL.
func unpack(packed []byte, layout []string, t *model.Table) (c model.Change, err error) {
	if len(packed) == 0 {
		return c, nil
	}
	both, err := Decompress(packed)
	if err != nil {
		return c, fmt.Errorf("the history of %s is damaged: %w", t, err)
	}
	end := 4 + binary.BigEndian.Uint32(both)
	return model.Change{Old: rearrange(both[4:end], layout, t), New: rearrange(both[end:], layout, t)}, nil
}

func rearrange(kept model.Rows, layout []string, t *model.Table) (rows model.Rows) {
	wanted := layoutOf(t)
	if slices.Equal(layout, wanted) {
		return kept
	}
	for fields := range kept.Each() {
		row := make([][]byte, 1+len(wanted))
		row[0] = fields[0]
		for i, column := range wanted {
			if at := slices.Index(layout, column); at >= 0 {
				row[i+1] = fields[at+1]
			}
		}
		rows = rows.Append(row...)
	}
	return rows
}

// layoutOf names a type without its size, as a wider varchar or numeric holds the old values.
func layoutOf(t *model.Table) []string {
	layout := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		kind := c.Type.SQL
		if from, to := strings.Index(kind, "("), strings.Index(kind, ")"); c.Type.IsText() {
			kind = "text"
		} else if 0 < from && from < to {
			kind = kind[:from] + kind[to+1:]
		}
		layout[i] = kind + " " + c.Name
	}
	return layout
}

// retyped names a column of t that the layout has in another type, or returns "".
func retyped(layout []string, t *model.Table) string {
	for i, now := range layoutOf(t) {
		name := t.Columns[i].Name
		if !slices.Contains(layout, now) && slices.ContainsFunc(layout, func(old string) bool { return strings.HasSuffix(old, " "+name) }) {
			return t.Name + "." + name
		}
	}
	return ""
}

// Compress is for rows that are kept outside the tables.
func Compress(rows []byte) []byte { return packer().EncodeAll(rows, nil) }

// Decompress reverses Compress.
func Decompress(packed []byte) ([]byte, error) { return unpacker().DecodeAll(packed, nil) }

// Layout is equal for models whose rows have the same binary form.
func Layout(m *model.Model) string {
	hash := sha256.New()
	for _, t := range m.Tables {
		_, _ = fmt.Fprintf(hash, "%q%q", t.Name, layoutOf(t)) // a hash takes all
	}
	return hex.EncodeToString(hash.Sum(nil)[:4])
}
