package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// firstRelease is the commit of 0.1.0, whose Delver keeps the figures comparable between releases.
const firstRelease = "9d14084"

// releasedDelver unpacks Delver as it was first released, and returns its folder.
func (b *bench) releasedDelver() (string, error) {
	archive, err := output(inDir("..", "git", "archive", firstRelease, "examples/delver"))
	if err != nil {
		return "", err
	}
	unpack := inDir(b.scratch, "tar", "-x")
	unpack.Stdin = bytes.NewReader(archive)
	_, err = output(unpack)
	return filepath.Join(b.scratch, "examples", "delver"), err
}

// copies makes one rulebook of n copies of a game, and returns its folder. Each copy has its own folders,
// and a number and a letter after every word that is the id of a Framework, trait or table.
func (b *bench) copies(name, game string, n int) (string, error) {
	book, err := load(game)
	if err != nil {
		return "", err
	}
	model := book.Model()
	ids := append(model.FrameworkIDs(), model.TableIDs()...)
	traits, _ := filepath.Glob(filepath.Join(game, "traits", "*.json"))
	for _, trait := range traits {
		ids = append(ids, strings.TrimSuffix(filepath.Base(trait), ".json"))
	}
	word := regexp.MustCompile(strings.Join(ids, "|") + `|\pL+`)
	word.Longest()
	folder := regexp.MustCompile(`(^|")(schemas|traits|rules|layouts|tables|scenarios)/`)
	unnamedCast := regexp.MustCompile(`(": \{) ("preset"|"parameters")`) // a sheet of the entry, which only one copy has
	files := map[string]string{}
	err = fs.WalkDir(os.DirFS(game), ".", func(path string, entry fs.DirEntry, err error) error {
		top, _, _ := strings.Cut(path, "/")
		if err != nil || entry.IsDir() || !folder.MatchString(path) && top != "manifest" && top != "skins" {
			return err
		}
		saved, err := os.ReadFile(filepath.Join(game, path))
		text := string(saved)
		if top == "scenarios" && !regexp.MustCompile(`(?m)^  "framework"`).MatchString(text) {
			text = strings.Replace(text, "{", fmt.Sprintf("{\n  \"framework\": %q,", model.Entry), 1)
		}
		if top == "scenarios" {
			text = unnamedCast.ReplaceAllString(text, fmt.Sprintf(`$1 "framework": %q, $2`, model.Entry))
		}
		for i := range n {
			rename := func(text string) string {
				text = word.ReplaceAllStringFunc(text, func(found string) string {
					if slices.Contains(ids, found) {
						return fmt.Sprint(found, i, "x")
					}
					return found
				})
				return folder.ReplaceAllString(text, fmt.Sprintf("$1$2/%d/", i))
			}
			files[rename(path)] = rename(text)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	dir, err := b.writeFiles(name, files)
	if err == nil {
		_, err = output(exec.Command(b.fabledc, "test", "--update", dir))
	}
	return dir, err
}
