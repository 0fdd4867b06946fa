package typescript

// Past these limits esbuild or goja would hang, or overflow its stack.
const (
	maxNesting       = 128
	maxChain         = 4000 // tokens from the start of a statement or list item, through every bracket around
	maxRereads       = 8    // nested arrow functions that a parser must backtrack over
	maxConstantTests = 12   // ||, && and ?? after a constant, which goja folds in exponential time
	maxEnumText      = 1024 // bytes, as esbuild copies a member's text to each use
)

// A level is what the guard knows of the expression that it is in, within one pair of brackets.
type level struct {
	around  int  // the chain of the levels outside
	chain   int  // tokens since the statement or list item began
	angles  int  // < without a >, which may be nested type arguments
	outside int  // the rereads of the levels outside
	rereads int  // those of this chain
	forks   int  // "? (…) :" that a later => would make ambiguous
	named   bool // the first operand holds a name, so it is no constant
	tests   int  // logical operators after a constant
}

// guard finds the first place where tokens are too costly to compile.
func guard(tokens []token) *flaw {
	levels := make([]level, 1, 16)
	for i := range tokens {
		t, l := &tokens[i], &levels[len(levels)-1]
		switch t.kind {
		case tokenOpen:
			l.enter(tokens, i)
			inner := level{around: l.around + l.chain, outside: l.outside + l.rereads}
			if mayBeParameters(tokens, i) {
				inner.outside++
			}
			levels = append(levels, inner)
		case tokenClose:
			levels = levels[:len(levels)-1]
			outer := &levels[len(levels)-1]
			outer.named = outer.named || l.named && l.tests == 0
			if t.is(")") && !tokens[t.partner].header {
				outer.tests += l.tests
			}
		default:
			l.enter(tokens, i)
		}
		l = &levels[len(levels)-1]
		switch {
		case len(levels)-1 > maxNesting:
			return t.flaw("Brackets nest more than %d levels deep here.", maxNesting)
		case l.around+l.chain+l.angles > maxChain:
			return t.flaw("This expression runs on for more than %d words and signs.", maxChain)
		case t.is("=>") && l.outside+l.rereads > maxRereads:
			return t.flaw("Arrow functions nest more than %d deep in parameters or conditions here.", maxRereads)
		case l.tests > maxConstantTests:
			return t.flaw("More than %d of ||, && and ?? follow a value that never changes.", maxConstantTests)
		}
	}
	return guardEnums(tokens)
}

// enter counts token i.
func (l *level) enter(tokens []token, i int) {
	t := &tokens[i]
	switch {
	case t.is(","):
		*l = level{around: l.around, outside: l.outside, angles: l.angles}
		return
	case t.is("case") || i > 0 && !t.is("else") && (tokens[i-1].is(";") || startsStatement(&tokens[i-1], t)):
		*l = level{around: l.around, outside: l.outside}
	}
	l.chain++
	switch t.text {
	case "<":
		l.angles++
	case ">":
		l.angles = max(l.angles-1, 0)
	case "||", "&&", "??":
		if !l.named || l.tests > 0 {
			l.tests++
		}
	case "=>":
		if l.forks > 0 {
			l.forks--
			l.rereads++
		}
		l.named, l.tests = false, 0
	case "?":
		if next := &tokens[i+1]; next.is("(") && after(tokens, next).is(":") {
			l.forks++
		}
		l.named, l.tests = false, 0
	case ":", "return":
		l.named, l.tests = false, 0
	case "=":
		if i > 0 && tokens[i-1].operand { // not the end of <= or >=
			l.named, l.tests = false, 0
		}
	case "true", "false", "null", "typeof", "void":
	default:
		l.named = l.named || t.kind == tokenName
	}
}

// after returns the token that follows a pair of brackets.
func after(tokens []token, open *token) *token {
	return &tokens[min(int(open.partner)+1, len(tokens)-1)]
}

// mayBeParameters reports whether the bracket at i may turn out to open an arrow function.
func mayBeParameters(tokens []token, i int) bool {
	if !tokens[i].is("(") {
		return false
	}
	next := after(tokens, &tokens[i])
	return next.is("=>") || next.is(":") && (i == 0 || !tokens[i-1].operand)
}

// startsStatement reports whether t cannot go on with an expression that ends at before.
func startsStatement(before, t *token) bool {
	return before.operand && (t.newline || before.is("}")) && (startsAnew(t) || t.is("{") && before.is("}"))
}

func startsAnew(t *token) bool {
	switch t.text {
	case "in", "instanceof":
		return false
	case "as", "satisfies":
		return t.newline
	case "++", "--", "!":
		return !t.operand
	}
	return t.kind == tokenName || t.kind == tokenNumber || t.kind == tokenString && t.text[0] != '`'
}

// guardEnums bounds the text of enum members, which may be built from earlier members.
func guardEnums(tokens []token) *flaw {
	sizes := map[string]int{}
	for i := 0; i+2 < len(tokens); i++ {
		if !tokens[i].is("enum") || tokens[i+1].kind != tokenName || !tokens[i+2].is("{") {
			continue
		}
		end := int(tokens[i+2].partner)
		for i += 3; i < end; i++ {
			member, size := &tokens[i], 0
			for inner := 0; i+1 < end && (i < inner || !tokens[i+1].is(",")); {
				i++
				t := &tokens[i]
				inner = max(inner, int(t.partner))
				size += sizes[memberName(t)]
				if t.kind == tokenString || t.text[0] == '`' || t.text[0] == '}' {
					size += len(t.text) - 2
				}
				if size > maxEnumText {
					return member.flaw("The text of this enum member is longer than %d bytes.", maxEnumText)
				}
			}
			sizes[memberName(member)] = max(sizes[memberName(member)], size)
			i++
		}
	}
	return nil
}

func memberName(t *token) string {
	if t.kind == tokenString {
		return stringValue(t.text)
	}
	return t.text
}
