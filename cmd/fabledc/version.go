package main

import (
	"fmt"

	"github.com/spf13/pflag"
)

// version is the release's; `make dist VERSION=…` sets another.
var version = "0.2.0"

func versionCommand() command {
	return command{
		name:    "version",
		summary: "Show fabledc's version",
		define: func(*pflag.FlagSet) runner {
			return func(out *console, _ []string) error {
				_, err := fmt.Fprintln(out.stdout, "fabledc", version)
				return err
			}
		},
	}
}
