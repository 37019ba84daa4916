package match

import "github.com/agnivade/levenshtein"

// sounds gives one letter for those that systems of transliteration use for one sound.
var sounds = func() (letters [256]byte) {
	for i := range letters {
		letters[i] = byte(i)
	}
	letters['y'], letters['j'], letters['c'], letters['q'], letters['w'], letters['z'] = 'i', 'i', 'k', 'k', 'v', 's'
	return letters
}()

// soundAlike reports whether two words differ only as two transliterations do: in letters for one sound,
// in doubled letters, in an h after a consonant, and in ae, oe or ue for an umlaut.
func soundAlike(a, b string) bool {
	for a != "" && b != "" {
		isUpsilon := a[0] == 'y' && b[0] == 'u' || a[0] == 'u' && b[0] == 'y'
		if sounds[a[0]] != sounds[b[0]] && !isUpsilon {
			return false
		}
		a, b = afterSound(a), afterSound(b)
	}
	return a == b
}

func afterSound(text string) string {
	first, rest := text[0], text[1:]
	silent := byte('h')
	switch first {
	case 'a', 'o', 'u':
		silent = 'e'
	case 'e', 'i':
		silent = first
	}
	for rest != "" && (sounds[rest[0]] == sounds[first] || rest[0] == silent) {
		rest = rest[1:]
	}
	return rest
}

func speltAlike(a, b string) bool {
	switch shorter := min(len(a), len(b)); {
	case shorter == 4:
		return len(a) != len(b) && a[0] == b[0] && withinEdits(a, b, 1)
	case shorter < 9:
		return withinEdits(a, b, 1)
	default:
		return withinEdits(a, b, 2)
	}
}

func withinEdits(a, b string, edits int) bool {
	// These checks spare most pairs of words the full comparison.
	if max(len(a)-len(b), len(b)-len(a)) > edits || a[0] != b[0] && a[len(a)-1] != b[len(b)-1] {
		return false
	}
	return levenshtein.ComputeDistance(a, b) <= edits
}
