package upstream

import (
	"slices"
	"time"

	"hotelsync/upstream/internal/yamlnode"
)

// changeKeys are a listing's keys that only a sync of recent changes uses.
var changeKeys = []string{"since_margin", "removed"}

func (l *listing) compileChanges(n yamlnode.Node, s shared) {
	for _, key := range changeKeys {
		if n.Get(key).Present() && !l.request.Uses("since") {
			n.Get(key).Fail("is for sync --since, so the listing's path, query or body must hold {since}")
		}
	}
	if margin := n.Get("since_margin"); margin.Present() {
		var err error
		if l.sinceMargin, err = time.ParseDuration(margin.Text()); err != nil || l.sinceMargin < 0 {
			margin.Fail("expected a duration such as 24h or 10m")
		}
	}
	if removed := n.Get("removed"); removed.Present() {
		removed.Only("key", slices.Concat(listingKeys, []string{"ids"})...)
		l.removed = compilePages(removed, s, "list of removed hotels", "ids", "since")
		l.removed.sinceFormat, l.removed.sinceMargin = l.sinceFormat, l.sinceMargin
	}
}
