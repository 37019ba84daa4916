package mixtest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"hotelsync/internal/testkit/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func TestMixedStepsLeaveWhatTheModelHolds(t *testing.T) { mixSeeds(t, 1, 6, firstSteps(stepsPerRound)) }

func firstSteps(count int) (numbers []int) {
	for number := range count {
		numbers = append(numbers, number)
	}
	return numbers
}

// mixSeeds takes, for each seed, the steps with the given numbers.
func mixSeeds(t *testing.T, first, count int, steps []int) {
	for seed := first; seed < first+count; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { mix(t, seed, steps) })
	}
}

func mix(t *testing.T, seed int, steps []int) {
	w := newWorld(t, seed)
	defer func() {
		if t.Failed() {
			t.Logf("SOAK_SEED=%d: layout %s, write mode %s, merged %v\n%s", seed, w.layout.name, w.site.Config.Mode, w.layout.merged, strings.Join(w.story, "\n"))
		}
	}()
	for _, number := range steps {
		// Each step has its own dice, so leaving one out does not change the kind of any other.
		random := rand.New(rand.NewPCG(uint64(seed), uint64(number+1)))
		w.stepNumber = number
		drawStep(random, number)(w, random)
		w.check()
		w.checkState()
		w.matchAndDecide(random)
	}
}
