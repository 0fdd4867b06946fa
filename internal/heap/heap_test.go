package heap

import (
	"runtime"
	"testing"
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

func TestNoGarbageIsCollectedWithinTheHeadroom(t *testing.T) {
	compiled := Postpone()
	if n := collectionsDuring(compileHeadroom / 2); n > 0 {
		t.Errorf("%d collections within the headroom", n)
	}
	runtime.GC()
	compiled()
	if collectionsDuring(4*leastHeadroom) == 0 {
		t.Error("garbage is not collected sooner once a small project has compiled")
	}
}
