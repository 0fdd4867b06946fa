package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes has a terminal obey escape codes, and reports whether it will.
// The classic console prints them as text until it is asked not to.
func enableEscapes(terminal *os.File) bool {
	const wanted = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	handle := windows.Handle(terminal.Fd())
	var mode uint32
	if err := windows.GetConsoleMode(handle, &mode); err != nil {
		return false
	}
	return windows.SetConsoleMode(handle, mode|wanted) == nil
}
