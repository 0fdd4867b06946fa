package dice

import (
	"strings"
	"testing"
)

func TestDoubt(t *testing.T) {
	for text, mended := range map[string]string{
		"2d6>=8": "{2d6}>=8", "2d6 > 6": "{2d6}>6", "1+3d6ro<2cs7f=1": "{3d6ro<2}=7", "{1d4,2d6!cs>=8}kh1": "{2d6!}>=8", "4dF<-1": "{4dF}<-1",
		"2d6": "", "2d6>=6": "", "{2d6}>=8": "", "2d6!!cs>=8": "", "2d6min8>=8": "", "2d6!pcs=0": "", "0d6>=5": "",
	} {
		expr, err := Parse(text)
		if err != nil {
			t.Fatal(text, err)
		}
		if got := expr.Doubt(); (got == "") != (mended == "") || got != "" && !strings.HasSuffix(got, mended+".") {
			t.Errorf("%s: got %q, want it to offer %q", text, got, mended)
		}
	}
}
