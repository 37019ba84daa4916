package main

const shownRunes = 60

func describeRow(table, key string) string {
	if key == "" {
		return table
	}
	return table + "[" + key + "]"
}

// describeValues shortens two values to where they begin to differ.
func describeValues(old, fresh *string) (string, string) {
	skipped := 0
	if old != nil && fresh != nil {
		a, b := []rune(*old), []rune(*fresh)
		same := 0
		for same < min(len(a), len(b)) && a[same] == b[same] {
			same++
		}
		if same >= shownRunes/2 && max(len(a), len(b)) > shownRunes {
			skipped = same - shownRunes/4
		}
	}
	return describeValue(old, skipped), describeValue(fresh, skipped)
}

func describeValue(value *string, skipped int) string {
	if value == nil {
		return "NULL"
	}
	text := shorten(string([]rune(*value)[skipped:]), shownRunes)
	if skipped > 0 {
		text = "…" + text
	}
	return `"` + text + `"`
}
