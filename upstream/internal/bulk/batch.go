package bulk

import (
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"hotelsync/upstream/internal/split"
)

// A batch suits one round trip to the database.
const batchBytes, batchEntries = 4 << 20, 1000

// batch is some entries that one core maps, and that are then emitted together.
type batch[T any] struct {
	entries     []split.Entry // without their Text
	ends        []int         // where each entry ends in text
	size, limit int           // of text
	text        *[]byte       // nil while it is packed, and once it is mapped
	packed      []byte
	mapped      chan T
	expected    int
}

var batchTexts = sync.Pool{New: func() any { return new([]byte) }}

func newBatch[T any](limit int) *batch[T] {
	b := &batch[T]{limit: limit, mapped: make(chan T, 1)}
	b.takeText()
	return b
}

func (b *batch[T]) takeText() {
	b.text = batchTexts.Get().(*[]byte)
	*b.text = slices.Grow(*b.text, b.limit+b.limit/8)
}

func (b *batch[T]) add(e split.Entry) {
	*b.text = append(*b.text, e.Text...)
	b.size = len(*b.text)
	e.Text = nil
	b.entries, b.ends = append(b.entries, e), append(b.ends, b.size)
}

func (b *batch[T]) hasRoomFor(size int) bool {
	return b.size+size <= b.limit && len(b.entries) < batchEntries
}

// weight is the batch's part of a queue's room.
func (b *batch[T]) weight(room int64) int64 { return min(int64(max(b.size, 1)), room) }

func (b *batch[T]) mapWith(mapEntries func([]split.Entry) T) {
	from := 0
	for i, end := range b.ends {
		b.entries[i].Text = (*b.text)[from:end]
		from = end
	}
	mapped := mapEntries(b.entries)
	b.entries = nil
	b.freeText()
	b.mapped <- mapped
}

func (b *batch[T]) freeText() {
	if cap(*b.text) <= 2*b.limit {
		*b.text = (*b.text)[:0]
		batchTexts.Put(b.text)
	}
	b.text = nil
}

// These fail only for wrong options.
var (
	batchEncoder, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
	batchDecoder, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
)

// pack compresses the text of a batch that has to wait.
func (b *batch[T]) pack() {
	b.packed = slices.Clone(batchEncoder.EncodeAll(*b.text, nil)) // the copy has no spare room
	b.freeText()
}

func (b *batch[T]) unpack() (err error) {
	b.takeText()
	*b.text, err = batchDecoder.DecodeAll(b.packed, *b.text)
	b.packed = nil
	return err
}
