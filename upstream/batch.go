package upstream

import (
	"sync"

	"github.com/klauspost/compress/zstd"

	"hotelsync/upstream/internal/split"
)

const batchBytes, batchEntries = 256 << 10, 250

// batch is some entries that one core maps.
type batch struct {
	page    int
	entries []batchEntry
	size    int     // of the entries' text
	text    *[]byte // nil while it is packed, and once it is mapped
	packed  []byte
	mapped  chan struct{}
	portion Portion // whole once mapped is closed
}

// batchEntry has its place in the batch's text, and no Text.
type batchEntry struct {
	split.Entry
	from, to int
}

var batchTexts = sync.Pool{New: func() any { return new(make([]byte, 0, 2*batchBytes)) }}

func newBatch(page int) *batch {
	return &batch{page: page, text: batchTexts.Get().(*[]byte), mapped: make(chan struct{})}
}

func (b *batch) add(e split.Entry) {
	*b.text = append(*b.text, e.Text...)
	e.Text = nil
	b.entries = append(b.entries, batchEntry{e, b.size, len(*b.text)})
	b.size = len(*b.text)
}

func (b *batch) full() bool { return b.size >= batchBytes || len(b.entries) >= batchEntries }

func (b *batch) mapWith(m *entryMapper) {
	b.portion.Results = make([]Result, 0, len(b.entries))
	for _, e := range b.entries {
		e.Text = (*b.text)[e.from:e.to]
		m.add(&b.portion, e.Entry, place{b.page, e.Number})
	}
	b.entries = nil
	b.freeText()
}

func (b *batch) freeText() {
	if cap(*b.text) <= 4*batchBytes {
		*b.text = (*b.text)[:0]
		batchTexts.Put(b.text)
	}
	b.text = nil
}

var (
	batchEncoder = sync.OnceValues(func() (*zstd.Encoder, error) {
		return zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
	})
	batchDecoder = sync.OnceValues(func() (*zstd.Decoder, error) { return zstd.NewReader(nil, zstd.WithDecoderConcurrency(1)) })
)

// pack compresses the text of a batch that has to wait.
func (b *batch) pack() error {
	encoder, err := batchEncoder()
	if err != nil {
		return err
	}
	b.packed = append(b.packed, encoder.EncodeAll(*b.text, nil)...) // the copy has no spare room
	b.freeText()
	return nil
}

func (b *batch) unpack() error {
	decoder, err := batchDecoder()
	if err != nil {
		return err
	}
	b.text = batchTexts.Get().(*[]byte)
	*b.text, err = decoder.DecodeAll(b.packed, *b.text)
	b.packed = nil
	return err
}
