package sandbox

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
)

// A Function is an exported function of a Program, valid in each of its VMs.
type Function int

// A Program is a script that is checked and compiled. It is safe for concurrent use.
type Program struct {
	code       *goja.Program
	host       Host     // for the top level, which calls only the bindings that need no right
	globals    []string // that the script uses, in the order of its parameters
	variables  []int    // the offsets of the top-level variables to freeze, in the order it returns them
	loadBudget int
	keys       []string // of each Function
	offsets    []int    // likewise
	functions  map[string]Function
	probes     *Probes // nil unless coverage is measured

	exportsCompute bool // see [walker]

	pool pool
}

// Options say how to compile a script.
type Options struct {
	Wanted func(key string) bool // exports that are not wanted may be left out
	// Building also refuses a top-level variable that is read before it has its value, which a stored bundle may do.
	Building bool
	Probes   *Probes // a new one, to measure coverage; or nil
}

// Compile checks a script and evaluates its top level. It returns a Program or problems.
// The script has the form (function(){ …; return {key: function, …}; })().
func Compile(script string, host Host, options Options) (*Program, []Problem) {
	p := &Program{host: host, probes: options.Probes, loadBudget: Budget + len(script)}
	if problems := p.compile(script, options); problems != nil {
		return nil, problems
	}
	vm, problems := p.newVM()
	if problems != nil {
		return nil, problems
	}
	p.keys = vm.exports.Keys()
	p.functions = make(map[string]Function, len(p.keys))
	p.offsets = make([]int, len(p.keys))
	for i, key := range p.keys {
		if export := vm.exports.Get(key); isFunction(export) {
			p.functions[key], p.offsets[i] = Function(i), cmp.Or(vm.offsetOf(export), -1)
		}
	}
	p.pool.kept = []*VM{vm}
	return p, nil
}

func (p *Program) compile(script string, options Options) (problems []Problem) {
	if problem := scan(script); problem != nil {
		return []Problem{*problem}
	}
	defer func() {
		if recover() != nil {
			problems = []Problem{unreadable(-1, "the engine cannot compile it")}
		}
	}()
	// With source maps on, the parser would open any file that a comment names.
	tree, err := parser.ParseFile(nil, "", script, 0, parser.WithDisableSourceMaps)
	if list := (parser.ErrorList{}); errors.As(err, &list) {
		return []Problem{unreadable(list[0].Offset, list[0].Message)}
	}
	if p.probes != nil {
		p.probes.find(reflect.ValueOf(tree.Body), 0)
	}
	w := &walker{building: options.Building, keys: map[string]bool{}}
	p.variables = w.module(tree, options.Wanted)
	if w.problems != nil {
		slices.SortStableFunc(w.problems, func(a, b Problem) int { return a.Offset - b.Offset })
		return slices.Compact(w.problems)
	}
	p.globals, p.exportsCompute = w.globals, w.exportsCompute
	if p.probes != nil {
		p.probes.insert(tree)
	}
	// In a file without lines, the column of a stack frame is its offset.
	tree.File = file.NewFile("", "", 1)
	p.code, err = goja.CompileAST(tree, true)
	if syntax := (*goja.CompilerSyntaxError)(nil); errors.As(err, &syntax) {
		return []Problem{unreadable(syntax.Offset, syntax.Message)}
	}
	return nil
}

func unreadable(offset int, why string) Problem {
	message := "A rule cannot use this syntax: " + shorten(why) + "."
	return Problem{Code: codeUnsupported, Offset: offset, Message: message, Hint: hintPlain}
}

// Function finds an export by its key. It reports false if that is no function.
func (p *Program) Function(key string) (Function, bool) {
	f, ok := p.functions[key]
	return f, ok
}

// Offset is where a function starts in the script, or -1 for a built-in that is exported.
func (p *Program) Offset(f Function) int { return p.offsets[f] }
