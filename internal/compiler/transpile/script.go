package transpile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/rulebook"
)

const (
	opening = `(function(){"use strict";`
	closing = "})()\n"
)

// code finishes esbuild's output. It also returns what esbuild put before the first file: its own helpers.
func (r *run) code(outputs []api.OutputFile) (code *rulebook.Code, helpers string) {
	places, script := outputs[0].Contents, outputs[1].Contents
	const thrown = "\nthrow {"
	at := bytes.LastIndex(script, []byte(thrown))
	before, after := script[:at], script[at+len(thrown):]
	first := bytes.Index(before, []byte("\n// "))
	return &rulebook.Code{
		Script: ascii(string(before) + "\nreturn {" + string(after) + closing),
		Map:    r.sourceMap(places),
	}, strings.TrimSpace(string(before[len(opening):first]))
}

func quote(text string) []byte {
	quoted, _ := jsontext.AppendQuote(nil, text) // it replaces what is not UTF-8
	return quoted
}

// ascii escapes what esbuild leaves as it was written: comments, regular expressions and tagged templates.
func ascii(script string) string {
	if utf8.ValidString(script) && utf8.RuneCountInString(script) == len(script) {
		return script
	}
	var b strings.Builder
	for _, r := range script {
		switch {
		case r < utf8.RuneSelf:
			b.WriteRune(r)
		case r == '\u2028' || r == '\u2029': // the source map counts it as the end of a line
			b.WriteByte('\n')
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&b, `\u%04X`, unit)
			}
		}
	}
	return b.String()
}
