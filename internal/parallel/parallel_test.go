package parallel

import (
	"slices"
	"testing"
)

func TestEachJobRunsOnce(t *testing.T) {
	for _, n := range []int{0, 1, 2, 1000} {
		runs := make([]int, n)
		Each(n, func(i int) { runs[i]++ })
		for i, count := range runs {
			if count != 1 {
				t.Fatalf("job %d of %d ran %d times", i, n, count)
			}
		}
	}
}

func TestUntilCountsUpToTheLimit(t *testing.T) {
	for limit, want := range map[int]int{1: 10, 3: 30, 100: 1000, 101: 1000} {
		ran := make([]bool, 1000)
		got := Until(len(ran), limit, func(i int) bool { ran[i] = true; return i%10 == 9 })
		if got != want || slices.Contains(ran[:got], false) {
			t.Errorf("limit %d: %d jobs count, want %d that all ran", limit, got, want)
		}
	}
}
