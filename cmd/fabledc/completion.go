package main

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/explain"
)

// Each shell's script asks `fabledc complete` at every Tab, so it never falls behind the command table.
//
//go:embed completion
var completionScripts embed.FS

func shells() []string { return []string{"bash", "zsh", "fish", "powershell"} }

var completionCommand = command{
	name:      "completion",
	arguments: "SHELL",
	summary:   "Print a script that lets a shell complete fabledc's words",
	help: `SHELL is bash, zsh, fish or powershell. Add its line to the shell's start-up file:

  eval "$(fabledc completion bash)"                                # ~/.bashrc
  eval "$(fabledc completion zsh)"                                 # ~/.zshrc, after compinit
  fabledc completion fish | source                                 # ~/.config/fish/config.fish
  fabledc completion powershell | Out-String | Invoke-Expression   # $PROFILE`,
	run: func(out *console, args []string) error {
		script, err := completionScripts.ReadFile("completion/" + args[0])
		if err != nil {
			return usagef("the shell is one of %s.%s", strings.Join(shells(), ", "), didYouMean(args[0], shells()))
		}
		return out.printf("%s", script)
	},
}

// completeCommand takes the words before the cursor, then the one under it after a colon,
// since not every shell can pass an empty word. Where it prints nothing, a shell offers files.
// It is a function, as it refers to the table that holds it.
func completeCommand() command {
	return command{
		name:      "complete",
		arguments: "WORD...",
		summary:   "List what may come next, with a tab before each description",
		hidden:    true,
		prepare:   func(words []string) []string { return append([]string{"--"}, words...) },
		run: func(out *console, args []string) error {
			typed := strings.TrimPrefix(args[len(args)-1], ":")
			for _, offer := range program().offers(args[:len(args)-1], typed) {
				if strings.HasPrefix(offer, typed) {
					fmt.Fprintln(out.stdout, offer)
				}
			}
			return nil
		},
	}
}

func (c command) offers(before []string, typed string) (offers []string) {
	if c.verbs != nil {
		if len(before) > 0 && before[0] == "help" {
			before = before[1:]
		}
		for _, verb := range c.verbs {
			if len(before) > 0 && before[0] == verb.name {
				return verb.offers(before[1:], typed)
			} else if len(before) == 0 && !verb.hidden {
				offers = append(offers, verb.name+"\t"+verb.summary)
			}
		}
		return offers
	}
	flags, _ := c.flags()
	// Bash makes a word of the = in --format=json.
	before = slices.DeleteFunc(slices.Clone(before), func(word string) bool { return word == "=" })
	if name, _, joined := strings.Cut(typed, "="); joined && strings.HasPrefix(name, "--") {
		return choices(flags.Lookup(name[2:]), name+"=")
	}
	if n := len(before); n > 0 && strings.HasPrefix(before[n-1], "--") {
		if flag := flags.Lookup(before[n-1][2:]); flag != nil && flag.NoOptDefVal == "" {
			return choices(flag, "")
		}
	}
	switch {
	case strings.HasPrefix(typed, "-"):
		flags.VisitAll(func(flag *pflag.Flag) {
			if !flag.Hidden {
				_, usage := pflag.UnquoteUsage(flag)
				offers = append(offers, "--"+flag.Name+"\t"+usage)
			}
		})
	case c.arguments == "SHELL":
		offers = shells()
	case c.arguments == "[CODE]":
		for _, code := range explain.Codes() {
			offers = append(offers, code+"\t"+explain.Lookup(code).Title)
		}
	}
	return offers
}

func choices(flag *pflag.Flag, prefix string) []string {
	if flag != nil {
		if c, ok := flag.Value.(*choice); ok {
			return prefixed(prefix, c.words)
		}
	}
	return nil
}
