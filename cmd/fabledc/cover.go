package main

import (
	"bytes"
	"errors"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/pass"
)

// defineCover declares the flags of test that measure coverage.
func defineCover(flags *pflag.FlagSet, c *pass.Cover) {
	c.Root = repositoryPath
	flags.BoolVar(&c.On, "cover", false, "list the actions, derived fields, presets and lines that no scenario reaches")
	flags.Func("cover-min", "as --cover, and fail below `PERCENT` of the lines", func(text string) (err error) {
		c.On = true
		c.Least, err = strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
		if err != nil || !(c.Least >= 0 && c.Least <= 100) {
			return errors.New("it is a number from 0 to 100")
		}
		return nil
	})
	flags.Func("lcov", "as --cover, and write the lines' counts to `FILE` as LCOV", func(name string) error {
		c.On, c.LCOV = true, name
		return replaceableByLCOV(name)
	})
}

func replaceableByLCOV(name string) error {
	info, err := os.Stat(name)
	if name == "" || err == nil && !info.Mode().IsRegular() {
		return errors.New("give a file's name, such as lcov.info")
	}
	old, _ := os.ReadFile(name)
	if len(old) > 0 && !bytes.HasPrefix(old, []byte("TN:")) && !bytes.HasPrefix(old, []byte("SF:")) {
		return errors.New("that would replace a file which is not LCOV")
	}
	return nil
}
