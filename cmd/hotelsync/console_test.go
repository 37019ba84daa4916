package main

import (
	"fmt"
	"strings"
	"testing"
)

// screen gives what a terminal shows after the console's output.
func screen(output string) string {
	output = strings.NewReplacer(eraseLine, "\x00", lineUp, "\x01", wrapOff, "", wrapOn, "").Replace(output)
	lines := []string{""}
	for _, r := range output {
		switch last := len(lines) - 1; r {
		case 0:
			lines[last] = ""
		case 1:
			lines = lines[:last]
		case '\n':
			lines = append(lines, "")
		default:
			lines[last] += string(r)
		}
	}
	return strings.Join(lines, "\n")
}

func TestBarsStayBelowWhatIsWritten(t *testing.T) {
	var out strings.Builder
	c := newConsole(&out)
	want := func(want string) {
		t.Helper()
		if got := screen(out.String()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	fmt.Fprintln(c, "first")
	c.setBar("tbo", " 1%")
	c.setBar("ratehawk", " 2%")
	fmt.Fprintln(c, "second")
	c.setBar("tbo", " 3%")
	want("first\nsecond\nratehawk 2%\ntbo      3%")
	c.removeBar("ratehawk")
	want("first\nsecond\ntbo 3%")
	c.removeBar("tbo")
	want("first\nsecond\n")
}
