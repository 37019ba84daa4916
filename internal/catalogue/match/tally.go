package match

import (
	"math"
	"math/bits"
	"sync"
)

// crowd says how many hotels have something: 0 is up to 8, 1 up to 32, 2 up to 128, and so on. The steps
// are coarse and ignore the size of the catalogue, so that few of them change from night to night.
type crowd uint8

const (
	few      crowd = 0
	dozens   crowd = 1
	maxCrowd crowd = 6
)

// tally counts hashes in fixed memory, as a count-min sketch does: a count may be a little too high, is
// never too low, and does not depend on the order of counting.
type tally struct {
	mu    sync.Mutex
	cells []uint16
}

func newTally(atLeastCells int) *tally {
	return &tally{cells: make([]uint16, 1<<max(16, bits.Len(uint(atLeastCells))))}
}

func (t *tally) cellsOf(hash uint64) [2]*uint16 {
	mask := uint64(len(t.cells) - 1)
	return [...]*uint16{&t.cells[hash&mask], &t.cells[hash>>32&mask]}
}

// add may be called concurrently, but not with crowd.
func (t *tally) add(hashes []uint64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, hash := range hashes {
		for _, cell := range t.cellsOf(hash) {
			if *cell < math.MaxUint16 {
				*cell++
			}
		}
	}
}

func (t *tally) crowd(hash uint64) crowd {
	cells := t.cellsOf(hash)
	count := max(min(*cells[0], *cells[1]), 1)
	return min(crowd(bits.Len16((count-1)/8)+1)/2, maxCrowd)
}

// mix folds a value into a hash.
func mix(hash, value uint64) uint64 {
	high, low := bits.Mul64(hash^0x9e3779b97f4a7c15, value^0xd6e8feb86659fd93)
	return high ^ low
}
