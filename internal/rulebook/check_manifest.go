package rulebook

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"fabled.example/fabledc/internal/source"
)

const maxID = 100 // code points

var versionPattern = sync.OnceValue(func() *regexp.Regexp {
	const number, label = `(0|[1-9]\d*)`, `(0|[1-9]\d*|\d*[A-Za-z-][\dA-Za-z-]*)`
	return regexp.MustCompile(`^` + number + `\.` + number + `\.` + number + `(-` + label + `(\.` + label + `)*)?(\+[\dA-Za-z-]+(\.[\dA-Za-z-]+)*)?$`)
})

func (c *checker) manifest() {
	c.identity()
	c.components()
	if c.Kind != "" && c.Kind != "game" && c.Kind != "supplement" {
		c.incomplete("an unknown kind")
		return
	}
	c.entry(Spot{}.in("entry"))
}

func (c *checker) identity() {
	var at Spot
	c.id(c.ID, at.in("id"))
	c.named(c.Name, at.in("name"))
	if !versionPattern().MatchString(c.Version) {
		c.fail(source.CodeWrongValue, at.in("version"), "The version %s is not a semantic version.", Quote(c.Version)).
			advise("Write three numbers with dots between them, such as 1.0.0 or 0.3.0-beta.1.")
	}
	if c.Locale != "" {
		if _, err := language.Parse(c.Locale); err != nil || strings.Contains(c.Locale, "_") {
			c.fail(source.CodeWrongValue, at.in("locale"), "The locale %s is not a language tag.", Quote(c.Locale)).
				advise("Write a tag such as en, fr or pt-BR.")
		}
	}
}

func (c *checker) entry(at Spot) {
	const published = "The entry framework must be a character constructor."
	entry, isGame := c.Framework(c.Entry), c.Kind != "supplement"
	switch {
	case c.Entry == "" && isGame:
		c.fail(codeEntry, at, published).
			advise(`Add "entry" with the id of the Framework that players start from, or "kind": "supplement".`)
	case c.Entry == "":
	case entry == nil:
		c.fail(CodeUnknownFramework, at, "There is no Framework %s to be the entry.", Quote(c.Entry)).
			advise("Write the id that one of the files in schemas/ declares.").suggest(c.Entry, c.FrameworkIDs())
	case isGame && isWord(entry.ElementType) && entry.ElementType != "character":
		c.fail(codeEntry, at, published).
			also(Spot{Framework: entry}.in("elementType"), "The elementType of "+entry.ID+" is "+entry.ElementType+".").
			advise(`Name a Framework whose elementType is "character", or add "kind": "supplement".`)
	}
}

// IsID reports whether a name is safe in a path, a URL and a dotted key.
func IsID(name string) bool {
	unsafe := func(r rune) bool { return !InID(r) }
	return name != "" && name[0] != '-' && utf8.RuneCountInString(name) <= maxID && !strings.ContainsFunc(name, unsafe)
}

// InID reports whether an id may hold a character.
func InID(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || r == '-' || r == '_'
}

func isWord(text string) bool { return IsID(text) && text == strings.ToLower(text) }

func (c *checker) id(id string, at Spot) bool {
	ok := IsID(id)
	if !ok {
		c.fail(CodeBadID, at, "%s cannot be an id.", Quote(id)).
			advise("Use up to %d letters, digits, - and _, with no spaces or dots, as in mira-scout.", maxID)
	}
	return ok
}

// unique checks an id, and that it is new among those seen. The hint takes the id.
func (c *checker) unique(seen map[string]Spot, id string, at Spot, hint string) {
	if c.id(id, at) {
		c.claim(seen, id, at, hint)
	}
}

func (c *checker) claim(seen map[string]Spot, id string, at Spot, hint string) {
	if first, taken := seen[id]; taken {
		c.fail(CodeDuplicate, at, "Duplicate semantic identity or source path.").
			also(first, "It is first used here.").advise(hint, id)
		return
	}
	seen[id] = at
}

// named wants the words that players see for something.
func (c *checker) named(name string, at Spot) {
	if strings.TrimSpace(name) == "" {
		c.fail(source.CodeWrongValue, at, "The %s is empty.", at.Path[len(at.Path)-1]).
			advise("Write the words that players will see.")
	}
}
