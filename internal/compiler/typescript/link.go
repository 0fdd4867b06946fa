package typescript

import (
	"cmp"

	"fabled.example/fabledc/diag"
)

// eachExporter visits f and then the files that it exports everything from,
// until visit says to stop. It is false if one of them could not be read.
func (f *File) eachExporter(visit func(owner *File, typeOnly bool) (stop bool)) (known bool) {
	if len(f.stars) == 0 {
		visit(f, false)
		return f.read
	}
	type step struct {
		file     *File
		typeOnly bool
	}
	known = true
	seen := map[*File]bool{f: true}
	for queue := []step{{f, false}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		known = known && at.file.read
		if visit(at.file, at.typeOnly) {
			break
		}
		for _, star := range at.file.stars {
			if next := star.from.Target; next == nil {
				known = false
			} else if !seen[next] {
				seen[next] = true
				queue = append(queue, step{next, at.typeOnly || star.typeOnly})
			}
		}
	}
	return known
}

// find returns an export, with no symbol if there is none. known is false
// if a file that might export it could not be read.
func (f *File) find(name string) (found export, known bool) {
	known = f.eachExporter(func(owner *File, typeOnly bool) bool {
		if owner == f || name != "default" {
			found = owner.exported[name]
			found.typeOnly = found.typeOnly || typeOnly
		}
		return found.symbol != nil
	})
	return found, known
}

// origin follows imports to the declaration, or to the import of a whole
// file. It is nil where they lead nowhere, which has its own report.
func (s *symbol) origin() (origin *symbol, typeOnly bool) {
	for range maxNesting {
		if s == nil || !s.file.read {
			break
		}
		if s.link == nil || s.link.name == "*" {
			return s, typeOnly
		}
		if s.link.from.Target == nil {
			break
		}
		found, _ := s.link.from.Target.find(s.link.name)
		s, typeOnly = found.symbol, typeOnly || found.typeOnly || s.link.typeOnly
	}
	return nil, false
}

// checkLinks reports imported names that their file does not export.
func (f *File) checkLinks() {
	for _, from := range f.Imports {
		for _, l := range from.links {
			if from.Target == nil || l.name == "*" {
				continue
			}
			found, known := from.Target.find(l.name)
			if found.symbol == nil && known {
				f.Refused = true
				from.Target.missingExport(&f.diags, l.name, f.place(l.at), "%s does not export %s.")
			} else if found.symbol.isCircular() {
				f.Refused = true
				f.diags.Errorf(codeImport, f.place(l.at), "The files pass %s on to each other, and none declares it.", l.name)
			}
		}
	}
}

func (s *symbol) isCircular() bool {
	for range maxNesting {
		if s == nil || s.link == nil || s.link.from.Target == nil {
			return false
		}
		found, _ := s.link.from.Target.find(s.link.name)
		s = found.symbol
	}
	return true
}

// missingExport reports, in a format that takes the path and the name, that f lacks an export.
func (f *File) missingExport(diags *diag.List, name string, at diag.Place, format string) {
	d := diags.Errorf(codeNoExport, at, format, f.Source.Path, name)
	switch s := f.symbols[name]; {
	case s != nil && s.at.length > 0:
		d.Also(f.place(s.at), "%s is declared here", name).Advise("Write export before it.")
		if f.exported["default"].symbol == s {
			d.Advise("Write export without default.")
		}
	case name == "default":
		d.Advise("Put the names that you import between braces: import { name } from …")
	default:
		var names []string
		f.eachExporter(func(owner *File, _ bool) bool {
			names = append(names, owner.exportNames...)
			return false
		})
		if d.Suggest(name, names).Near == "" && len(f.exportNames) == 1 {
			d.Also(f.place(f.exported[f.exportNames[0]].symbol.at), "it exports only %s", f.exportNames[0])
		}
	}
}

// A callable is an exported function: the declaration that gives its head.
type callable struct {
	at      *symbol // the first on the way that is declared, for its place
	head    *symbol // the one whose value is the function, if any is
	written *symbol // the first that has an annotation, if any has
}

// callable follows an export through "const a = b". It is false for what is no function.
func (e export) callable() (c callable, ok bool) {
	s, typeOnly := e.symbol.origin()
	for range maxNesting {
		if s == nil || typeOnly || e.typeOnly || s.ambient || s.value == nil {
			break
		}
		c.at = cmp.Or(c.at, s)
		if c.written == nil && s.written != nil {
			c.written = s
		}
		if s.value.op == opFunction {
			c.head = s
			return c, true
		}
		if s.value.op != opTypeof {
			break
		}
		target, rest := s.file.named(s.value.path)
		if len(rest) > 0 {
			break
		}
		s = target
	}
	return c, false
}

// named finds the declaration that starts a dotted name, and returns the parts after it.
func (f *File) named(path []string) (s *symbol, rest []string) {
	s, _ = f.symbols[path[0]].origin()
	rest = path[1:]
	if s != nil && s.link != nil && s.link.from.Target != nil && len(rest) > 0 {
		found, _ := s.link.from.Target.find(rest[0])
		s, _ = found.symbol.origin()
		rest = rest[1:]
	}
	return s, rest
}

// An Export is a function that a file exports.
type Export struct {
	Name  string
	Owner *File // the file that lists it: this one, or one that it exports everything from
}

// Functions returns the functions that the file exports by name.
func (f *File) Functions() (list []Export) {
	passedOn := map[string]bool{}
	f.eachExporter(func(owner *File, typeOnly bool) bool {
		for _, name := range owner.exportNames {
			hidden := owner != f && (passedOn[name] || f.exported[name].symbol != nil)
			if _, ok := owner.exported[name].callable(); !ok || hidden || typeOnly || name == "default" {
				continue
			}
			list = append(list, Export{name, owner})
			if owner != f {
				passedOn[name] = true
			}
		}
		return false
	})
	return list
}
