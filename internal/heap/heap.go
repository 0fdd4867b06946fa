// Package heap fits garbage collection to a process that builds rulebooks.
package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// A project that is still compiling after this long is large enough for huge pages to pay.
	smallCompile = 10 * time.Millisecond

	// How much memory a build may take before it collects any garbage. Once it has
	// compiled, that shrinks to fit the project, so that a runaway rule cannot use it up.
	mostHeadroom  = 208 << 20
	leastHeadroom = 32 << 20
)

// Postpone suits a process that ends with its one build, which would otherwise spend
// a third of its time collecting garbage and faulting pages in. Past the headroom the
// collector runs again, half as often as usual for a large project. Call compiled when the compiler has returned.
func Postpone() (compiled func()) {
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(-1)
	collectPast := func(headroom int64, percent int) {
		debug.SetMemoryLimit(headroom)
		runtime.AddCleanup(new(*byte), func(struct{}) {
			debug.SetGCPercent(percent)
			debug.SetMemoryLimit(limit)
		}, struct{}{})
	}
	marked := make(chan struct{})
	large := time.AfterFunc(smallCompile, func() {
		defer close(marked)
		useHugePages(mostHeadroom)
		collectPast(mostHeadroom, 2*percent)
	})
	return func() {
		if !large.Stop() {
			<-marked
		}
		if headroom := leastHeadroom + 2*int64(Used()); headroom < mostHeadroom {
			collectPast(headroom, percent)
		}
	}
}

// Hold suits a process that collects for itself between builds. The collector runs only in a very large one.
func Hold() {
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(2 * mostHeadroom)
}

// Used is the size in bytes of all objects, garbage included.
func Used() uint64 {
	used := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(used)
	return used[0].Value.Uint64()
}
