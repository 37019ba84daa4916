package split

import (
	"bytes"
	"io"
)

// Peek returns the source's first bytes, and a reader of all of it, which also repeats any error.
// It waits for size bytes only until enough holds of those that it has.
func Peek(source io.Reader, size int, enough func(start []byte) bool) (start []byte, all io.Reader) {
	start = make([]byte, 0, size)
	for len(start) < size {
		n, err := source.Read(start[len(start):size])
		start = start[:len(start)+n]
		if err != nil {
			source = failed{err}
		}
		if err != nil || enough != nil && enough(start) {
			break
		}
	}
	return start, io.MultiReader(bytes.NewReader(start), source)
}

type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

// Signs returns text from its first sign on.
func Signs(text []byte) []byte {
	return bytes.TrimLeft(bytes.TrimPrefix(text, byteOrderMark), " \t\r\n")
}
