package typescript

import (
	"sync"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

// A File is a rule file whose top level has been read.
type File struct {
	Source  *source.File
	Imports []*Import

	// Refused says that a reported mistake keeps the file from being compiled.
	Refused bool
	// Costly says that esbuild may not even read it, as it might never finish.
	Costly bool

	// Syntax is the first syntax error that the reader met, if any. Load leaves
	// it to the transpiler, which prefers esbuild's account of the same mistake.
	Syntax *diag.Diagnostic

	// HelperUses are the uses of require and of a whole imported file. Each is a mistake if
	// esbuild adds helper code for it, which it does not where a local name hides it.
	HelperUses diag.List

	read        bool // every declaration is known
	symbols     map[string]*symbol
	exported    map[string]export
	exportNames []string
	stars       []*link
	diags       diag.List
}

// lexers lend their memory to one file after another.
var lexers = sync.Pool{New: func() any { return new(lexer) }}

// readFile guards and parses a file.
func readFile(src *source.File) *File {
	l := lexers.Get().(*lexer)
	defer lexers.Put(l)
	f := &File{Source: src, symbols: map[string]*symbol{}, exported: map[string]export{}}
	l.lex(src.Text)
	costly := guard(l.tokens)
	switch {
	case costly != nil && l.flaw != nil:
		f.Refused, f.Costly = true, true
		f.diags.Errorf(CodeSyntax, f.place(l.flaw.span), "%s", l.flaw.message)
	case costly != nil:
		f.refuseComplex(costly)
	case l.flaw != nil:
		f.syntaxError(l.flaw)
	default:
		f.parse(l.tokens)
	}
	return f
}

func (f *File) parse(tokens []token) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case *flaw:
			f.syntaxError(problem)
		case tooDeep:
			f.refuseComplex(problem.flaw)
		default:
			panic(problem)
		}
	}()
	f.refuseFeatures(tokens)
	(&parser{file: f, tokens: tokens}).statements()
	f.findUses(tokens)
	f.read = true
}

func (f *File) syntaxError(problem *flaw) {
	f.Syntax = new(diag.List).Errorf(CodeSyntax, f.place(problem.span), "%s", problem.message)
}

func (f *File) refuseComplex(problem *flaw) {
	f.Refused, f.Costly = true, true
	f.diags.Errorf(CodeTooComplex, f.place(problem.span), "%s", problem.message).
		Advise("Split it into smaller parts, each with a name.")
}

func (f *File) refuse(at span, message, hint string) {
	f.Refused = true
	f.diags.Errorf(CodeFeature, f.place(at), "%s", message).Advise("%s", hint)
}

func (f *File) place(at span) diag.Place { return f.Source.Place(int(at.offset), int(at.length)) }

func (f *File) text(at span) string { return f.Source.Text[at.offset : at.offset+at.length] }

func (f *File) symbol(name string) *symbol {
	s := f.symbols[name]
	if s == nil {
		s = &symbol{file: f}
		f.symbols[name] = s
	}
	return s
}
