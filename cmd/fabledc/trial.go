package main

import (
	"fmt"
	"os"

	"fabled.example/fabledc/cmd/fabledc/internal/trial"
)

// trialCommand is the child process of trial.Try. Its verdict is what it prints on standard output.
var trialCommand = command{
	name:    "trial",
	summary: "Load the bundle on standard input, within limits",
	hidden:  true,
	run: func(out *console, _ []string) error {
		if err := trial.Load(os.Stdin); err != nil {
			fmt.Fprintln(out.stdout, err)
			return errReported
		}
		return nil
	},
}
