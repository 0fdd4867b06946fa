// Package pattern reads the targets of declarations in goja's syntax tree, for the
// compiler's checks and the sandbox alike.
package pattern

import "github.com/dop251/goja/ast"

// EachName visits the names that a declaration's target binds.
func EachName(target ast.Expression, visit func(*ast.Identifier)) {
	switch t := target.(type) {
	case *ast.Identifier:
		visit(t)
	case *ast.AssignExpression:
		EachName(t.Left, visit)
	case *ast.PropertyShort:
		visit(&t.Name)
	case *ast.PropertyKeyed:
		EachName(t.Value, visit)
	case *ast.ArrayPattern:
		for _, element := range t.Elements {
			EachName(element, visit)
		}
		EachName(t.Rest, visit)
	case *ast.ObjectPattern:
		for _, property := range t.Properties {
			EachName(property, visit)
		}
		EachName(t.Rest, visit)
	}
}
