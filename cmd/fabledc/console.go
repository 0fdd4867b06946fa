package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"fabled.example/fabledc/diag"
)

// A console is where a command prints. Results go to stdout; diagnostics and progress to stderr.
type console struct {
	stdout, stderr *os.File
}

// isTerminal reports whether a file is a terminal that can do more than print lines.
func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }

// inColour reports whether escape codes may be written to a file, and readies its terminal for them.
func inColour(f *os.File) bool {
	return isTerminal(f) && os.Getenv("NO_COLOR") == "" && enableEscapes(f)
}

// printf writes a command's result, so its error is the command's.
func (c *console) printf(format string, args ...any) error {
	_, err := fmt.Fprintf(c.stdout, format, args...)
	return err
}

// report prints diagnostics, and returns errReported if one of them is an error.
func (c *console) report(diags diag.List) error {
	if err := (diag.Printer{Colour: inColour(c.stderr)}).Print(c.stderr, diags.Sorted()); err != nil {
		return err
	}
	if diags.HasErrors() {
		return errReported
	}
	return nil
}

// exit says what went wrong, if anything, and gives the status.
func (c *console) exit(path string, err error) int {
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		for line := range strings.SplitSeq(path+": "+err.Error(), "\n") {
			fmt.Fprintln(c.stderr, diag.Printable(line))
		}
	}
	if errors.As(err, new(usageError)) {
		fmt.Fprintf(c.stderr, "Run '%s --help' for usage.\n", path)
		return exitUsage
	}
	return exitFailure
}
