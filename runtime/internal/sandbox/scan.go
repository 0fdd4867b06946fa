package sandbox

import "strings"

const (
	maxScript   = 16 << 20 // bytes
	maxBrackets = 200      // above the 128 levels of a source file, since bundling adds some
	maxRereads  = 1 << 20  // bytes, beyond the script's own length
)

// A bracket is one that the scan has not yet seen closed.
type bracket struct {
	char    byte // '(', '[', '{', or '`' for the "${" of a template
	start   int
	rereads int // the scan's count when it opened
}

// scan refuses a script that would cost goja's parser too much. The parser reads the
// parameters of an arrow function twice, so arrows in default values double its work at each level.
func scan(script string) *Problem {
	if len(script) > maxScript {
		return &Problem{Code: codeTooComplex, Offset: -1, Message: "The rules come to more than 16 MiB of code.",
			Hint: "Move large data into tables."}
	}
	var (
		open     []bracket
		closed   bracket // the latest
		rereads  int
		previous = -1 // the last byte that is neither space nor comment
	)
	for i := 0; i < len(script); i++ {
		switch c := script[i]; c {
		case ' ', '\t', '\n', '\r':
			continue
		case '"', '\'':
			i = skipQuoted(script, i)
		case '/':
			if end := skipComment(script, i); end > i {
				i = end
				continue
			}
			if startsPattern(script[:previous+1]) {
				i = skipQuoted(script, i)
			}
		case '(', '[', '{':
			open = append(open, bracket{c, i, rereads})
		case ')', ']', '}', '`':
			if c != '`' && len(open) > 0 {
				closed, open = open[len(open)-1], open[:len(open)-1]
			}
			if c == '`' || c == '}' && closed.char == '`' {
				i = skipTemplate(script, i)
				if i < len(script) && script[i] == '{' {
					open = append(open, bracket{'`', i, rereads})
				}
			}
		case '=':
			if previous >= 0 && script[previous] == ')' && strings.HasPrefix(script[i:], "=>") {
				rereads += i - closed.start + rereads - closed.rereads
			}
		}
		if len(open) > maxBrackets || rereads > len(script)+maxRereads {
			return tooNested(i)
		}
		previous = i
	}
	return nil
}

func tooNested(offset int) *Problem {
	return &Problem{Code: codeTooComplex, Offset: offset, Message: "This code is nested too deeply.",
		Hint: "Give its inner parts names of their own, as constants or functions."}
}

// skipQuoted returns the end of the string or pattern that starts at i.
func skipQuoted(script string, i int) int {
	quote, inClass := script[i], false
	for i++; i < len(script) && script[i] != '\n' && (inClass || script[i] != quote); i++ {
		switch c := script[i]; {
		case c == '\\':
			i++
		case quote == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		}
	}
	return i
}

// skipComment returns the last byte of the comment that starts at i, or i if none does.
func skipComment(script string, i int) int {
	end := -1
	switch rest := script[i:]; {
	case strings.HasPrefix(rest, "//"):
		end = strings.IndexAny(rest, "\n\r")
	case strings.HasPrefix(rest, "/*"):
		if n := strings.Index(rest[2:], "*/"); n >= 0 {
			end = n + 3
		}
	default:
		return i
	}
	if end < 0 {
		return len(script)
	}
	return i + end
}

// skipTemplate returns the closing quote, or the brace of the next "${".
func skipTemplate(script string, i int) int {
	for i++; i < len(script) && script[i] != '`'; i++ {
		if script[i] == '\\' {
			i++
		} else if strings.HasPrefix(script[i:], "${") {
			return i + 1
		}
	}
	return i
}

// startsPattern guesses whether a slash after this code opens a regular expression.
func startsPattern(before string) bool {
	if strings.HasSuffix(before, "++") || strings.HasSuffix(before, "--") {
		return false
	}
	return before == "" || strings.IndexByte("(,=:[!&|?{;+-*%<>~^", before[len(before)-1]) >= 0 ||
		strings.HasSuffix(before, " return")
}
