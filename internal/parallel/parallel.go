// Package parallel spreads independent jobs over the processor's cores.
package parallel

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Each calls job once for each number below n, starting them in order, and returns when all have ended.
func Each(n int, job func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			job(i)
			runtime.Gosched() // so that a long job elsewhere, which cannot be split, keeps a core to itself
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}

// Together runs jobs at the same time, ahead of any Each that is under way, and returns when all have ended.
func Together(jobs ...func()) {
	var running sync.WaitGroup
	for _, job := range jobs {
		running.Go(func() {
			runtime.Gosched() // to the queue that all cores share: one that is busy with Each takes from no other
			job()
		})
	}
	running.Wait()
}

// Until is Each, but gives up once limit jobs have returned true. It returns how many jobs
// count: those up to the one that reached the limit, however the cores shared them out.
func Until(n, limit int, job func(i int) bool) int {
	var mu sync.Mutex
	var hits []int // sorted
	counted := func() int {
		mu.Lock()
		defer mu.Unlock()
		if len(hits) < limit {
			return n
		}
		return hits[limit-1] + 1
	}
	Each(n, func(i int) {
		if i < counted() && job(i) {
			mu.Lock()
			defer mu.Unlock()
			hits = append(hits, i)
			slices.Sort(hits)
		}
	})
	return counted()
}
