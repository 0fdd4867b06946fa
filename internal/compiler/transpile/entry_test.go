package transpile

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFilesInManyBatchesAreAllLinked(t *testing.T) {
	const files = 3*batchSize + 1
	p, want := project{}, map[string]string{}
	for i := range files {
		path, other := fmt.Sprintf("rules/%03d.ts", i), files-1-i
		p[path] = fmt.Sprintf("import { N as M } from './%03d';\nexport const N = %d;\nexport function f() { return M; }", other, i)
		want[path+"#f"] = fmt.Sprint(other)
	}
	p["rules/200x.ts"] = "export function f() { return 1 +; }"
	code, diags := p.build()
	if len(diags) != 1 || diags[0].At.Path != "rules/200x.ts" {
		t.Fatal(diags)
	}
	if diff := cmp.Diff(want, results(t, code)); diff != "" {
		t.Error(diff)
	}
}
