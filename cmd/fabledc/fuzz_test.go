package main

import (
	"testing"
	"testing/synctest"
	"time"

	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/scenario/fuzz"
)

func TestOnlyARunOfTheDefaultLengthStopsAfterTwentySeconds(t *testing.T) {
	compiled := compilertest.Build(t, "../../examples/keeper")
	for _, c := range []struct {
		takes             time.Duration
		toTheEnd, stopped bool
	}{{20*time.Second - 1, false, false}, {20*time.Second + 1, false, true}, {time.Hour, true, false}} {
		synctest.Test(t, func(t *testing.T) {
			wait := c.takes
			slowAtFirst := func(int, int) { time.Sleep(wait); wait = 0 }
			result, err := playAtRandom(compiled, fuzz.Options{Runs: 20, Progress: slowAtFirst}, c.toTheEnd)
			if err != nil || result.Interrupted != c.stopped {
				t.Errorf("%+v gave %+v (%v)", c, result, err)
			}
		})
	}
}
