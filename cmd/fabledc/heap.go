package main

import (
	"runtime"
	"runtime/debug"
	"time"
)

const (
	// A project that is still compiling after this long is a large one.
	smallCompile = 10 * time.Millisecond

	// How much memory a build may take before it collects any garbage.
	smallHeadroom = 32 << 20
	largeHeadroom = 208 << 20
)

// tuneHeap suits a process that ends with its one build, which would otherwise spend
// a third of its time collecting garbage and faulting pages in. Past the headroom the
// collector works as it always does. Call compiled when the compiler has returned.
func tuneHeap() (compiled func()) {
	percent := debug.SetGCPercent(-1)
	collectPast := func(headroom int64) {
		limit := debug.SetMemoryLimit(headroom)
		runtime.AddCleanup(new(*byte), func(struct{}) {
			debug.SetGCPercent(percent)
			debug.SetMemoryLimit(limit)
		}, struct{}{})
	}
	large := time.AfterFunc(smallCompile, func() {
		useHugePages(largeHeadroom)
		collectPast(largeHeadroom)
	})
	return func() {
		if large.Stop() {
			collectPast(smallHeadroom)
		}
	}
}
