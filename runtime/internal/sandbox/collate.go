package sandbox

import (
	"github.com/dop251/goja"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// collate is localeCompare. It goes by the rulebook's language and by tables that are compiled in, never by the machine's.
func (vm *VM) collate(c goja.FunctionCall) goja.Value {
	if len(c.Arguments) > 1 {
		vm.fault(codeUnsupported, "localeCompare takes no language or options here.",
			`Write a.localeCompare(b). It sorts as the manifest's "locale" does.`)
	}
	other := vm.text(c.Argument(0))
	vm.charge(stepsCollate + textLength(c.This) + other.Length())
	if vm.collator == nil {
		vm.collator = collate.New(language.Make(vm.program.host.Language()))
	}
	return vm.rt.ToValue(vm.collator.CompareString(c.This.String(), other.String()))
}
