package upstream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"hotelsync/upstream/internal/download"
	"hotelsync/upstream/internal/profile"
)

// Pass is one reading of pages or a file, from the first hotel to the last.
type Pass struct {
	// Value is one of those that bulk's for_each gives, or "".
	Value string
	// Language is "" for the first, or names a further language that has a request of its own.
	Language string
	// File is a local file, or StandardInput, to read in the supplier's place. The endings .gz, .zst and .zip name its compression.
	File string
}

// Portion is the next hotels of a pass: a batch that one core has mapped, of up to 1,000 entries or about 4 MB of the source.
type Portion struct {
	// Results are in the source's order. A Failure's Detail gives the line or page.
	Results []Result
	// Unidentified has a sentence for each entry whose id cannot be read.
	Unidentified []string
	// Expected is about how many hotels the whole pass has, or 0.
	Expected int
	// AsOf is when the source's content was made. It is zero for pages, and where it is not known.
	AsOf time.Time
}

// Ending says how far a pass that was read to its end can be trusted to hold every hotel.
type Ending struct {
	// Shortfall is a sentence if pages held fewer distinct hotels than their total.
	Shortfall string
	// Doubt is a clause that says why a loss of hotels would not have shown, or "".
	Doubt string
	// FileVersion is the same for two readings of a local file that was not written in between.
	FileVersion string
}

// ErrReplaced says that the file changed during a download that had to be taken up again.
var ErrReplaced = download.ErrReplaced

func errNoBulk(p *Profile) error {
	return fmt.Errorf("the profile %s has no key bulk, which says how to read whole hotels", p.Name())
}

// Passes returns those that make up the catalogue, the first language's first.
func (c *Client) Passes(ctx context.Context) (passes []Pass, err error) {
	b := c.profile.Bulk
	if b == nil {
		return nil, errNoBulk(c.profile)
	}
	values, shortfall, err := c.walker().Values(ctx, b.Sources[0].ForEach)
	if err != nil {
		return nil, err
	} else if shortfall != "" {
		return nil, errors.New(shortfall + "; check its paging, or leave out a total that is only an estimate")
	} else if len(values) == 0 {
		return nil, errors.New("bulk's for_each call gave no values; check the path under its key values")
	}
	for i, language := range c.profile.Languages[:len(b.Sources)] {
		if i == 0 {
			language.Name = ""
		}
		for _, value := range values {
			passes = append(passes, Pass{Value: value, Language: language.Name})
		}
	}
	return passes, nil
}

// Read calls emit with a pass's hotels, in order and on the caller's goroutine, while reading and
// mapping go on ahead. It stops at emit's first error. A further language's results have only
// translations, and are never Gone.
// A file that is cut short, corrupt or empty is an error, which may come after some of its hotels.
func (c *Client) Read(ctx context.Context, pass Pass, emit func(Portion) error) (end Ending, err error) {
	b := c.profile.Bulk
	if b == nil {
		return Ending{}, errNoBulk(c.profile)
	}
	index := slices.Index(c.profile.Languages[:len(b.Sources)].Names(), pass.Language)
	if pass.Language != "" && index < 1 {
		return Ending{}, fmt.Errorf("the profile %s has no pass for the language %.40q", c.profile.Name(), pass.Language)
	}
	source := b.Sources[max(index, 0)]
	m := &entryMapper{profile: c.profile, source: source, limit: int(c.options.MaxReplyBytes), suppliers: c.options.Suppliers, redactor: c.sender.Redactor}
	if m.dictionaries.Entries, err = c.needDictionaries(ctx, c.profile.BulkDictionaries); err != nil {
		return Ending{}, err
	}
	asking, stopAsking := context.WithCancel(ctx)
	defer stopAsking()
	asker := &asker{client: c, ctx: asking}
	m.dictionaries.Ask, emit = asker.ask, asker.guard(emit, stopAsking)
	if c.Recall != nil {
		m.digest = mappingDigest(c.profile, pass.Language, m.dictionaries.Entries)
		m.recall = func(sources []uint64) map[uint64]Result { return c.Recall(asking, sources) }
	}
	switch {
	case pass.File == StandardInput:
		return m.readInput(ctx, c.options.Input, emit)
	case pass.File != "":
		return m.readLocalFile(ctx, pass.File, emit)
	case b.Paged:
		end, err = c.readBulkPages(ctx, source, pass.Value, m, emit)
	default:
		end, err = c.readDownload(ctx, source, pass.Value, m, emit)
	}
	end.Doubt = cmp.Or(end.Doubt, doubtOnValues(b.Sources[0].ForEach))
	return end, err
}

// doubtOnValues says why a for_each could lose a value, and all its hotels, unnoticed.
// Values may rightly repeat, so a total cannot vouch for several pages of them.
func doubtOnValues(forEach *profile.Listing) string {
	switch {
	case forEach == nil:
		return ""
	case forEach.Total == nil:
		return "the for_each call states no total"
	case forEach.Paging != profile.SingleReply:
		return "the pages of the for_each call may have skipped a value"
	}
	return doubtOnValues(forEach.ForEach)
}
