// Package heap fits garbage collection to a process that builds rulebooks.
package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	// A project that is still compiling after this long is large enough for huge pages to pay.
	tick = 10 * time.Millisecond

	// How much memory a build may take before it collects any garbage. Most of what a compile
	// allocates stays in use, and is some tens of times its sources, so collecting sooner would free little.
	usualHeadroom = 208 << 20
	mostHeadroom  = 1536 << 20
	perSourceByte = 64

	// Once a project has compiled, its headroom is this and twice what it took, so that a runaway rule cannot use much.
	leastHeadroom = 32 << 20
)

// Postpone suits a process that ends with its one build, which would otherwise spend a third
// of its time collecting garbage and faulting pages in. Past the headroom the collector runs as usual.
// sourceBytes says how much the compiler has read so far. Call compiled when it has returned.
func Postpone(sourceBytes func() uint64) (compiled func()) {
	c := collector{usual: debug.SetGCPercent(-1)}
	done := make(chan struct{})
	var following sync.WaitGroup
	following.Go(func() {
		ticks := time.NewTicker(tick)
		defer ticks.Stop()
		for {
			select {
			case <-done:
				return
			case <-ticks.C:
				c.grant(min(max(perSourceByte*sourceBytes(), usualHeadroom), mostHeadroom))
			}
		}
	})
	return func() {
		close(done)
		following.Wait()
		c.collectPast(min(leastHeadroom+2*Used(), mostHeadroom))
	}
}

type collector struct {
	usual         int // the percentage that it goes back to
	back          runtime.Cleanup
	granted, huge uint64 // the headroom so far, and how much comes in huge pages
}

// grant raises the headroom. Asking for huge pages takes a collection, so that is done twice at most, and early.
func (c *collector) grant(headroom uint64) {
	if headroom <= c.granted {
		return
	}
	huge := uint64(usualHeadroom)
	if headroom > 2*usualHeadroom {
		huge = mostHeadroom
	}
	if huge > c.huge {
		c.back.Stop()
		debug.SetGCPercent(-1)
		useHugePages(huge - min(Used(), huge))
	}
	c.granted, c.huge = headroom, huge
	c.collectPast(headroom)
}

// collectPast has the next collection come when the heap reaches a size, and those after it as usual.
// A memory limit would not do: the cleanup that lifts it runs late, and until then the collector would never rest.
func (c *collector) collectPast(size uint64) {
	const least = 4 << 20 // the collector's goal is a percentage of this, or of what was live if that is more
	c.back.Stop()
	debug.SetGCPercent(max(c.usual, int(100*size/max(least, read("/gc/heap/live:bytes")))))
	c.back = runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, c.usual)
}

// Hold suits a process that collects for itself between builds. The collector runs only in a very large one.
func Hold() {
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(2 * usualHeadroom)
}

// Used is the size in bytes of all objects, garbage included.
func Used() uint64 { return read("/memory/classes/heap/objects:bytes") }

func read(metric string) uint64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
