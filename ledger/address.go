package ledger

import (
	"strconv"
	"strings"
)

// Address names an element of any sheet: by the sheet's id for its root, and otherwise as in "mira#7".
// It is how an entry holds an element that an option function offered.
func Address(sheet string, element ID) string {
	if element == Root {
		return sheet
	}
	return sheet + "#" + strconv.Itoa(int(element))
}

// SplitAddress undoes [Address].
func SplitAddress(address string) (sheet string, element ID) {
	if i := strings.LastIndexByte(address, '#'); i >= 0 {
		if n, err := strconv.ParseInt(address[i+1:], 10, 32); err == nil {
			return address[:i], ID(n)
		}
	}
	return address, Root
}
