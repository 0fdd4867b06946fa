package names

import (
	"cmp"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/source"
)

// Complete lists the names that are right at the cursor, and gives the stretch that one of them replaces.
// The cursor's file need not parse.
func (w Workspace) Complete(cursor diag.Place) (replaced diag.Place, choices []Choice, err error) {
	project, err := w.Open()
	if err != nil {
		return replaced, nil, err
	}
	typed := read(project, cursor.Path)
	offset := offsetOf(typed, cursor)
	file, inText := withTextClosed(typed, offset)
	if !inText {
		return replaced, nil, nil
	}
	var found []mention
	if isRuleFile(file.Path) {
		found, err = w.mentionsInRule(file, offset)
	} else {
		found, err = w.mentionsInJSON(file)
	}
	found = those(found, func(m mention) bool { return m.holds(offset) && m.choices != nil })
	if len(found) == 0 {
		return replaced, nil, err
	}
	// A template that several actions report has to suit them all.
	choices = found[0].choices()
	for _, other := range those(found[1:], func(m mention) bool { return m.shadows != nil }) {
		also := other.choices()
		choices = those(choices, func(c Choice) bool {
			return slices.ContainsFunc(also, func(a Choice) bool { return a.Name == c.Name })
		})
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return strings.Compare(a.Name, b.Name) })
	choices = slices.CompactFunc(choices, func(a, b Choice) bool { return a.Name == b.Name })
	return found[0].place(), choices, nil
}

// withTextClosed reports whether the cursor is inside quotes, and adds the closing one if the line lacks it.
func withTextClosed(file *source.File, cursor int) (closed *source.File, inText bool) {
	before, after := file.Text[:cursor], file.Text[cursor:]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	rest, _, _ := strings.Cut(after, "\n")
	quotes := `"`
	if isRuleFile(file.Path) {
		quotes = "\"'`"
	}
	quote := openQuote(line, quotes)
	if quote == "" {
		return file, false
	}
	if openQuote(line+rest, quote) != "" && openQuote(rest, quote) == "" {
		file = &source.File{Path: file.Path, Text: before + quote + after}
	}
	return file, true
}

// openQuote gives the quote that is still open at the end of a line, or "".
func openQuote(line, quotes string) (open string) {
	for i := 0; i < len(line); i++ {
		switch c := line[i : i+1]; {
		case c == `\`:
			i++
		case c == open:
			open = ""
		case open == "" && strings.Contains(quotes, c):
			open = c
		}
	}
	return open
}

// mentionsInJSON searches a file with the model that a mended copy of it gives.
func (w Workspace) mentionsInJSON(file *source.File) ([]mention, error) {
	x, err := w.compile(map[string]string{file.Path: parseJSON(file).mended()})
	if err != nil {
		return nil, err
	}
	x.files[file.Path] = file
	return x.in(file.Path), nil
}

// mentionsInRule follows the rules to the text at the cursor, with its line finished in whichever way parses.
func (w Workspace) mentionsInRule(file *source.File, cursor int) ([]mention, error) {
	code := readScript(file)
	text := code.at(cursor - 1)
	if !code.token(text).IsText {
		return nil, nil
	}
	for _, finished := range code.finishings(text) {
		x, err := w.compile(map[string]string{file.Path: finished})
		if err != nil {
			return nil, err
		}
		isSyntax := func(d *diag.Diagnostic) bool { return d.Code == typescript.CodeSyntax && d.At.Path == file.Path }
		if !slices.ContainsFunc(x.Diagnostics, isSyntax) {
			return x.in(file.Path), nil
		}
	}
	// The mistake is elsewhere, and may hide the types of fields, which the saved file is likely to have.
	project, err := w.Open()
	if err != nil {
		return nil, err
	}
	saved := source.ReadFile(project.Abs(file.Path), new(diag.List))
	x, err := w.compile(map[string]string{file.Path: cmp.Or(saved, file).Text})
	if err != nil {
		return nil, err
	}
	s := &search{index: x}
	s.guess(code, text)
	return s.found, nil
}

// finishings gives the file as it is, and then with a token's line cut after it and its brackets closed.
func (s *script) finishings(i int) []string {
	end := s.tokens[i].Offset + len(s.tokens[i].Text)
	before := s.file.Text[:end]
	_, below, _ := strings.Cut(s.file.Text[end:], "\n")
	lineStart := strings.LastIndexByte(before, '\n') + 1
	var onLine, all string
	for open := s.openers[i]; open >= 0; open = s.openers[open] {
		closer := map[byte]string{'(': ")", '[': "]", '{': "}", '`': "}`"}[s.tokens[open].Text[0]]
		if s.is(open-1, "if", "for", "while", "switch") {
			closer += " {}"
		}
		all += closer
		if s.tokens[open].Offset >= lineStart {
			onLine = all
		}
	}
	return slices.Compact([]string{s.file.Text, before + onLine + "\n" + below, before + all})
}
