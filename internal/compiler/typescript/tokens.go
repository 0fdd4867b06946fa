package typescript

// A Token is a word, a literal or a mark of a rule file, for tools that edit one.
type Token struct {
	Text    string
	Offset  int
	Partner int // the index of a bracket's other half, which for an unclosed one is the last token

	IsName, IsText  bool // a text is in quotes, or a template without substitutions
	Opens, Closes   bool // a bracket, or one end of a template with substitutions
	IsProperty      bool // a name after a dot
	IsOperand       bool // an expression may end with it
	FollowsALineEnd bool
}

// Tokens splits any text, however broken. The last token is empty. A text with no closing quote is left out.
func Tokens(text string) []Token {
	var l lexer
	l.lex(text)
	tokens := make([]Token, len(l.tokens))
	for i, t := range l.tokens {
		tokens[i] = Token{
			Text: t.text, Offset: int(t.offset), Partner: int(t.partner),
			IsName: t.kind == tokenName, IsText: t.kind == tokenString,
			Opens: t.kind == tokenOpen, Closes: t.kind == tokenClose,
			IsProperty: t.property, IsOperand: t.operand, FollowsALineEnd: t.newline,
		}
	}
	return tokens
}
