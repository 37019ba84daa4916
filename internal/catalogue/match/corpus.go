package match

import (
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
)

// Corpus is all hotels of all suppliers. Add them, call Weigh once, and then ask for signatures and pairs.
// The zero value is empty. Its methods use all cores, and must not be called concurrently.
type Corpus struct {
	size      int32
	roundSize int // of Pairs; 0 is hotelsPerIndex
	pending   []Hotel
	batches   []*batch
	packing   sync.WaitGroup
	cores     chan struct{} // holds a token for each batch that is being packed
}

// Add returns the hotel's index. Indexes count from 0.
func (c *Corpus) Add(h Hotel) int32 {
	c.pending = append(c.pending, h)
	if len(c.pending) == batchSize {
		c.packPending()
		c.pending = make([]Hotel, 0, batchSize)
	}
	c.size++
	return c.size - 1
}

func (c *Corpus) packPending() {
	if c.cores == nil {
		c.cores = make(chan struct{}, runtime.GOMAXPROCS(0))
	}
	hotels, packed := c.pending, new(batch)
	c.pending = nil
	c.batches = append(c.batches, packed)
	c.cores <- struct{}{}
	c.packing.Go(func() {
		*packed = newBatch(hotels)
		<-c.cores
	})
}

// Weigh counts how common each word, name, address, phone, postcode and blocking key is.
func (c *Corpus) Weigh() {
	c.packPending()
	c.packing.Wait()

	values := c.count(8*int(c.size), appendValues)
	c.eachBatch(func(_ int32, b *batch) { b.noteCrowds(values) })
	// Which keys a hotel has depends on the crowds of its words.
	keys := c.count(8*int(c.size), appendKeys)
	c.eachBatch(func(_ int32, b *batch) { b.sign(keys) })
}

// Signature changes when anything does that the hotel's pairs depend on. Two hotels whose signatures are
// as they were have the pair that they had.
func (c *Corpus) Signature(i int32) uint64 {
	return c.batches[i/batchSize].records[i%batchSize].signature
}

func (c *Corpus) load(i int32, v *view) { c.batches[i/batchSize].load(int(i%batchSize), v) }

// eachBatch calls work on all cores, with the index of each batch's first hotel.
func (c *Corpus) eachBatch(work func(first int32, b *batch)) {
	var taken atomic.Int32
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := taken.Add(1) - 1; int(i) < len(c.batches); i = taken.Add(1) - 1 {
				work(i*batchSize, c.batches[i])
			}
		})
	}
	workers.Wait()
}

func (c *Corpus) count(cells int, appendHashes func([]uint64, *view) []uint64) *tally {
	counts := newTally(cells)
	c.eachBatch(func(_ int32, b *batch) {
		var v view
		var hashes []uint64
		for i := range b.records {
			b.load(i, &v)
			hashes = appendHashes(hashes, &v)
			if len(hashes) > 1000 || i == len(b.records)-1 {
				counts.add(hashes)
				hashes = hashes[:0]
			}
		}
	})
	return counts
}

// appendValues appends what is counted of a hotel, in the order that noteCrowds reads it.
func appendValues(hashes []uint64, v *view) []uint64 {
	hashes = append(hashes,
		mix(1, uint64(v.phone)), mix(2, uint64(v.postcode)),
		mix(mix(3, v.address.coreHash()), uint64(v.postcode)), mix(4, v.name.coreHash()))
	for _, p := range [...]*phrase{&v.name, &v.address} {
		for _, w := range p.words {
			hashes = append(hashes, xxhash.Sum64String(w.text))
		}
	}
	return hashes
}

func (b *batch) noteCrowds(values *tally) {
	var v view
	var hashes []uint64
	for i := range b.records {
		b.load(i, &v)
		hashes = appendValues(hashes[:0], &v)
		wholes := [...]*crowd{&v.phoneCrowd, &v.postcodeCrowd, &v.addressCrowd, &v.nameCrowd}
		for j, whole := range wholes {
			*whole = values.crowd(hashes[j])
		}
		// The number of hotels that lack a value must not change their signatures.
		if v.phone == 0 {
			v.phoneCrowd = few
		}
		if v.postcode == 0 {
			v.postcodeCrowd = few
		}
		if len(v.address.words) == 0 {
			v.addressCrowd = few
		}
		for j, hash := range hashes[len(wholes):] {
			w := &b.words[int(v.firstWord)+j]
			if kind(w.traits>>4) == plain {
				w.traits |= uint8(values.crowd(hash))
			}
		}
	}
}

// sign notes which keys of each hotel are rare, and its signature.
func (b *batch) sign(keys *tally) {
	var v view
	var hashes []uint64
	for i := range b.records {
		b.load(i, &v)
		hashes = appendKeys(hashes[:0], &v)
		for j, key := range hashes {
			if keys.crowd(key) <= dozens {
				v.rareKeys |= 1 << j
			}
		}
		v.signature = v.hash()
	}
}

func (v *view) hash() uint64 {
	hash := uint64(rulesVersion)
	for _, value := range [...]uint64{
		v.giata, uint64(v.postcode), uint64(v.phone), uint64(v.rareKeys), uint64(v.supplier), uint64(v.stars),
		uint64(math.Float32bits(v.latitude)), uint64(math.Float32bits(v.longitude)), xxhash.Sum64String(v.country.String()),
		uint64(v.phoneCrowd), uint64(v.postcodeCrowd), uint64(v.addressCrowd), uint64(v.nameCrowd),
	} {
		hash = mix(hash, value)
	}
	for _, p := range v.phrases() {
		hash = mix(hash, xxhash.Sum64String(p.letters))
		for _, w := range p.words {
			hash = mix(hash, uint64(w.start)<<16|uint64(w.kind)<<8|uint64(w.crowd))
		}
	}
	return hash
}
