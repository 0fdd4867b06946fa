package scenario

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// Save writes an encoded scenario to a new file of the project in dir, named after the title,
// and returns its path. It never overwrites a file or writes through a link. If a file of that
// title has this very text, that is the one.
func Save(dir, title string, text []byte) (string, error) {
	folder, err := openFolder(dir, Folder)
	if err != nil {
		return "", fmt.Errorf("%s/ cannot be written: %w", Folder, err)
	}
	defer folder.Close()
	for n := 1; ; n++ {
		name := fileName(title, n)
		file, err := folder.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			_, err = file.Write(text)
			if err = errors.Join(err, file.Close()); err != nil {
				return "", errors.Join(err, folder.Remove(name))
			}
			return Folder + "/" + name, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		if old, _ := folder.ReadFile(name); bytes.Equal(old, text) {
			return Folder + "/" + name, nil
		}
	}
}

// fileName joins a title's words with dashes. From the second try on, it adds the try's number.
func fileName(title string, try int) string {
	const longest = 60 // characters
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit) })
	stem := cmp.Or(strings.TrimSuffix(fmt.Sprintf("%.*s", longest, strings.Join(words, "-")), "-"), "scenario")
	if try > 1 {
		stem += fmt.Sprint("-", try)
	}
	return stem + ".json"
}

// openFolder makes one of a project's top folders if need be, and opens it so that every write stays inside.
func openFolder(dir, name string) (*os.Root, error) {
	dir = filepath.Join(dir, name)
	info, err := os.Lstat(dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.Mkdir(dir, 0o777)
	} else if err == nil && !info.IsDir() {
		err = errors.New("it is a link or a file, and not a folder")
	}
	if err != nil {
		return nil, err
	}
	return os.OpenRoot(dir)
}
