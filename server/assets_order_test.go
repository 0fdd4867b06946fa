package server

import (
	"bytes"
	"io/fs"
	"path"
	"testing"

	"github.com/tdewolff/minify/v2"
	minifyjs "github.com/tdewolff/minify/v2/js"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// declarationOrder holds each pair of declarations that share a block, the earlier one first.
type declarationOrder map[[2]string]bool

func (order declarationOrder) Exit(js.INode) {}

func (order declarationOrder) Enter(node js.INode) js.IVisitor {
	switch node := node.(type) {
	case *js.BlockStmt:
		order.add(node.List)
	case *js.CaseClause:
		order.add(node.List)
	}
	return order
}

func (order declarationOrder) add(statements []js.IStmt) {
	var earlier []string
	for _, statement := range statements {
		declaration, ok := statement.(*js.VarDecl)
		if !ok {
			continue
		}
		for _, item := range declaration.List {
			name := item.Binding.String()
			for _, before := range earlier {
				order[[2]string{before, name}] = true
			}
			earlier = append(earlier, name)
		}
	}
}

func orderOf(t *testing.T, script []byte) declarationOrder {
	t.Helper()
	tree, err := js.Parse(parse.NewInputBytes(script), js.Options{})
	if err != nil {
		t.Fatal(err)
	}
	order := declarationOrder{}
	js.Walk(order, &tree.BlockStmt)
	return order
}

// The minifier moves a destructuring in front of the declarations next to it, if it uses none of their names.
// It does so even past an await or another effect, which changes what the script does.
func TestMinifyingKeepsDeclarationsInOrder(t *testing.T) {
	minifier := minifyjs.Minifier{Version: scriptVersion, KeepVarNames: true}
	err := fs.WalkDir(assets, "assets", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".js" {
			return err
		}
		source, err := assets.ReadFile(name)
		if err != nil {
			return err
		}
		written := orderOf(t, source)
		var small bytes.Buffer
		if err := minifier.Minify(minify.New(), &small, bytes.NewReader(source), nil); err != nil {
			return err
		}
		for pair := range orderOf(t, small.Bytes()) {
			if !written[pair] && written[[2]string{pair[1], pair[0]}] {
				t.Errorf("%s: %s would run before %s. Declare it first, or give it a plain name", name, pair[0], pair[1])
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
