//go:build !windows

package main

import "os"

// enableEscapes reports whether a terminal will obey escape codes. Only Windows has to be asked.
func enableEscapes(*os.File) bool { return true }
