package names

import (
	"slices"
	"sort"

	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/source"
)

// A script is a rule file as tokens. The file need not parse.
type script struct {
	file    *source.File
	tokens  []typescript.Token
	openers []int // for each token, the bracket that it lies in, or -1
}

func readScript(file *source.File) *script {
	s := &script{file: file, tokens: typescript.Tokens(file.Text)}
	inside := -1
	for i, t := range s.tokens {
		if t.Closes {
			inside = s.openers[t.Partner]
		}
		s.openers = append(s.openers, inside)
		if t.Opens {
			inside = i
		}
	}
	return s
}

// token gives an empty one beyond either end.
func (s *script) token(i int) typescript.Token {
	if i < 0 || i >= len(s.tokens) {
		return typescript.Token{}
	}
	return s.tokens[i]
}

func (s *script) is(i int, texts ...string) bool { return slices.Contains(texts, s.token(i).Text) }

// span leaves out the quotes of a text.
func (s *script) span(i int) span {
	t := s.tokens[i]
	if t.IsText {
		return span{s.file, t.Offset + 1, t.Offset + len(t.Text) - 1}
	}
	return span{s.file, t.Offset, t.Offset + len(t.Text)}
}

// at gives the last token that starts at or before an offset, or -1.
func (s *script) at(offset int) int {
	return sort.Search(len(s.tokens), func(i int) bool { return s.tokens[i].Offset > offset }) - 1
}

// call says which function a token is an argument of, and where each argument up to it starts.
func (s *script) call(i int) (callee string, arguments []int) {
	open := s.openers[i]
	if !s.is(open, "(") {
		return "", nil
	}
	arguments = []int{open + 1}
	for j := open + 1; j < i; j++ {
		if s.openers[j] == open && s.is(j, ",") {
			arguments = append(arguments, j+1)
		}
	}
	if s.token(open - 1).IsProperty {
		return s.token(open-3).Text + "." + s.token(open-1).Text, arguments
	}
	return s.token(open - 1).Text, arguments
}

// A statement is one of a file's top level, from one token up to another.
type statement struct {
	*script
	from, to int
	name     string // that it declares
}

func (s *script) statements() (all []statement) {
	declarers := []string{"function", "const", "let", "var", "type", "interface", "enum"}
	for i, t := range s.tokens {
		mayStartOne := s.openers[i] < 0 && (t.FollowsALineEnd || s.is(i-1, ";", "}"))
		if i == 0 || mayStartOne && (s.is(i, declarers...) || s.is(i, "export", "import")) {
			all = append(all, statement{script: s, from: i})
		}
		last := &all[len(all)-1]
		last.to = i + 1
		if last.name == "" && s.openers[i] < 0 && t.IsName && s.is(i-1, declarers...) && !s.is(i, declarers...) {
			last.name = t.Text
		}
	}
	return all
}

// isLink reports whether the statement only imports or exports names.
func (s statement) isLink() bool {
	return s.is(s.from, "import") || s.is(s.from, "export") && s.name == ""
}

// identifiers lists the names in it that may be those of variables, functions or types.
func (s statement) identifiers() (names []string) {
	for _, t := range s.tokens[s.from:s.to] {
		if t.IsName {
			names = append(names, t.Text)
		}
	}
	return names
}

// isKey reports whether a token names a property in an object, a type or a pattern, and is followed by its value.
func (s *script) isKey(i int) bool {
	return s.startsMember(i) && (s.is(i+1, ":") || s.is(i+1, "?") && s.is(i+2, ":"))
}

// isShorthand reports whether a name stands for both a property and a variable.
func (s *script) isShorthand(i int) bool {
	hasDefault := s.is(i+1, "=") && s.isPattern(s.openers[i])
	return s.token(i).IsName && s.is(i-1, "{", ",") && s.startsMember(i) && (s.is(i+1, ",", "}") || hasDefault)
}

func (s *script) startsMember(i int) bool {
	followsOne := s.token(i).FollowsALineEnd && (s.token(i-1).IsOperand || s.is(i-1, ">"))
	return s.is(s.openers[i], "{") && (s.is(i-1, "{", ",", ";", "readonly") || followsOne)
}

// isPattern reports whether a brace takes an object apart.
func (s *script) isPattern(open int) bool {
	isParameter := s.is(open-1, "(", ",") && s.is(s.openers[open], "(") &&
		(s.is(s.token(s.openers[open]).Partner+1, "=>") || s.is(s.token(open).Partner+1, ":"))
	return s.is(open-1, "const", "let", "var") || isParameter
}

// keys lists those of the object that starts at a token, if one does.
func (s *script) keys(open int) (names []string) {
	for i := open + 1; s.is(open, "{") && i < s.tokens[open].Partner; i++ {
		if s.openers[i] == open && (s.isKey(i) || s.isShorthand(i)) {
			names = append(names, s.span(i).text())
		}
	}
	return names
}

// listedKeys finds the texts in the top level's unions and in its lists that are "as const".
func (s *script) listedKeys() map[string][]int {
	listed := map[string][]int{}
	for i, t := range s.tokens {
		open := s.openers[i]
		inUnion := open < 0 && (s.is(i-1, "|") || s.is(i+1, "|"))
		inList := s.is(open, "[") && s.openers[open] < 0 && s.is(s.tokens[open].Partner+2, "const")
		if t.IsText && (inUnion || inList) {
			listed[s.span(i).text()] = append(listed[s.span(i).text()], i)
		}
	}
	return listed
}
