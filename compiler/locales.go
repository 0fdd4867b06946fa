package compiler

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/flow"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

const (
	codeBadLocale        diag.Code = "bad-locale"
	codeUnknownLocaleKey diag.Code = "unknown-locale-key"
	// CodeMissingTranslation warns of a locale that lacks some texts.
	CodeMissingTranslation diag.Code = "missing-translation"
)

// maxUnknownKeys is how many of one file's unknown keys are reported, as each costs a search of all the known ones.
const maxUnknownKeys = 100

// A catalogue is all that a rulebook's locales may translate.
type catalogue struct {
	keys    []string // in order, each once
	wanted  []string // those that a complete locale has
	phrases map[string][]rulebook.Phrase
	reports map[string][]flow.Report
}

func newCatalogue(model *rulebook.Rulebook, texts flow.Texts) *catalogue {
	k := &catalogue{phrases: map[string][]rulebook.Phrase{}, reports: map[string][]flow.Report{}}
	all := model.Phrases()
	for _, report := range texts.Reports {
		k.reports[report.Template] = append(k.reports[report.Template], report)
		all = append(all, rulebook.Phrase{Key: report.Template, Source: report.Template})
	}
	for _, message := range texts.Refusals {
		all = append(all, rulebook.Phrase{Key: message, Source: message, Closed: strings.Contains(message, "{")})
	}
	for _, phrase := range all {
		if k.phrases[phrase.Key] == nil {
			k.keys = append(k.keys, phrase.Key)
		}
		k.phrases[phrase.Key] = append(k.phrases[phrase.Key], phrase)
	}
	for _, key := range k.keys {
		if key != "" && slices.ContainsFunc(k.phrases[key], func(p rulebook.Phrase) bool { return !p.Unseen }) {
			k.wanted = append(k.wanted, key)
		}
	}
	return k
}

// A localeFile is one part's file for a language.
type localeFile struct {
	part      *part
	tag, name string
	doc       *source.Document // nil if it could not be parsed
	entries   ordered.Map[string]
}

// readLocales reads locales/ into the model. Of two parts that translate one text, the later has its way.
// Its diagnostics wait for checkLocales, so that they hold back no check of the rules.
func (c *build) readLocales(*diag.List) {
	for _, p := range c.parts {
		names := localeFiles(p.project, &c.ofLocales)
		for _, tag := range slices.Sorted(maps.Keys(names)) {
			c.locales = append(c.locales, &localeFile{part: p, tag: tag, name: names[tag]})
		}
	}
	each(c.locales, &c.ofLocales, func(_ int, f *localeFile, diags *diag.List) {
		if f.doc = c.document(f.name, diags); f.doc != nil {
			f.doc.Decode(&f.entries, diags)
		}
	})
	c.model.Locales = map[string]map[string]string{}
	for _, f := range c.locales {
		if c.model.Locales[f.tag] == nil {
			c.model.Locales[f.tag] = map[string]string{}
		}
		namesGame := f.part == c.game || f.part.needs()[c.game] // or else the supplement, where that is built alone
		for key, text := range f.entries.All() {
			isName := key == "rulebook.name" || key == "rulebook.description"
			if strings.TrimSpace(text) != "" && (namesGame || !isName) {
				c.model.Locales[f.tag][key] = text
			}
		}
	}
}

// checkLocales holds the locales to the texts of the model and of the rules.
func (c *build) checkLocales() diag.List {
	diags := c.ofLocales
	if len(c.locales) == 0 {
		return diags
	}
	known := newCatalogue(c.model, c.texts)
	each(c.locales, &diags, func(_ int, f *localeFile, diags *diag.List) { c.checkLocale(f, known, diags) })
	if diags.HasErrors() {
		return diags // a refused entry is not worth a second diagnostic as a missing one
	}
	nearest := map[string]string{} // each language's file in the project that is built, or else its first
	for _, f := range c.locales {
		if nearest[f.tag] == "" || f.part == c.built {
			nearest[f.tag] = f.name
		}
	}
	for tag, name := range nearest {
		c.warnUntranslated(tag, name, known, &diags)
	}
	return diags
}

// localeFiles gives the file for each language.
func localeFiles(project *source.Project, diags *diag.List) map[string]string {
	names, _ := project.List("locales", ".json", diags)
	files := map[string]string{}
	for _, name := range names {
		_, local := project.Owner(name)
		tag, ok := LanguageTag(strings.TrimSuffix(strings.TrimPrefix(local, "locales/"), path.Ext(name)))
		switch at := (diag.Place{Path: name}); {
		case !ok:
			diags.Errorf(codeBadLocale, at, "This file is not named after a language.").
				Advise("Keep one file for each language directly in locales/, such as fr.json or pt-BR.json.")
		case files[tag] != "":
			diags.Errorf(codeBadLocale, at, "This is a second file for the language %s.", tag).
				Also(diag.Place{Path: files[tag]}, "This is the first.").Advise("Merge the two.")
		default:
			files[tag] = name
		}
	}
	return files
}

// LanguageTag gives the standard spelling of a language's tag: pt-BR for pt_br.
func LanguageTag(written string) (tag string, ok bool) {
	parsed, err := language.Parse(written)
	return parsed.String(), err == nil && !parsed.IsRoot()
}

