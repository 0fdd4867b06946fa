package heap

import (
	"runtime"
	"syscall"
)

// useHugePages has the next size bytes of heap come in huge pages, which spares a build most of its page faults.
// It allocates the space without touching it, marks it, and hands it back to the allocator. The collector must be off.
func useHugePages(size uint64) {
	// Space that is never touched still counts against a ulimit.
	for _, resource := range [...]int{syscall.RLIMIT_AS, syscall.RLIMIT_DATA} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil {
			size = min(size, limit.Cur/8)
		}
	}
	// The allocator clears all of a piece that starts in used memory, so the pieces are small.
	const piece = 4 << 20
	for range size / piece {
		_ = syscall.Madvise(make([]byte, piece), syscall.MADV_HUGEPAGE) // it is only advice
	}
	runtime.GC()
}
