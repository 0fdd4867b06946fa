// Package starter writes a small working game, or supplement, for an author to change.
package starter

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/tools/txtar"

	"fabled.example/fabledc/cmd/fabledc/internal/editor"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

//go:embed game.txtar
var game []byte

// longestID keeps the bundle's name within what every file system allows, in any script.
const longestID = 48

// Write puts the game in a folder, under a title, and overwrites nothing. Where one of the game's
// own files is there already, it writes none. It returns the dot files that it left as they were.
func Write(folder *os.Root, title string) (kept []string, err error) {
	title = cleanTitle(title)
	names := strings.NewReplacer("$ID", literal(idFor(title, "game")), "$NAME", literal(title))
	return write(folder, txtar.Parse(game).Files, names)
}

func cleanTitle(title string) string {
	return cmp.Or(strings.TrimSpace(diag.Printable(norm.NFC.String(strings.ToValidUTF8(title, "")))), "Game")
}

// literal writes a value that came from JSON, or a clean title, as JSON.
func literal(value any) string {
	text, _ := json.Marshal(value, json.Deterministic(true))
	return string(text)
}

func write(folder *os.Root, files []txtar.File, names *strings.Replacer) (kept []string, err error) {
	for _, file := range files {
		if _, err := folder.Lstat(file.Name); isGameFile(file.Name) && !errors.Is(err, fs.ErrNotExist) {
			return nil, cmp.Or(err, fmt.Errorf("%s is there already", file.Name))
		}
	}
	for _, file := range files {
		err := editor.Create(folder, file.Name, []byte(names.Replace(string(file.Data))))
		if errors.Is(err, fs.ErrExist) {
			kept = append(kept, file.Name)
		} else if err != nil {
			return kept, err
		}
	}
	return kept, nil
}

func isGameFile(name string) bool { return !strings.HasPrefix(name, ".") }

// idFor joins a title's words with dashes.
func idFor(title, fallback string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
	id := strings.TrimSuffix(fmt.Sprintf("%.*s", longestID, strings.Join(words, "-")), "-")
	if !rulebook.IsID(id) {
		return fallback
	}
	return id
}
