package lsp

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"fabled.example/fabledc/cmd/fabledc/internal/chart"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
)

// codeBlock keeps an author's words from being read as Markdown, and a histogram's columns in line.
func codeBlock(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "text\n" + strings.TrimRight(text, "\n") + "\n" + fence
}

// describeDice gives the odds of the text or the cell at the cursor, or "" if that holds no dice.
func describeDice(cursor diag.Place) (diag.Place, string) {
	line := []rune(cursor.Text)
	before, after := string(line[:cursor.Column-1]), string(line[cursor.Column-1:])
	for _, borders := range []string{"\"'`", ",;\t"} {
		start := strings.LastIndexAny(before, borders) + 1
		end := strings.IndexAny(after+borders, borders)
		text := before[start:] + after[:end]
		expr, err := dice.Parse(text)
		if err != nil || expr.Draws() == 0 {
			continue
		}
		cursor.Column, cursor.Length = utf8.RuneCountInString(before[:start])+1, utf8.RuneCountInString(text)
		odds, err := expr.Odds()
		if err != nil {
			return cursor, fmt.Sprintf("%s: from %d to %d. There is no histogram: %v.", expr, expr.Min(), expr.Max(), err)
		}
		return cursor, chart.Sketch(chart.OfOdds(odds)...)
	}
	return cursor, ""
}
