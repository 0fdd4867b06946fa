// Command fabledc checks, tests, builds and serves tabletop rulebooks.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/heap"
)

// A command is one verb of the program, or a group of them.
type command struct {
	name      string
	arguments string // as the usage line shows them: "[DIR]", "FILE..."; their number is enforced
	summary   string // one line
	help      string // paragraphs and examples for --help
	hidden    bool

	// A command has one of these three. define declares the flags, and returns what to run once they are parsed.
	run    runner
	define func(flags *pflag.FlagSet) runner
	verbs  []command

	// prepare, if set, may rewrite the words before flags are parsed.
	prepare func(words []string) []string
}

// A runner returns errReported, a usageError, or any other error for exitFailure.
type runner func(out *console, args []string) error

// errReported fails a command that has already said why.
var errReported = errors.New("reported")

// The exit statuses of a command that fails.
const (
	exitFailure = 1
	exitUsage   = 2
)

// A usageError means a wrong call.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() {
	go heap.FitContainer() // it reads several files, which a short command need not wait for
	os.Exit(program().execute(&console{stdout: os.Stdout, stderr: os.Stderr}, "fabledc", os.Args[1:]))
}

// execute returns the exit status. path is the words that led to the command.
func (c command) execute(out *console, path string, words []string) int {
	if c.verbs != nil {
		return c.dispatch(out, path, words)
	}
	flags, run := c.flags()
	if c.prepare != nil {
		words = c.prepare(words)
	}
	if err := flags.Parse(words); err != nil {
		return out.exit(path, misspeltFlag(err, flags))
	}
	if wanted, _ := flags.GetBool("help"); wanted {
		c.printHelp(out.stdout, path)
		return 0
	}
	if err := c.countArguments(flags.Args()); err != nil {
		return out.exit(path, err)
	}
	return out.exit(path, run(out, flags.Args()))
}

func (c command) flags() (*pflag.FlagSet, runner) {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SortFlags = false
	run := c.run
	if run == nil {
		run = c.define(flags)
	}
	flags.BoolP("help", "h", false, "show this help")
	return flags, run
}

func (c command) dispatch(out *console, path string, words []string) int {
	if len(words) == 0 {
		c.printHelp(out.stderr, path)
		return exitUsage
	}
	name, rest := words[0], words[1:]
	switch {
	case name == "help" && len(rest) > 0:
		return c.dispatch(out, path, append(rest, "--help"))
	case name == "help" || name == "--help" || name == "-h":
		c.printHelp(out.stdout, path)
		return 0
	case name == "--version":
		name = "version"
	}
	var names []string
	for _, verb := range c.verbs {
		if verb.name == name {
			return verb.execute(out, path+" "+name, rest)
		}
		if !verb.hidden {
			names = append(names, verb.name)
		}
	}
	return out.exit(path, usagef("there is no command %q.%s", name, didYouMean(name, names)))
}

func (c command) countArguments(args []string) error {
	names := strings.Fields(c.arguments)
	if len(args) < len(names) && !strings.HasPrefix(names[len(args)], "[") {
		return usagef("%s is missing.", strings.TrimSuffix(names[len(args)], "..."))
	}
	if len(args) > len(names) && !strings.Contains(c.arguments, "...") {
		return usagef("%q is one argument too many.", args[len(names)])
	}
	return nil
}

func misspeltFlag(err error, flags *pflag.FlagSet) error {
	advice := ""
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		flags.VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		advice = didYouMean("--"+unknown.GetSpecifiedName(), names)
	}
	return usagef("%w.%s", err, advice)
}

func didYouMean(written string, known []string) string {
	if near := diag.Nearest(written, known); near != "" {
		return fmt.Sprintf(" Did you mean %q?", near)
	}
	return ""
}
