//go:build !linux

package heap

func useHugePages(uint64) {}
