package skin

import (
	"strings"
	"testing"
)

func TestTheLongestAttribute(t *testing.T) {
	k, _ := stackOf(dayAndDusk)
	for past, wanted := range []string{"", "too-large"} {
		const object = `{"a": 5}`
		if _, warnings := k.Resolve(object+strings.Repeat(" ", 64<<10-len(object)+past), Light); codes(warnings) != wanted {
			t.Errorf("%d past the limit: %s", past, codes(warnings))
		}
	}
}
