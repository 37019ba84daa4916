package bulk

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestOnlyAFileThatUnpacksBeyondBothLimitsIsRefused(t *testing.T) {
	for _, test := range []struct {
		file File
		want error
	}{
		{File{taken: 1, unpacked: freeBytes - 9}, nil},
		{File{taken: freeBytes / 100, unpacked: freeBytes}, nil},
		{File{taken: freeBytes / 1000, unpacked: freeBytes}, errBomb},
	} {
		if _, err := io.ReadAll(unpacking{&test.file, strings.NewReader("more")}); !errors.Is(err, test.want) {
			t.Errorf("%d bytes from %d: got %v", test.file.unpacked, test.file.taken, err)
		}
	}
}
