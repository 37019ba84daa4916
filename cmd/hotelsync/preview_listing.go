package main

import (
	"context"
	"errors"
	"strings"
	"time"
)

// listingPreview is the start of a listing.
type listingPreview struct {
	Pages [][]string `json:"pages"`
	// Ended is true if the listing has no further pages.
	Ended bool `json:"ended"`
}

// previewListing reads two pages, since only the second shows that paging works.
func (v previewer) previewListing(ctx context.Context) error {
	client, err := v.previewClient()
	if err != nil {
		return err
	}
	defer client.Close()
	var listing listingPreview
	enough := errors.New("enough pages")
	err = client.List(ctx, time.Time{}, func(ids []string) error {
		listing.Pages = append(listing.Pages, ids)
		if len(listing.Pages) == 2 {
			return enough
		}
		return nil
	})
	switch listing.Ended = err == nil; {
	case err != nil && !errors.Is(err, enough):
		return err
	case listing.Pages == nil:
		return errors.New("the listing holds no ids; check the path under its key ids")
	case v.json:
		return printJSON(v.printer, listing)
	}
	for i, ids := range listing.Pages {
		v.printf("Page %d (%s): %s\n", i+1, count(len(ids)), plain(shorten(strings.Join(ids, ", "), 90)))
	}
	if listing.Ended {
		v.printf("The listing ends here. If the supplier has more hotels, check its paging.\n")
	}
	return nil
}