func (c *build) checkLocale(f *localeFile, known *catalogue, diags *diag.List) {
	unknown := 0
	for key, text := range f.entries.All() {
		switch {
		case known.phrases[key] == nil:
			if f.doc.Faulty(key) || !c.surelyUnknown(key) {
				continue
			}
			unknown++
			if unknown <= maxUnknownKeys {
				diags.Errorf(codeUnknownLocaleKey, f.doc.KeyAt(key), "The rulebook has no text with the key %s.", rulebook.Quote(key)).
					Suggest(key, known.keys).
					Advise("Correct the key, or delete the entry. fabledc locale adds the keys that this file lacks.")
			}
		case strings.TrimSpace(text) != "":
			c.checkTranslation(known, key, text, func() diag.Place { return f.doc.At(key) }, diags)
		}
	}
}

// surelyUnknown is false where a key may belong to something that could not be read.
func (c *build) surelyUnknown(key string) bool {
	owner, rest, _ := strings.Cut(key, ".")
	if f := c.model.Framework(owner); f != nil && rest != "" && rest[0] != ' ' {
		return !f.Partial && f.Fields != nil && rulebook.Known(f.Inputs) &&
			!slices.ContainsFunc(f.Actions, func(a *rulebook.Action) bool { return !rulebook.Known(a.Inputs) })
	}
	id, _, _ := strings.Cut(rest, ".")
	if t := c.model.Table(id); owner == "tables" && t != nil {
		return t.Columns != nil
	}
	return !hidesTexts(c.project, c.diags)
}

// hidesTexts reports whether an error lies in a file that the catalogue is made from.
func hidesTexts(project *source.Project, diags diag.List) bool {
	return slices.ContainsFunc(diags, func(d *diag.Diagnostic) bool {
		_, local := project.Owner(d.At.Path)
		folder, _, _ := strings.Cut(local, "/")
		return d.Severity == diag.Error && !slices.Contains([]string{"locales", "skins", "scenarios", "scores"}, folder)
	})
}

// checkTranslation holds a text to the rules of every template that its key stands for.
func (c *build) checkTranslation(known *catalogue, key, text string, at func() diag.Place, diags *diag.List) {
	for _, phrase := range known.phrases[key] {
		switch f, a := phrase.Framework, phrase.Action; {
		case phrase.Table != nil:
			reportMistakes(c.model.CheckNote(phrase.Table, text), at, diags)
		case phrase.Closed:
			reportMistakes(strayPlaceholders(phrase.Source, text), at, diags)
		case f == nil || f.Fields == nil:
		case a == nil:
			reportMistakes(c.model.CheckText(f, text), at, diags)
		case rulebook.Known(a.Inputs):
			reportMistakes(f.CheckLog(a, text, nil), at, diags)
		}
	}
	if reports := known.reports[key]; reports != nil {
		reportMistakes(checkReportTranslation(reports[0], text), at, diags)
	}
}

// checkReportTranslation allows only the source's placeholders, which are all that a line stores.
// The source has been checked for each action, so any one of them will do here.
func checkReportTranslation(report flow.Report, text string) []rulebook.Mistake {
	named, _ := rulebook.Placeholders(text)
	if faults := report.Framework.CheckLog(report.Action, text, named); len(faults) > 0 {
		return faults
	}
	return strayPlaceholders(report.Template, text)
}

// strayPlaceholders finds those of a translation that its source text lacks.
func strayPlaceholders(source, text string) (faults []rulebook.Mistake) {
	stored, _ := rulebook.Placeholders(source)
	named, _ := rulebook.Placeholders(text)
	for _, name := range named {
		if !slices.Contains(stored, name) {
			faults = append(faults, rulebook.Mistake{
				Code:    rulebook.CodeBadLog,
				Message: "This translation may not show {" + name + "}: its source text does not name it.",
				Hint:    "Use only the placeholders of the source text, and do not translate them.",
				Near:    diag.Nearest(name, stored),
			})
		}
	}
	return faults
}

func reportMistakes(mistakes []rulebook.Mistake, at func() diag.Place, diags *diag.List) {
	for _, m := range mistakes {
		d := diags.Errorf(m.Code, at(), "%s", m.Message)
		d.Hint, d.Near = m.Hint, m.Near
	}
}

// warnUntranslated passes over a variety of the rulebook's own language, which needs only what differs.
func (c *build) warnUntranslated(tag, name string, known *catalogue, diags *diag.List) {
	own, _ := language.Make(cmp.Or(c.model.Locale, "en")).Base()
	if base, _ := language.Make(tag).Base(); base == own {
		return
	}
	texts := c.model.Translations(tag)
	missing := slices.DeleteFunc(slices.Clone(known.wanted), func(key string) bool { return texts[key] != "" })
	if len(missing) > 0 {
		where := ""
		if len(c.parts) > 1 {
			where = " in the project that has those texts"
		}
		diags.Warnf(CodeMissingTranslation, diag.Place{Path: name},
			"This locale lacks %d of %d texts, starting with %s. Readers see the source text there.",
			len(missing), len(known.wanted), rulebook.Quote(missing[0])).
			Advise("Run fabledc locale %s%s, and fill in the empty entries.", tag, where)
	}
}
