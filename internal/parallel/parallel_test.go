package parallel

import "testing"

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
