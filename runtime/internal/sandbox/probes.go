package sandbox

import (
	"reflect"
	"sync/atomic"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// guardHit counts a probe. Only a probed script has it, as its last parameter.
const guardHit = "%hit" // (probe)

// Probes count how often each statement inside a function runs, and each
// arrow function's value and each side of a "?".
//
// Their places are found before the walk and they are put in after it, so that the walk
// weighs the same tree as ever. They hold nothing on the stack. So no step count changes.
type Probes struct {
	Offsets []int // of each probe in the script
	hits    []atomic.Int64
	edits   []func()
}

// Hits says how often a probe has been passed.
func (p *Probes) Hits(probe int) int { return int(p.hits[probe].Load()) }

func (vm *VM) hit(c goja.FunctionCall) goja.Value {
	// Every VM runs the top level, and how many there are depends on the machine. The first counts.
	if !vm.loading || vm.program.keys == nil {
		vm.program.probes.hits[c.Arguments[0].ToInteger()].Add(1)
	}
	return goja.Undefined()
}

// find looks through any part of a tree. functions counts those around it, the script's own included.
func (p *Probes) find(v reflect.Value, functions int) {
	switch v.Kind() {
	case reflect.Interface:
		p.find(v.Elem(), functions)
	case reflect.Slice:
		for i := range v.Len() {
			p.find(v.Index(i), functions)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Name != "DeclarationList" { // which repeats parts of the body
				p.find(value, functions)
			}
		}
	case reflect.Pointer:
		switch node := v.Interface().(type) {
		case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
			functions++
		default:
			if functions > 1 && !v.IsNil() {
				p.plan(node)
			}
		}
		p.find(v.Elem(), functions)
	}
}

func (p *Probes) plan(node any) {
	switch n := node.(type) {
	case *ast.BlockStatement:
		p.list(&n.List)
	case *ast.CaseStatement:
		p.list(&n.Consequent)
	case *ast.IfStatement:
		p.body(&n.Consequent)
		p.body(&n.Alternate)
	case *ast.WhileStatement:
		p.body(&n.Body)
	case *ast.DoWhileStatement:
		p.body(&n.Body)
	case *ast.ForStatement:
		p.body(&n.Body)
	case *ast.ForInStatement:
		p.body(&n.Body)
	case *ast.ForOfStatement:
		p.body(&n.Body)
	case *ast.ExpressionBody:
		p.value(&n.Expression)
	case *ast.ConditionalExpression:
		p.value(&n.Consequent)
		p.value(&n.Alternate)
	}
}

func (p *Probes) add(at file.Idx) ast.Expression {
	p.Offsets = append(p.Offsets, int(at)-1)
	return guardCall(guardHit, at, &ast.NumberLiteral{Idx: at, Value: int64(len(p.Offsets) - 1)})
}

// before makes a statement's probe, or gives nil for one that does nothing itself.
func (p *Probes) before(s ast.Statement) ast.Statement {
	switch s.(type) {
	case nil, *ast.BlockStatement, *ast.EmptyStatement, *ast.FunctionDeclaration:
		return nil
	}
	return &ast.ExpressionStatement{Expression: p.add(startOf(s))}
}

func (p *Probes) list(list *[]ast.Statement) {
	probes := map[ast.Statement]ast.Statement{}
	for _, s := range *list {
		probes[s] = p.before(s)
	}
	p.edits = append(p.edits, func() {
		var probed []ast.Statement
		for _, s := range *list {
			if probes[s] != nil {
				probed = append(probed, probes[s])
			}
			probed = append(probed, s)
		}
		*list = probed
	})
}

func (p *Probes) body(slot *ast.Statement) {
	if probe := p.before(*slot); probe != nil {
		p.edits = append(p.edits, func() {
			*slot = &ast.BlockStatement{LeftBrace: probe.Idx0(), List: []ast.Statement{probe, *slot}}
		})
	}
}

func (p *Probes) value(slot *ast.Expression) {
	probe := p.add((*slot).Idx0())
	p.edits = append(p.edits, func() { *slot = &ast.SequenceExpression{Sequence: []ast.Expression{probe, *slot}} })
}

// insert puts the probes in a tree that [walker.module] has made a function of.
func (p *Probes) insert(tree *ast.Program) {
	for _, edit := range p.edits {
		edit()
	}
	p.edits, p.hits = nil, make([]atomic.Int64, len(p.Offsets))
	parameters := tree.Body[0].(*ast.ExpressionStatement).Expression.(*ast.ArrowFunctionLiteral).ParameterList
	parameters.List = append(parameters.List, &ast.Binding{Target: &ast.Identifier{Name: guardHit}})
}
