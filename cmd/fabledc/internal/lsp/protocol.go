package lsp

import (
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"fabled.example/fabledc/diag"
)

// A position counts from 0, and its Character in UTF-16 units.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

func (p position) before(other position) bool {
	return p.Line < other.Line || p.Line == other.Line && p.Character < other.Character
}

type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

func (r textRange) touches(other textRange) bool {
	return !r.End.before(other.Start) && !other.End.before(r.Start)
}

func rangeOf(at diag.Place) textRange {
	line, start := max(at.Line-1, 0), max(at.Column-1, 0)
	return textRange{position{line, unitsIn(at.Text, start)}, position{line, unitsIn(at.Text, start+at.Length)}}
}

// unitsIn counts the UTF-16 units in the first code points of a line.
func unitsIn(line string, codePoints int) (units int) {
	for _, r := range line {
		if codePoints == 0 {
			break
		}
		units += utf16.RuneLen(r)
		codePoints--
	}
	return units + codePoints
}

type location struct {
	URI   string    `json:"uri"`
	Range textRange `json:"range"`
}

type textEdit struct {
	Range   textRange `json:"range"`
	NewText string    `json:"newText"`
}

type workspaceEdit struct {
	Changes map[string][]textEdit `json:"changes"`
}

// params has the parameters of every method that the server knows.
type params struct {
	TextDocument struct {
		URI  string `json:"uri"`
		Text string `json:"text"`
	} `json:"textDocument"`
	ContentChanges []struct {
		Text string `json:"text"`
	} `json:"contentChanges"`
	Position position  `json:"position"`
	Range    textRange `json:"range"`
	NewName  string    `json:"newName"`
	Context  struct {
		IncludeDeclaration bool `json:"includeDeclaration"`
	} `json:"context"`
}

// object is a part of an answer that the server never reads again.
type object = map[string]any

// Numbers that the protocol gives.
const (
	severityError   = 1
	severityWarning = 2
	messageInfo     = 3
	syncWholeText   = 1

	itemFunction = 3
	itemField    = 5
	itemClass    = 7
	itemValue    = 12
	itemStruct   = 22
)

// pathOf gives the system's name for a file's URI, or "" for any other.
func pathOf(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || parsed.Path == "" {
		return ""
	}
	name := parsed.Path
	if share := "//" + parsed.Host + name; parsed.Host != "" && filepath.VolumeName(share) != "" {
		name = share
	} else if filepath.VolumeName(name[1:]) != "" {
		name = name[1:]
	}
	return filepath.Clean(name)
}

func uriOf(name string) string {
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(name), "/")}
	if share, ok := strings.CutPrefix(uri.Path, "//"); ok {
		host, rest, _ := strings.Cut(share, "/")
		uri.Host, uri.Path = host, "/"+rest
	}
	return uri.String()
}
