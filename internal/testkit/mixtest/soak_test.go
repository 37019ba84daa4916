//go:build soak

package mixtest

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestSoakOfMixedSteps(t *testing.T) {
	first := numbersIn(t, "SOAK_SEED", int(time.Now().Unix()))[0]
	count := numbersIn(t, "SOAK_SEEDS", 12)[0]
	t.Logf("SOAK_SEED=%d SOAK_SEEDS=%d", first, count)
	mixSeeds(t, first, count, numbersIn(t, "SOAK_STEPS", firstSteps(20)...))
}

// numbersIn reads an environment variable that holds numbers with commas between them.
func numbersIn(t *testing.T, variable string, fallback ...int) (numbers []int) {
	text := os.Getenv(variable)
	if text == "" {
		return fallback
	}
	for part := range strings.SplitSeq(text, ",") {
		number, err := strconv.Atoi(part)
		if err != nil || number < 0 {
			t.Fatalf("%s: %q is no whole number from 0 up", variable, part)
		}
		numbers = append(numbers, number)
	}
	return numbers
}
