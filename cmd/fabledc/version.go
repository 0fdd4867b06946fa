package main

// version is the release's; `make dist VERSION=…` sets another.
var version = "0.2.0"

var versionCommand = command{
	name:    "version",
	summary: "Show fabledc's version",
	run: func(out *console, _ []string) error {
		return out.printf("fabledc %s\n", version)
	},
}
