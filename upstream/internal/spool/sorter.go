package spool

import (
	"bufio"
	"cmp"
	"container/heap"
	"encoding/gob"
	"errors"
	"io"
	"slices"

	"github.com/klauspost/compress/s2"
)

// Sorter brings values of one key together. It holds RunBytes in memory, and puts the rest on disk in sorted runs.
// T must suit encoding/gob.
type Sorter[T any] struct {
	RunBytes int

	held     []keyed[T]
	heldSize int
	file     *File
	runs     []*io.SectionReader
}

type keyed[T any] struct {
	Key   string
	Value T
}

// compareKeys puts numbers in their order.
func compareKeys(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

// Add takes a value of about so many bytes.
func (s *Sorter[T]) Add(key string, value T, size int) error {
	const overhead = 128
	s.held = append(s.held, keyed[T]{key, value})
	s.heldSize += len(key) + size + overhead
	if s.heldSize < s.RunBytes {
		return nil
	}
	return s.writeRun()
}

func (s *Sorter[T]) sortHeld() {
	slices.SortStableFunc(s.held, func(a, b keyed[T]) int { return compareKeys(a.Key, b.Key) })
}

// A merge holds a few blocks of each run, so they are small.
const blockBytes = 8 << 10

func (s *Sorter[T]) writeRun() (err error) {
	if s.file == nil {
		if s.file, err = Create(); err != nil {
			return err
		}
	}
	s.sortHeld()
	from, buffered := s.file.Size, bufio.NewWriterSize(s.file, 256<<10)
	packer := s2.NewWriter(buffered, s2.WriterBlockSize(blockBytes), s2.WriterConcurrency(1))
	encoder := gob.NewEncoder(packer)
	for i := range s.held {
		if err := encoder.Encode(&s.held[i]); err != nil {
			return err
		}
	}
	if err := cmp.Or(packer.Close(), buffered.Flush()); err != nil {
		return err
	}
	s.runs = append(s.runs, io.NewSectionReader(s.file, from, s.file.Size-from))
	s.held, s.heldSize = slices.Delete(s.held, 0, len(s.held)), 0
	return nil
}

// Each yields the values by key, and those of one key in the order in which they were added.
func (s *Sorter[T]) Each(yield func(key string, value T) error) error {
	if s.file != nil {
		return s.merge(yield)
	}
	s.sortHeld()
	for _, item := range s.held {
		if err := yield(item.Key, item.Value); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sorter[T]) merge(yield func(key string, value T) error) error {
	if err := s.writeRun(); err != nil {
		return err
	}
	s.held = nil
	var next runHeap[T]
	for number, section := range s.runs {
		unpacked := s2.NewReader(section, s2.ReaderMaxBlockSize(blockBytes))
		if err := next.advance(&run[T]{number: number, decoder: gob.NewDecoder(unpacked)}); err != nil {
			return err
		}
	}
	for len(next) > 0 {
		r := heap.Pop(&next).(*run[T])
		if err := yield(r.head.Key, r.head.Value); err != nil {
			return err
		}
		if err := next.advance(r); err != nil {
			return err
		}
	}
	return nil
}

// Close frees the room on disk.
func (s *Sorter[T]) Close() {
	if s.file != nil {
		s.file.Close()
	}
}

type run[T any] struct {
	number  int
	decoder *gob.Decoder
	head    keyed[T]
}

type runHeap[T any] []*run[T]

// advance reads a run's next value, and adds the run unless it has ended.
func (h *runHeap[T]) advance(r *run[T]) error {
	r.head = keyed[T]{}
	if err := r.decoder.Decode(&r.head); errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return Error{err}
	}
	heap.Push(h, r)
	return nil
}

func (h runHeap[T]) Len() int      { return len(h) }
func (h runHeap[T]) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *runHeap[T]) Push(r any)   { *h = append(*h, r.(*run[T])) }

func (h runHeap[T]) Less(i, j int) bool {
	return cmp.Or(compareKeys(h[i].head.Key, h[j].head.Key), cmp.Compare(h[i].number, h[j].number)) < 0
}

func (h *runHeap[T]) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
