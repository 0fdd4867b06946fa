package sandbox

import (
	"strings"
	"testing"
)

func onlyAct(key string) bool { return key == "act" }

func TestOnlyWhatAWantedExportReachesIsKept(t *testing.T) {
	const script = `(function(){
		function byTable() { return 1 }
		function far() { return 20 }
		function near() { return far() }
		function spare() { return near() }
		var moves = { byTable };
		function act() { return moves.byTable() + near() }
		return {"act": act, "spare": spare} })()`
	h := newHost()
	p, problems := Compile(script, h, Options{Wanted: onlyAct})
	if problems != nil {
		t.Fatal(problems)
	}
	if result, _, abort := act(p, h); result != 21.0 {
		t.Error(result, abort)
	}
	if _, found := p.Function("spare"); found {
		t.Error("an export that nobody wants is kept")
	}
}

func TestUnwantedFunctionsAreStillChecked(t *testing.T) {
	_, problems := Compile(`(function(){ function act() {} function spare() { return Date.now() } return {"act": act, "spare": spare} })()`, nil, Options{Wanted: onlyAct})
	if len(problems) != 1 || !strings.Contains(problems[0].Message, "Date") {
		t.Error(problems)
	}
}

// Each script has act store a count on an object that outlives the call.
func TestNoFunctionKeepsState(t *testing.T) {
	const count = `function count(on) { on.n = (on.n ?? 0) + 1; return on.n }`
	for _, rest := range []string{
		`function act() { return count(act) } return {"act": act}`,
		`function other() {} function act() { other(); return count((0, other)) } return {"act": act}`,
		`function other() {} function act() { return count(other) } return {"act": act}`,
		`function act() { return count(arguments.callee) } return {"act": act}`,
		`function act() { return count(this) } return {"act": act}`,
		`function make() { const kept = {}; return () => count(kept) } function act() {} act = make(); return {"act": act}`,
		`function make() { const kept = {}; return () => count(kept) } function act() {} var act = make(); return {"act": act}`,
		`function make() { const kept = {}; return () => count(kept) } return {"act": make()}`,
		`function act() { return { act() { return count(act) } }.act() } return {"act": act}`,
		`function act(self = act) { var act; return count(self) } return {"act": act}`,
		`function act() { switch (count(act)) { default: let act } return 1 } return {"act": act}`,
		`function act() { { function act() {} } return count(act) } return {"act": act}`,
		`function act() { const { act: own = act } = {}; return count(own) } return {"act": act}`,
		`function act() { return count(act.prototype.constructor) } return {"act": act}`,
		`return {"act": function own() { return count(own) }}`,
	} {
		h := newHost()
		if p, problems := Compile("(function(){"+count+rest+"})()", h, Options{Wanted: onlyAct}); problems == nil {
			if result, _, abort := act(p, h); abort == nil {
				t.Errorf("%s\nkept the count %v", rest, result)
			}
		}
	}
}
