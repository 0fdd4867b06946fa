package store

import (
	"fmt"
	"strings"
)

// A Window picks the first rows between two numbers, or with Newest the last, which then come last first.
type Window struct {
	After, Before int64 // both left out
	Limit         int
	Newest        bool
}

// query puts the bounds in $1 and $2, the limit in $3, and the direction in {order}.
func (w Window) query(text string, args ...any) Statement {
	return stmt(strings.ReplaceAll(text, "{order}", order(w.Newest)), append([]any{w.After, w.Before, w.Limit}, args...)...)
}

// Past is the rest of the window, after a row in its direction.
func (w Window) Past(row int64) Window {
	if w.Newest {
		w.Before = row
	} else {
		w.After = row
	}
	return w
}

func order(newest bool) string {
	if newest {
		return "DESC"
	}
	return "ASC"
}

// The lengths that a list in a query is padded to, since a statement's text may not vary freely.
const (
	shortList = 8
	maxListed = 64
)

// among puts up to maxListed values after the arguments, and their parameters in {list}.
func among[T any](text string, values []T, args ...any) Statement {
	marks := make([]string, maxListed)
	if len(values) == 1 {
		marks = marks[:1]
	} else if len(values) <= shortList {
		marks = marks[:shortList]
	}
	for i := range marks {
		args = append(args, values[min(i, len(values)-1)])
		marks[i] = fmt.Sprint("$", len(args))
	}
	return stmt(strings.Replace(text, "{list}", strings.Join(marks, ","), 1), args...)
}
