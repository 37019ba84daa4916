package simulator

import "math/rand/v2"

// dice is a repeatable stream of choices. Its key is scrambled, so neighbouring keys are unrelated.
type dice struct{ source rand.PCG }

func newDice(seed uint64, key ...int) dice {
	var d dice
	d.source.Seed(seed, 0)
	for _, k := range key {
		d.source.Seed(d.source.Uint64(), uint64(k))
	}
	return d
}

func (d *dice) below(n int) int { return int(d.source.Uint64() % uint64(n)) }

func (d *dice) chance(percent float64) bool { return float64(d.below(1_000_000)) < percent*10_000 }

// around is within half of mean either way.
func (d *dice) around(mean int) int { return mean - mean/2 + d.below(mean/2*2+1) }

// within is between -limit and limit.
func (d *dice) within(limit int) int { return d.below(2*limit+1) - limit }

// skewed picks a rank by Zipf's law, as words and towns are used: the first head ranks are as likely as the next
// 2*head, and so on for so many octaves.
func (d *dice) skewed(head, octaves int) int {
	width := head << d.below(octaves)
	return width - head + d.below(width)
}

func pick[T any](d *dice, choices []T) T { return choices[d.below(len(choices))] }

// shuffle ranks the numbers 1 to size without storing them. The first k ranks are exactly k hotels,
// spread over the whole catalogue.
type shuffle struct{ size, stride, offset int }

func newShuffle(size int, d dice) shuffle {
	if size == 0 {
		return shuffle{}
	}
	// Near the golden ratio, a stride leaves no runs of neighbours.
	stride := size*(610+d.below(16))/1000 + 1
	for gcd(stride, size) != 1 {
		stride++
	}
	return shuffle{size: size, stride: stride, offset: d.below(size)}
}

func (s shuffle) rank(number int) int { return (number*s.stride + s.offset) % s.size }

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
