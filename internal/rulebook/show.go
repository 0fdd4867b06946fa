package rulebook

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/ledger"
)

// Show writes a value as a player reads it. Whole numbers appear in full, and
// others to 12 significant digits.
func Show(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return Literal(value)
}

// Literal writes a value on one line as an author would type it, with numbers as Show has them.
func Literal(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case string:
		return strconv.QuoteToGraphic(v)
	case float64:
		return showNumber(v)
	case ledger.ID:
		return fmt.Sprintf("element %d", v)
	case []any:
		return "[" + strings.Join(mapped(v, Literal), ", ") + "]"
	case ledger.Object:
		members := mapped(v, func(m ledger.Member) string { return Literal(m.Key) + ": " + Literal(m.Value) })
		return "{" + strings.Join(members, ", ") + "}"
	}
	return fmt.Sprint(value)
}

// Quote is Literal, cut to a length that suits a message.
func Quote(value any) string { return prose.Cut(Literal(value), 60) }

func quoteAll(values []any, separator string) string {
	const most = 24
	parts := mapped(values[:min(len(values), most)], Quote)
	if len(values) > most {
		parts = append(parts, "…")
	}
	return strings.Join(parts, separator)
}

func showNumber(n float64) string {
	switch {
	case math.IsInf(n, 1):
		return "Infinity"
	case math.IsInf(n, -1):
		return "-Infinity"
	case n == math.Trunc(n) && math.Abs(n) < 1<<53:
		return strconv.FormatInt(int64(n), 10)
	case n != math.Trunc(n):
		n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'e', 11, 64), 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
