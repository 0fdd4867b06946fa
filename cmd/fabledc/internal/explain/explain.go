// Package explain describes each diagnostic code, with a wrong and a right example.
//
// A code's file, codes/CODE.txtar, starts with a title and a few lines of advice. A last line
// "run: ARGUMENTS" names the command that shows the mistake, if that is not check. Files under
// wrong/, right/ and both/ are laid over base.txtar. "example: none" stands for a mistake that
// a short text cannot show.
package explain

import (
	"embed"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

//go:embed base.txtar codes/*.txtar
var files embed.FS

// A Topic is all that is said about one code.
type Topic struct {
	Code, Title, Advice string
	Command             string // fabledc's arguments; empty where there is no example
	Both, Wrong, Right  []txtar.File
}

// Codes lists every code, in alphabetical order.
func Codes() []string {
	entries, _ := files.ReadDir("codes") // embedded
	var codes []string
	for _, entry := range entries {
		codes = append(codes, strings.TrimSuffix(entry.Name(), ".txtar"))
	}
	slices.Sort(codes)
	return codes
}

// Base returns the files of the project that every example changes.
func Base() []txtar.File {
	data, _ := files.ReadFile("base.txtar") // embedded
	return txtar.Parse(data).Files
}

// Lookup returns a code's topic, or nil.
func Lookup(code string) *Topic {
	data, err := files.ReadFile("codes/" + code + ".txtar")
	if err != nil {
		return nil
	}
	archive := txtar.Parse(data)
	t := &Topic{Code: code, Command: "check"}
	t.Title, t.Advice, _ = strings.Cut(string(archive.Comment), "\n")
	if advice, command, ok := strings.Cut(t.Advice, "\nrun: "); ok {
		t.Advice, t.Command = advice, strings.TrimSpace(command)
	} else if advice, _, ok := strings.Cut(t.Advice, "\nexample: none"); ok {
		t.Advice, t.Command = advice, ""
	}
	t.Advice = strings.TrimSpace(t.Advice)
	t.Both, t.Wrong, t.Right = under("both/", archive), under("wrong/", archive), under("right/", archive)
	return t
}

func under(folder string, archive *txtar.Archive) []txtar.File {
	var found []txtar.File
	for _, file := range archive.Files {
		if name, ok := strings.CutPrefix(file.Name, folder); ok {
			found = append(found, txtar.File{Name: name, Data: file.Data})
		}
	}
	return found
}
