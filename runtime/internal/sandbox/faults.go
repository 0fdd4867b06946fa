package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
)

// maxOffsets bounds the trace of an Abort.
const maxOffsets = 32

// stop ends the current Call. No rule can catch the exception, since try is refused.
func (vm *VM) stop(abort *Abort) {
	if depth := min(vm.frames(), maxOffsets); depth > 0 {
		abort.Offsets = appendOffsets(abort.Offsets, vm.rt.CaptureCallStack(depth, nil))
	}
	vm.call.abort = abort
	panic(vm.engine.unwind)
}

func appendOffsets(offsets []int, frames []goja.StackFrame) []int {
	for i := 0; i < len(frames) && len(offsets) < maxOffsets; i++ {
		if offset := frames[i].Position().Column - 1; offset > 0 {
			offsets = append(offsets, offset)
		}
	}
	return offsets
}

func (vm *VM) fault(code diag.Code, message, hint string) {
	vm.stop(&Abort{Code: code, Message: message, Hint: hint})
}

// mismatch ends the call because a value is of the wrong kind.
func (vm *VM) mismatch(what, want string, got goja.Value) {
	hint := ""
	if isAbsent(got) {
		hint = hintAbsent
	}
	vm.fault(codeBadValue, fmt.Sprintf("%s must be %s, but it is %s.", what, want, vm.describe(got)), hint)
}

const (
	hintAbsent = "Check where the value comes from: a misspelt property, " +
		"a find that found nothing and the parent of the root all give no value."
	readOnly     = "This value cannot be changed: top-level constants, table rows and frozen objects are read-only."
	hintReadOnly = "Change a copy, such as [...list] or { ...object }, and keep what must last in a field."
)

func (vm *VM) refuseChange() { vm.fault(codeBadValue, readOnly, hintReadOnly) }

// must passes on an exception that goja returned as an error.
func (vm *VM) must(err error) {
	if err != nil {
		panic(err)
	}
}

// failWith ends the call with the host's error.
func (vm *VM) failWith(err error) {
	vm.call.byHost = true
	if isRefusal(err) {
		vm.call.abort, _ = errors.AsType[*Abort](err)
		panic(vm.engine.unwind)
	}
	abort := &Abort{Message: err.Error(), Cause: err}
	if inner, ok := errors.AsType[*Abort](err); ok {
		abort.Code, abort.Hint, abort.Offsets = inner.Code, inner.Hint, slices.Clone(inner.Offsets)
		if error(inner) == err { //nolint:errorlint // an Abort that is not wrapped adds nothing to its cause
			abort.Cause = inner.Cause
		}
	}
	vm.stop(abort)
}

// crash keeps the panic's own text out of the message, as it may hold addresses.
func crash(cause any) *Abort {
	return &Abort{Code: CodeCrash, Message: "The rule was stopped by a fault in fabledc itself.",
		Hint: "Please report it, with the rule.", Cause: fmt.Errorf("panic: %v", cause)}
}

// explain words an error that goja raised. Rules never get hold of these objects.
func (vm *VM) explain(exception *goja.Exception) *Abort {
	text := ""
	if o, ok := exception.Value().(*goja.Object); ok {
		text = o.Get("message").String()
	}
	abort := reword(text)
	frames := exception.Stack()
	own := max(0, len(frames)-len(vm.rt.CaptureCallStack(0, nil)))
	abort.Offsets = appendOffsets(nil, frames[:own])
	return abort
}

func reword(text string) *Abort {
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
	}
	name := ""
	if from, to := strings.IndexByte(text, '\''), strings.LastIndexByte(text, '\''); from < to {
		name = shorten(text[from+1 : to])
	}
	message, hint := "", ""
	switch {
	case strings.HasPrefix(text, "Object has no member"):
		return missingMethod(name)
	case strings.HasPrefix(text, "Cannot read property"):
		message = fmt.Sprintf("There is no %q to read, because the value before it is undefined or null.", name)
		hint = hintAbsent
	case strings.HasPrefix(text, "Value is not an object"), has("ot a function"):
		message, hint = "This is called as a function, or used as an object, but it is not one.", hintAbsent
	case has("read only", "not extensible", "Cannot delete", "Cannot redefine", "not writable"):
		message, hint = readOnly, hintReadOnly
	case has("not iterable"):
		message = "This value is not a list, so it has no items to go through."
		hint = "For an object, use Object.keys, Object.values or Object.entries."
	case has("undefined or null", "object coercible"):
		message, hint = "An object is needed here, but the value is undefined or null.", hintAbsent
	case has("before initialization"):
		message = "This is used before the line that gives it its value."
		hint = "Move its declaration up. If it is imported from a file that imports this one, move it to a third file."
	case has("No initial value"):
		message = "reduce has nothing to start from in an empty array."
		hint = "Give it a first value, as in reduce((sum, n) => sum + n, 0)."
	case has("Assignment to constant"):
		message, hint = "A const is given a new value.", "Declare it with let."
	case has("0x", "&{", "Error is not defined") || text == "":
		message = "This operation does not work on these values."
	default:
		message = "This operation does not work on these values: " + strings.TrimSuffix(shorten(text), ".") + "."
	}
	return &Abort{Code: codeBadValue, Message: message, Hint: hint}
}

func missingMethod(name string) *Abort {
	for _, written := range []string{name, "Math." + name} {
		if why, hint := refusal(written); why != "" {
			return &Abort{Code: codeUnsupported, Message: refusalMessage(written, why), Hint: hint}
		}
	}
	hint := "Check that it is the kind of value you expect."
	known := slices.Concat(slices.Collect(maps.Values(Members()))...)
	slices.Sort(known)
	if near := diag.Nearest(name, known); near != "" && !slices.Contains(known, name) {
		hint = fmt.Sprintf("Did you mean %q?", near)
	}
	return &Abort{Code: codeBadValue, Message: fmt.Sprintf("This value has no method %q.", name), Hint: hint}
}

// describe names a value for a message, without running any of the rule's code.
func (vm *VM) describe(v goja.Value) string {
	o, ok := v.(*goja.Object)
	switch {
	case goja.IsString(v):
		return fmt.Sprintf("the text %q", shorten(v.String()))
	case goja.IsNumber(v):
		return "the number " + v.String()
	case !ok:
		return v.String()
	}
	return kindNames[vm.kindOf(o)]
}

// How much of a rule's own text a message shows, in bytes.
const maxQuoted, maxThrown = 80, 1000

func shorten(text string) string { return prose.Cut(text, maxQuoted) }
