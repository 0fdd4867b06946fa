// Package heap fits garbage collection to a process that builds rulebooks.
package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	// How large a build's heap may grow before any garbage is collected. Most of what
	// a compile allocates stays in use, so collecting sooner would free little.
	compileHeadroom = 128 << 20

	// Once a project has compiled, its headroom is at most this and twice what it took, so that a runaway rule cannot use much.
	leastHeadroom = 32 << 20

	// Between two collections the heap may grow by half its headroom, or by this percentage of what is in use.
	leastGrowth = 40

	// The collector's goal is a percentage of what was in use, or of this if that is more.
	smallestBase = 4 << 20

	heldLimit = 416 << 20
)

// FitContainer keeps the process within its container's memory limit, if it has one.
func FitContainer() {
	if limit, err := memlimit.FromCgroup(); err == nil {
		Limit(int64(limit / 10 * 9)) // the rest is for the program's own code
	}
}

var limiting sync.Mutex

// Limit has the collector keep the process within that many bytes, unless it has a lower limit, such as GOMEMLIMIT.
func Limit(bytes int64) {
	limiting.Lock()
	defer limiting.Unlock()
	debug.SetMemoryLimit(min(bytes, debug.SetMemoryLimit(-1)))
}

// Postpone suits a process that ends with its one build, which would otherwise spend
// a fifth of its time collecting garbage. Call compiled when the compiler has returned.
func Postpone() (compiled func()) {
	debug.SetGCPercent(-1)
	c := &collector{}
	c.headroom.Store(compileHeadroom)
	c.follow()
	return func() {
		c.headroom.Store(min(leastHeadroom+2*Used(), compileHeadroom))
		c.aim()
	}
}

type collector struct{ headroom atomic.Uint64 }

// follow aims the collector now, and again after each collection.
func (c *collector) follow() {
	c.aim()
	runtime.AddCleanup(new(*byte), (*collector).follow, c)
}

// aim has the next collection come when the heap reaches the headroom. A memory limit
// would not do: with more than that in use, the collector would never rest.
func (c *collector) aim() {
	inUse := read("/gc/heap/live:bytes")
	headroom := c.headroom.Load()
	spare := headroom - min(inUse, headroom/2)
	debug.SetGCPercent(max(leastGrowth, int(100*spare/max(inUse, smallestBase))))
}

// Hold suits a process that collects for itself between builds. The collector runs only in a very large one.
func Hold() {
	debug.SetGCPercent(-1)
	Limit(heldLimit)
}

// Used is the size in bytes of all objects, garbage included.
func Used() uint64 { return read("/memory/classes/heap/objects:bytes") }

func read(metric string) uint64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
