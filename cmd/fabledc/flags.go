package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// A choice is a flag's value that must be one of a few words.
type choice struct {
	value string
	words []string
}

// choiceFlag declares a flag whose default is its first word.
func choiceFlag(flags *pflag.FlagSet, name, usage string, words ...string) *string {
	c := &choice{words[0], words}
	flags.Var(c, name, usage)
	return &c.value
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.words, "|") }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("it is one of %s", strings.Join(c.words, ", "))
	}
	c.value = word
	return nil
}
