package heap

import "runtime"

// Churn suits work that makes much garbage and keeps little, where the collector would otherwise run every few
// megabytes. Until done is called it runs some 64 MiB later each time, whatever the size of the heap.
func Churn() (done func()) {
	ballast := make([]byte, 64<<20) // counts as live, and takes no memory as it is never touched
	return func() { runtime.KeepAlive(ballast) }
}
