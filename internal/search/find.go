package search

import (
	"context"
	"slices"
	"strings"

	"hotelsync/internal/pg"
)

// Match is a hotel that was found. Its JSON is public.
type Match struct {
	HotelID string `json:"hotel_id"`
	Name    string `json:"name"`
	City    string `json:"city"`
}

// rankedAtMost bounds the time for a word that half of all hotels have.
const rankedAtMost = 5000

// Find returns up to limit hotels: the one whose id is the text, then those that have all its words in
// their name and city, then those that have words which begin so. Those with the fewest other words come first.
// It searches the table as Advance left it.
func Find(ctx context.Context, db pg.DB, text string, limit int) (matches []Match, err error) {
	text = strings.TrimSpace(text)
	words := split(fold(text))
	err = db.Tx(ctx, func(tx pg.Tx) error {
		// For a rare pair of common words, the planner would expect a scan to reach its limit at once.
		if err := tx.Exec(ctx, `SET LOCAL enable_seqscan = off`); err != nil {
			return err
		}
		matches, err = pg.Structs[Match](tx.Query(ctx, `
			SELECT hotel_id, name, city FROM {sync}.search WHERE hotel_id IN ($1, $2, $3) ORDER BY hotel_id <> $1`,
			text, strings.ToUpper(text), strings.ToLower(text)))
		if err != nil || len(words) == 0 {
			return err
		}
		for _, query := range []string{strings.Join(words, " & "), strings.Join(words, ":* & ") + ":*"} {
			found, err := pg.Structs[Match](tx.Query(ctx, `
				SELECT hotel_id, name, city FROM (SELECT * FROM {sync}.search WHERE words @@ $1::text::tsquery LIMIT $2) AS found
				ORDER BY length(words), name, city, hotel_id LIMIT $3`, query, rankedAtMost, limit))
			if err != nil {
				return err
			}
			matches = append(matches, slices.DeleteFunc(found, func(m Match) bool { return slices.Contains(matches, m) })...)
			if len(matches) >= limit {
				break
			}
		}
		return nil
	})
	return matches[:min(len(matches), limit)], err
}
