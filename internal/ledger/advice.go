package ledger

import (
	"regexp"
	"strings"
)

// advice matches the endings that tell a user of the command line what to type. Runs store whole
// sentences, earlier releases' too, so they are cut on reading. No ending holds a quoted value.
var advice = regexp.MustCompile(`(` + strings.Join([]string{
	`\. If (that is (right|wrong|meant|not meant)|the supplier means that),`,
	`\. Mend that, run the command`,
	`\. Once that is mended, the same command`,
	`[,;]( and| then)* (run the (same )?(command|sync) again|the same command|the command that started it resumes)`,
	` and run the sync again`,
	`\. Run the same command again`,
	`; (if zstd can )?unpack it, (and )?use sync --from`,
	`; if they have left, use`,
	`; wait for it to end \(hotelsync`,
	`, or finish it with hotelsync`,
}, "|") + `)[^"]*$`)

// WithoutAdvice returns what a run's message or warning says has happened.
func WithoutAdvice(sentence string) string { return advice.ReplaceAllString(sentence, "") }
