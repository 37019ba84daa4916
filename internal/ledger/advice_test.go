package ledger

import (
	"testing"

	"hotelsync/internal/guard"
)

func TestAdviceIsCutAndFactsStay(t *testing.T) {
	_, removal := guard.Removal(guard.Departures{WholeCatalogue: true})
	const quoted = `hotels.name: hotel 1 had "Inn. If that is right, stay"`
	for sentence, want := range map[string]string{
		removal:                              "the supplier's listing is empty, so the removal guard removed nothing",
		guard.Emptying("rooms", 167, 100, 5): "the emptying guard stopped it: 167 of the 167 hotels compared so far would lose all their rows in rooms",
		"interrupted; progress is saved, and the same command carries on from here": "interrupted; progress is saved",
		quoted + ". If that is meant, go ahead with --allow-changes":                quoted,
		"the supplier is down. Run the same command again when it is back":          "the supplier is down",
		"Check the key, then run the same command again":                            "Check the key",
		quoted: quoted,
	} {
		if got := WithoutAdvice(sentence); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
