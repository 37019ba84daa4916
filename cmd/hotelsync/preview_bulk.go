package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"hotelsync/internal/policy"
	"hotelsync/upstream"
)

// firstHotels is how many a preview of a page or file shows.
const firstHotels = 3

var errSeenEnough = errors.New("enough hotels for a preview")

// sighting picks one hotel out of a source of whole hotels, or with no id the first few.
type sighting struct {
	id       string
	results  []upstream.Result
	nameless []string
}

func (s *sighting) take(p upstream.Portion) error {
	s.nameless = append(s.nameless, p.Unidentified[:min(len(p.Unidentified), firstHotels-len(s.nameless))]...)
	for _, result := range p.Results {
		if s.id == "" || s.id == result.ID {
			if s.results = append(s.results, result); s.id != "" || len(s.results) == firstHotels {
				return errSeenEnough
			}
		}
	}
	if s.id == "" && len(s.nameless) == firstHotels {
		return errSeenEnough
	}
	return nil
}

// previewBulk reads the first language's passes only as far as it must.
func (v previewer) previewBulk(ctx context.Context, client *upstream.Client, id string) error {
	passes, err := client.Passes(ctx)
	seen := &sighting{id: id}
	for _, pass := range passes {
		if err == nil && pass.Language == "" {
			_, err = client.Read(ctx, pass, seen.take)
		}
	}
	return v.printSighting(seen, err)
}

// savedInBulk reports whether --from names a page or a file of hotels, and not the calls' replies.
func (v previewer) savedInBulk(paths []string) bool {
	profile := v.settings.Run.Profile
	route := cmp.Or(v.settings.Run.Route, policy.Route(profile.Route()))
	return !profile.HasCalls() || profile.HasBulk() && len(paths) == 1 && (upstream.NamesFileOfHotels(paths[0]) || route == policy.Bulk)
}

func (v previewer) previewSavedBulk(ctx context.Context, id string, paths []string) error {
	if len(paths) > 1 {
		return usage(errors.New("give one page or file (with --from, a hotel's id goes in --id)"))
	}
	source := v.stdin
	if paths[0] != "-" {
		file, err := os.Open(paths[0])
		if err != nil {
			return usage(err)
		}
		defer file.Close()
		source = file
	}
	seen, config := &sighting{id: id}, v.settings.Run
	return v.printSighting(seen, upstream.MapBulk(ctx, config.Profile, source, paths[0], int(config.Supplier.MaxReplyBytes), seen.take))
}

func (v previewer) printSighting(seen *sighting, err error) error {
	for _, problem := range seen.nameless {
		v.log.Warn(problem)
	}
	switch {
	case err != nil && !errors.Is(err, errSeenEnough):
		return err
	case seen.results != nil:
		return v.printPreviews(seen.results)
	case seen.id == "" && seen.nameless != nil:
		return errors.New("the source gave no hotel: " + seen.nameless[0])
	case seen.id != "":
		return fmt.Errorf("the source has no hotel %q", seen.id)
	}
	return errors.New("the source gave no hotel; check bulk's root and id")
}
