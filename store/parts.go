package store

import "errors"

// MaxStoredBytes is the usual value of the option of that name.
const MaxStoredBytes = 8 << 20

// overfullError means that a batch's stored rows take more than Options.MaxStoredBytes. It has each hotel's bytes.
type overfullError struct {
	sizes    map[string]int
	maxBytes int
}

func (*overfullError) Error() string { return "the batch's stored rows are too large to hold at once" }

// InParts calls step, which compares the hotels. If their stored rows are too
// large to hold at once, it calls step again for a few of them at a time.
func InParts[T any](hotels []T, id func(T) string, step func([]T) error) error {
	err := step(hotels)
	overfull, ok := errors.AsType[*overfullError](err)
	if !ok {
		return err
	}
	for _, part := range CutBySize(hotels, func(h T) int { return overfull.sizes[id(h)] }, overfull.maxBytes, (len(hotels)+1)/2) {
		if err := InParts(part, id, step); err != nil {
			return err
		}
	}
	return nil
}

// CutBySize gives parts of at most maxBytes, or else of one hotel, and of at most maxHotels.
func CutBySize[T any](hotels []T, size func(T) int, maxBytes, maxHotels int) (parts [][]T) {
	start, bytes := 0, 0
	for i, h := range hotels {
		bytes += size(h)
		if i > start && (bytes > maxBytes || i-start == maxHotels) {
			parts, start, bytes = append(parts, hotels[start:i]), i, size(h)
		}
	}
	return append(parts, hotels[start:])
}
