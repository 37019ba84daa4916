package bulk

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"hotelsync/upstream/internal/split"
)

// Lines yields the entries of JSON Lines, each of up to limit bytes, and stops at the first error.
func (f *File) Lines(ctx context.Context, toUTF8 func(io.Reader) io.Reader, limit int, yield func(split.Entry) error) error {
	text, closeText, err := f.unpack(interruptible{ctx, f})
	if err != nil {
		return cmp.Or(ctx.Err(), f.explain(err, 0))
	}
	defer closeText()
	line := 0
	var stopped error
	err = split.Lines(toUTF8(interruptible{ctx, text}), limit, func(e split.Entry) error {
		switch {
		case e.Unended && e.TooLarge:
			stopped = fmt.Errorf("the file's last line, %d, has no end and is larger than HOTELSYNC_MAX_REPLY_MB allows; each line must be one hotel", e.Number)
		case e.Unended && !json.Valid(e.Text):
			stopped = fmt.Errorf("the file is cut short or damaged: its last hotel, from line %d, is not whole JSON", e.Number)
		default:
			f.entries++
			line = e.Number
			stopped = yield(e)
		}
		return stopped
	})
	if err != nil {
		return cmp.Or(stopped, ctx.Err(), f.explain(err, line))
	}
	f.Size = f.taken // which makes Expected exact
	return nil
}
