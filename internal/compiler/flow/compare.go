package flow

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/dop251/goja/ast"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

// A comparison is all that one written text is compared with, by any rule.
type comparison struct {
	domains  []*domain
	open     bool // it is compared with something else too
	function ast.Node
	keyOf    *atom // the object that it is a key of, if it is one
}

// compare notes each text that the rule has written as one side of a comparison.
func (w *walk) compare(subject, other value) {
	if subject.domain.unnarrowed() == w.ids {
		w.mentionTexts(OfFramework, "", other, anything, 0)
	}
	for _, a := range other.atoms {
		text, ok := a.writtenText()
		if !ok || text == "" {
			continue
		}
		d := subject.domain
		if given := subject.only(); d == nil && given != nil && given.at != 0 && given.types() == textType {
			d = &domain{of: "The other side", literals: []any{given.literal}}
		}
		w.noteComparison(finding{at: a.at, subject: text}, d)
		if subject.domain != nil && !slices.Contains(w.compared, d.of) {
			w.compared = append(w.compared, d.of)
		}
	}
}

func (w *walk) noteComparison(key finding, d *domain) *comparison {
	c := w.comparisons[key]
	if c == nil {
		c = &comparison{function: w.frame.function}
		w.comparisons[key] = c
	}
	if d == nil || len(c.domains) == maxDomains {
		c.open = true
	} else if !slices.ContainsFunc(c.domains, d.same) {
		c.domains = append(c.domains, d)
	}
	return c
}

// search notes the comparisons of includes and its kin.
func (w *walk) search(list *atom, wanted value) {
	var spelt []any
	_, isLiteral := wanted.literal()
	for _, item := range list.items {
		if isLiteral && wanted.domain == nil {
			w.compare(anything, item) // the wanted text is the likelier slip
		} else {
			w.compare(wanted, item)
		}
		if literal, known := item.literal(); known {
			spelt = append(spelt, literal)
		} else {
			w.compare(item, wanted)
		}
	}
	if isLiteral && spelt != nil {
		w.compare(value{domain: &domain{of: "An item of this list", literals: spelt}}, wanted)
	}
}

// lookUp notes the comparisons of object[key], "key in object" and their kin.
func (w *walk) lookUp(object *atom, key value) {
	if object == nil || object.kind != objectAtom || object.inexact && object.table == nil || len(object.keys) > maxAtoms {
		return
	}
	if _, isLiteral := key.literal(); isLiteral && key.domain == nil {
		keys := make([]any, len(object.keys))
		for i, name := range object.keys {
			keys[i] = name
		}
		w.compare(value{domain: &domain{of: "A key of this object", literals: keys}}, key)
	} else if key.domain != nil && object.at != 0 && object.table == nil {
		for _, name := range object.keys {
			w.noteComparison(finding{at: object.at, subject: name}, key.domain).keyOf = object
		}
	}
}

// reportComparisons warns of each text that nothing which it is compared with can be.
func (c *checker) reportComparisons() {
	known, room := map[*domain][]string{}, maxListing
	blamed := map[string]bool{} // of two written texts that meet, only one
	inOrder := func(a, b finding) int { return cmp.Or(a.at-b.at, cmp.Compare(a.subject, b.subject)) }
	for _, key := range slices.SortedFunc(maps.Keys(c.comparisons), inOrder) {
		with, text := c.comparisons[key], key.subject
		if with.open || room <= 0 {
			continue
		}
		var lists [][]string
		closed := with.keyOf == nil
		for _, d := range with.domains {
			whole := d.unnarrowed()
			if known[whole] == nil {
				known[whole] = c.known(d)
			}
			lists = append(lists, known[whole])
			room -= len(known[whole])
			closed = closed && d.closed
		}
		if slices.ContainsFunc(lists, func(texts []string) bool { return slices.Contains(texts, text) }) {
			continue
		}
		texts := slices.Concat(lists...)
		near := diag.Nearest(text, texts)
		if !closed && (blamed[near] || !c.isTypo(text, near, with)) {
			continue
		}
		blamed[text] = true
		message := "%s is never %s, so this comparison always has the same result."
		length := quotedLength(text)
		if with.keyOf != nil {
			message, length = "%s is never %s, so that key of this object is never found.", 0
		}
		d := c.warn(key.at, length, codeNeverEqual, message, with.domains[0].of, rulebook.Quote(text))
		d.Near = near
		if near == "" {
			d.Advise("Choose among %s.", list(texts))
		}
	}
}

// maxListing bounds the texts that all comparisons together are looked for among.
const maxListing = 20_000_000

// isTypo tells a misspelling from a text that the rulebook does not use yet, or that only a player types.
func (c *checker) isTypo(text, near string, with *comparison) bool {
	withoutDigits := func(s string) string { return strings.TrimFunc(s, unicode.IsDigit) }
	if near == "" || withoutDigits(text) == withoutDigits(near) {
		return false
	}
	if with.keyOf != nil {
		return with.keyOf.position(near) < 0
	}
	for key, other := range c.comparisons {
		if key.subject == near && other.keyOf == nil && other.function == with.function &&
			slices.ContainsFunc(other.domains, with.domains[0].same) {
			return false
		}
	}
	return strings.Count(c.book.Code.Script, `"`+text+`"`) <= 1
}
