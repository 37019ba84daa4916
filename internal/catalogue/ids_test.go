package catalogue_test

import "testing"

func TestIDs(t *testing.T) {
	t.Parallel()
	shared := newSite(t)
	const three = "a1=1 b1=2 c1=3 match "
	for _, c := range []struct{ name, script, properties, news string }{
		{"first match", "a1=1 a2=2 b1=1 match", "1:a1,b1 2:a2", "1 added, 2 added"},
		{"a hotel joins", "a1=1 match b1=1 match", "1:a1,b1", "1 changed"},
		{"a merge keeps the older id", "b1=1 match a1=2 match a1=1 match", "1:a1,b1 2>1", "1 changed, 2 merged 1"},
		{"a chain of merges", three + "same:b1:c1 same:a1:b1", "1:a1,b1,c1 2>1 3>1", "1 changed, 2 merged 1, 3 merged 1"},
		{"a merge taken back", three + "same:b1:c1 same:a1:b1 back:a1:b1", "1:a1 2:b1,c1 3>2", "2 added, 1 split [2], 3 merged 2"},
		{"a merge with a larger property taken back", "a1=1 b1=2 c1=2 match same:a1:b1 back:b1:a1", "1:a1 2:b1,c1", "2 added, 1 split [2]"},
		{"a split leaves the id with most", "a1=1 b1=1 c1=1 match a1=2 match", "1:b1,c1 2:a1", "2 added, 1 split [2]"},
		{"an even split leaves it with the unchanged", "a1=1 b1=1 match a1=2 match", "1:b1 2:a1", "2 added, 1 split [2]"},
		{"a hotel moves to another property", "a1=1 a2=2 b1=1 match b1=2 match", "1:a1 2:a2,b1", "1 split [2], 2 changed"},
		{"parted", "a1=1 b1=1 match different:b1:a1", "1:a1 2:b1", "2 added, 1 split [2]"},
		{"parting taken back", "a1=1 b1=1 match different:a1:b1 back:a1:b1", "1:a1,b1 2>1", "1 changed, 2 merged 1"},
		{"a newer decision replaces the older", "a1=1 b1=2 match same:a1:b1 different:b1:a1", "1:a1 2:b1", "2 added, 1 split [2]"},
		{"no third hotel joins the parted", "a1=1 b1=1 c1=1 match different:a1:b1", "1:a1,c1 2:b1", "2 added, 1 split [2]"},
		{"removed", "a1=1 match -a1 a2=2 match", "1: 2:a2", "2 added, 1 removed"},
		{"back alone", "a1=1 match -a1 a2=2 match a1=1 match", "1:a1 2:a2", "1 added"},
		{"back together", "a1=1 b1=1 match -a1 match -b1 match a1=1 b1=1 match", "1:a1,b1", "1 added"},
		{"back after its property merged", "a1=1 b1=2 c1=2 match -c1 match same:a1:b1 c1=2 match", "1:a1,b1,c1 2>1", "1 changed"},
		{"back after another took its place", "a1=1 match -a1 match b1=1 match a1=1 match", "1:a1,b1 2>1", "1 added, 2 merged 1"},
		{"back as another hotel", "a1=1 b1=1 match -a1 match a1=2 match", "1:b1 2:a1", "2 added"},
		{"a removed hotel's merged id follows", three + "same:b1:c1 -c1 match same:a1:b1", "1:a1,b1 2>1 3>1", "1 changed, 2 merged 1, 3 merged 1"},
		{"same outlasts removal", "a1=1 b1=2 match same:a1:b1 -b1 match b1=3 match", "1:a1,b1 2>1", "1 changed"},
		{"different outlasts removal", "a1=1 b1=1 match different:a1:b1 -a1 -b1 match a1=1 b1=1 match", "1:a1 2:b1", "1 added, 2 added"},
		{"same holds through a removed hotel", three + "same:a1:b1 same:b1:c1 -b1 match", "1:a1,c1 2>1 3>1", "1 changed"},
		{"different holds through a removed hotel", three + "same:a1:b1 different:b1:c1 -b1 c1=1 match", "1:a1 2>1 3:c1", "1 changed, 3 changed"},
		{"a supplier is added", "list:a a1=1 b1=1 b2=2 match list:b:a match", "1:a1,b1 2:b2", "2 added, 1 changed"},
		{"a supplier is taken out", "a1=1 b1=1 b2=2 match list:a match", "1:a1 2:", "1 changed, 2 removed"},
		{"a supplier returns", "a1=1 b1=1 b2=2 b3=3 match list:a match -b3 list:a:b match", "1:a1,b1 2:b2 3:", "2 added, 1 changed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := shared.emptied(t)
			s.want("news", s.play(c.script), c.news)
			s.want("properties", s.properties(), c.properties)
		})
	}
}
