package main

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/sirupsen/logrus"

	"hotelsync/upstream"
)

// replyPrinter prints each reply's body alone, so that the output can be saved for --from.
type replyPrinter struct {
	mu  sync.Mutex
	out io.Writer
}

func (p *replyPrinter) print(log logrus.FieldLogger, reply upstream.RawReply) {
	p.mu.Lock()
	defer p.mu.Unlock()
	log.WithField("status", reply.Status).Info(reply.Request)
	if !reply.Whole {
		log.Info("the reply was not read to its end, so it is not printed")
	} else if reply.Body != "" {
		fmt.Fprintln(p.out, strings.TrimSuffix(escapeControls(reply.Body), "\n"))
	}
}

// escapeControls keeps lines and tabs. Unlike plain, it writes JSON's escapes, so a reply keeps its meaning.
func escapeControls(text string) string {
	var out strings.Builder
	for text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n"); text != ""; {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case unicode.IsGraphic(r), r == '\n', r == '\t':
			out.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		}
		text = text[size:]
	}
	return out.String()
}
