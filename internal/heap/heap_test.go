package heap

import (
	"runtime"
	"runtime/debug"
	"testing"
	"testing/synctest"
	"time"
)

var sink []byte

// collectionsDuring counts those that end while that much garbage is made.
func collectionsDuring(garbage int) uint64 {
	const cycles, piece = "/gc/cycles/automatic:gc-cycles", 1 << 20
	before := read(cycles)
	for range garbage / piece {
		sink = make([]byte, piece)
	}
	return read(cycles) - before
}

func TestHeadroomFollowsTheSourcesAndThenTheCompile(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	synctest.Test(t, func(t *testing.T) {
		compiled := Postpone(func() uint64 { return 2 * usualHeadroom / perSourceByte })
		time.Sleep(2 * tick)
		if n := collectionsDuring(usualHeadroom * 5 / 4); n > 0 {
			t.Errorf("%d collections within the headroom", n)
		}
		runtime.GC()
		compiled()
		if collectionsDuring(8*leastHeadroom) == 0 {
			t.Error("garbage is never collected once a small project has compiled")
		}
	})
}
