package main

import (
	"runtime"
	"syscall"
)

// useHugePages has the next size bytes of heap come in huge pages. It reserves
// the space without touching it, marks it, and hands it back to the allocator.
func useHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // it is only advice
	runtime.GC()
}
