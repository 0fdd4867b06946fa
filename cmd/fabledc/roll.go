package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/rivo/uniseg"
	"github.com/spf13/pflag"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
)

var rollCommand = command{
	name:      "roll",
	arguments: "EXPRESSION...",
	summary:   "Roll dice, and show each die and the total",
	help: `The words are read as one expression. Quote it if it holds any of ! < > * ( { [.

  fabledc roll 4d6kh3
  fabledc roll 2d20kh1 + 5 --seed 7
  fabledc roll '8d10!>=9cs>=7'`,
	prepare: shieldNegatives,
	define: func(flags *pflag.FlagSet) runner {
		seed := flags.Uint64("seed", 0, "roll the same dice every time, from the seed `N`")
		format := choiceFlag(flags, "format", "how to print the roll", "text", "json")
		return func(out *console, args []string) error {
			expr, err := out.parseDice(strings.Join(args, " "))
			if err != nil {
				return err
			}
			source := dice.Crypto()
			if flags.Changed("seed") {
				source = dice.Seeded(*seed)
			}
			roll, err := expr.Roll(source)
			if err != nil {
				return err
			}
			line := []byte(roll.String())
			if *format == "json" {
				if line, err = json.Marshal(roll); err != nil {
					return err
				}
			}
			return out.printf("%s\n", line)
		}
	},
}

// shield marks a word as no flag. No argument can hold this character.
const shield = "\x00"

// shieldNegatives keeps an expression such as -1+d6 from being read as flags.
func shieldNegatives(words []string) []string {
	words = slices.Clone(words)
	for i, word := range words {
		isValue := i > 0 && words[i-1] != "--" && strings.HasPrefix(words[i-1], "--") && !strings.Contains(words[i-1], "=")
		if isValue || !strings.HasPrefix(word, "-") || strings.HasPrefix(word, "--") {
			continue
		}
		if _, err := dice.Parse(word); err == nil || strings.ContainsAny(word, "0123456789") {
			words[i] = shield + word
		}
	}
	return words
}

// parseDice reads an argument, and notes what is doubtful in it.
// Its error shows the expression, with a caret under the mistake.
func (c *console) parseDice(text string) (*dice.Expr, error) {
	text = strings.ReplaceAll(text, shield, "")
	expr, err := dice.ParseTyped(text)
	if err == nil {
		if note := cmp.Or(expr.Doubt(), expr.Caution()); note != "" {
			fmt.Fprintln(c.stderr, "note:", diag.Printable(note))
		}
	}
	mistake, ok := errors.AsType[*dice.Error](err)
	if !ok || mistake.Column > dice.MaxLength || strings.TrimSpace(text) == "" {
		return expr, err
	}
	letters := []rune(strings.NewReplacer("\n", " ", "\r", " ", "\t", " ").Replace(text))
	indent := uniseg.StringWidth(diag.Printable(string(letters[:mistake.Column-1])))
	return nil, fmt.Errorf("%w\n  %s\n  %s^", err, string(letters), strings.Repeat(" ", indent))
}
