package page

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	tdparse "github.com/tdewolff/parse/v2"
	lex "github.com/tdewolff/parse/v2/html"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A tokenStream splits a page as x/net/html's tokenizer does, in less than half the time. It takes each token from
// tdewolff's lexer, which is exact on ordinary markup, and has the tokenizer read again any token that is not ordinary.
// A tag that it has met before comes from a cache.
type tokenStream struct {
	// The current token.
	raw    []byte
	*tag   // what is known of it, if it is a tag: a place in cache, or else uncached
	reader tokenReader
	keys   [][]byte // of a start tag that the lexer read, in lower case
	values [][]byte // as written, with any quotes

	markup   []byte
	end      int       // of the current token in markup
	textOf   atom.Atom // the current start tag, if what it holds is text and not markup
	hasCDATA bool      // as only SVG and MathML have

	cache    *tagCache
	uncached tag
	lexer    lex.Lexer
	input    *tdparse.Input
	scratch  []byte // the lexer's copy of markup, which it writes to
}

// A tokenReader is where a token came from.
type tokenReader uint8

const (
	byTokenizer tokenReader = iota
	byLexer
	byCache
)

// A stream is needed only while a page is read, so a few serve all the workers, and each one's cache sees more pages.
var tokenStreams = sync.Pool{New: func() any { return newTokenStream() }}

func newTokenStream() *tokenStream { return &tokenStream{cache: new(tagCache)} }

// reset starts on another page, and keeps the buffers.
func (t *tokenStream) reset(markup []byte) {
	scratch := append(t.scratch[:0], markup...)
	scratch = append(scratch, 0) // room for the lexer's end mark
	*t = tokenStream{markup: markup, scratch: scratch, keys: t.keys[:0], values: t.values[:0], cache: t.cache}
	t.tag = &t.uncached
	t.input = tdparse.NewInputBytes(scratch[:len(markup)])
	t.resetLexer()
}

func (t *tokenStream) resetLexer() { t.lexer = *lex.NewLexer(t.input) }

// nextIsMarkup is for a start tag such as title or style that holds no text after all.
func (t *tokenStream) nextIsMarkup() {
	if t.textOf != 0 {
		t.textOf = 0
		t.resetLexer()
	}
}

// next moves to the next token. A doctype may pass for a comment.
func (t *tokenStream) next() html.TokenType {
	rest := t.markup[t.end:]
	if t.textOf != 0 && t.textOf != atom.Plaintext && startsWithEndTag(rest, t.textOf) {
		t.nextIsMarkup()
	}
	if len(rest) == 0 {
		return html.ErrorToken
	}
	var kind html.TokenType
	if t.textOf == 0 && rest[0] == '<' && t.input.Offset() == t.end {
		kind = t.readThroughCache(rest)
	} else {
		kind = t.read(rest)
	}
	t.end += len(t.raw)
	t.textOf = 0
	if isStartTag(kind) && startsText(t.name) {
		t.textOf = t.name
	}
	return kind
}

// readThroughCache reads a token that may be a tag.
func (t *tokenStream) readThroughCache(rest []byte) html.TokenType {
	text, place := t.cache.find(rest)
	if place != nil && bytes.Equal(place.text, text) {
		t.raw, t.tag, t.reader = text, &place.tag, byCache
		t.input.Move(len(text))
		t.input.Skip()
		return t.kind
	}
	kind := t.read(rest)
	isTag := isStartTag(kind) || kind == html.EndTagToken
	// The lexer must see for itself the tag after which text comes.
	changesLexer := isStartTag(kind) && startsText(t.name)
	if isTag && !changesLexer && t.reader == byLexer && len(t.raw) == len(text) {
		place.text = append(place.text[:0], text...)
		place.tag = tag{kind: kind, name: t.name, attrs: place.attrs[:0]}
		t.tag = &place.tag
	}
	return kind
}

// read takes a token from the lexer, or else from the tokenizer.
func (t *tokenStream) read(rest []byte) (kind html.TokenType) {
	t.tag = &t.uncached
	t.attrsKnown = false
	lexed := false
	switch {
	case t.input.Offset() > t.end:
		// The lexer ran on past an earlier token. Sending it back could take quadratic time.
	case t.textOf != 0:
		kind = html.TextToken
		lexed = t.reader == byLexer && t.lexHeldText(rest)
	case len(rest) > 1 && rest[0] == '<' && isLetter(rest[1]):
		kind, lexed = t.lexStartTag(rest)
	default:
		kind, lexed = t.lexOther(rest)
	}
	if !lexed {
		t.reader = byTokenizer
		return t.tokenise(rest)
	}
	t.reader = byLexer
	return kind
}

// lexStartTag reports false for a tag with a stray slash or equals sign, or without an end.
func (t *tokenStream) lexStartTag(rest []byte) (kind html.TokenType, ok bool) {
	written := t.readName(rest)
	if t.name == atom.Svg || t.name == atom.Math || t.name == 0 && hasPrefixFold(string(written), "xml") {
		t.scratch[t.end+1] = 'z' // under its own name, the lexer would take the whole element for one token
	}
	token, opening := t.lexer.Next()
	ok = token == lex.StartTagToken && len(opening) == len("<")+len(written)
	t.keys, t.values = t.keys[:0], t.values[:0]
	for ok {
		token, _ = t.lexer.Next()
		if token != lex.AttributeToken {
			break
		}
		key := t.lexer.AttrKey()
		ok = len(key) > 0 && !slices.Contains(key, '/')
		t.keys = append(t.keys, key)
		t.values = append(t.values, t.lexer.AttrVal())
	}
	t.raw = rest[:t.input.Offset()-t.end]
	if token == lex.StartTagVoidToken {
		return html.SelfClosingTagToken, true
	}
	// Whether a last value such as =a/ closes the element is for the tokenizer to say. To a link, it makes no difference.
	return html.StartTagToken, token == lex.StartTagCloseToken && (t.raw[len(t.raw)-2] != '/' || t.name == atom.A)
}

// lexHeldText reads what a script, a title or the like holds.
func (t *tokenStream) lexHeldText(rest []byte) (ok bool) {
	if t.textOf == atom.Noscript || t.textOf == atom.Noembed || t.textOf == atom.Noframes {
		return false // the lexer takes these for markup
	}
	t.skipText(bytes.Index(rest, []byte("</")))
	token, text := t.lexer.Next()
	// The lexer also stops at </title-x>, and has its own rules for a comment in a script.
	ok = token == lex.TextToken && startsWithEndTag(rest[len(text):], t.textOf) && !bytes.Contains(text, []byte("<!--"))
	if ok {
		t.raw = rest[:len(text)]
	}
	return ok
}

// lexOther reads text, an end tag or a comment.
func (t *tokenStream) lexOther(rest []byte) (kind html.TokenType, ok bool) {
	skipped := 0
	if rest[0] != '<' {
		skipped = t.skipText(bytes.IndexByte(rest, '<'))
	}
	token, data := t.lexer.Next()
	raw := rest[:len(data)]
	switch token {
	case lex.TextToken: // to the lexer, so are </> and CDATA
		kind = html.TextToken
		ok = raw[0] != '<' && (len(raw) == skipped || !bytes.Contains(raw, []byte("</")))
	case lex.EndTagToken: // an attribute's value may hold a >
		written := t.readName(raw)
		kind = html.EndTagToken
		ok = raw[len(raw)-1] == '>' && (len(raw) == len("</>")+len(written) || bytes.IndexByte(raw, '=') < 0)
	case lex.CommentToken, lex.DoctypeToken:
		kind = html.CommentToken
		ok = !bytes.HasPrefix(raw, []byte("<!-->")) && !bytes.HasPrefix(raw, []byte("<!--->"))
	}
	t.raw = raw
	return kind, ok
}

// skipText moves the lexer to the first place where a text can end, if there is one. It would go there a byte at a time.
func (t *tokenStream) skipText(firstEnd int) (skipped int) {
	skipped = max(firstEnd, 0)
	t.input.Move(skipped)
	return skipped
}

// tokenise reads one token with the tokenizer, and sets the lexer to go on after it.
func (t *tokenStream) tokenise(rest []byte) html.TokenType {
	var z *html.Tokenizer
	if t.textOf == 0 {
		z = html.NewTokenizer(bytes.NewReader(rest))
	} else {
		z = tokenizerAt(t.markup[t.end-len(t.raw):]) // the start tag says where its text ends
	}
	z.AllowCDATA(t.hasCDATA)
	kind := z.Next()
	t.raw = rest[:len(z.Raw())]
	if isStartTag(kind) || kind == html.EndTagToken {
		t.readName(t.raw)
	}
	t.input.Move(max(t.end+len(t.raw)-t.input.Offset(), 0))
	t.input.Skip()
	t.resetLexer()
	return kind
}

// tokenizerAt returns a tokenizer that has read the first token of markup.
func tokenizerAt(markup []byte) *html.Tokenizer {
	z := html.NewTokenizer(bytes.NewReader(markup))
	z.Next()
	return z
}

func (t *tokenStream) readName(markup []byte) (written []byte) {
	written = tagName(markup)
	t.name = lookupName(written)
	return written
}

// writtenName returns the current tag's name as the page has it.
func (t *tokenStream) writtenName() []byte { return tagName(t.raw) }

// attributes returns those of the current start tag, as readAttributes does. A key may repeat.
func (t *tokenStream) attributes() attributes {
	if !t.attrsKnown {
		t.attrs = t.appendAttributes(t.attrs[:0])
		t.attrsKnown = true
	}
	return t.attrs
}

func (t *tokenStream) appendAttributes(attrs attributes) attributes {
	if t.reader != byLexer {
		return readAttributes(tokenizerAt(t.raw), t.name, attrs)
	}
	given := len(attrs)
	for i, key := range t.keys {
		if !isUsed(t.name, key) {
			continue
		}
		value, ok := plainValue(t.values[i])
		if !ok {
			return readAttributes(tokenizerAt(t.raw), t.name, attrs[:given])
		}
		attrs = append(attrs, html.Attribute{Key: atom.String(key), Val: value})
	}
	return attrs
}

// plainValue returns an attribute's value, unless it has more to decode than &amp;.
func plainValue(written []byte) (value string, ok bool) {
	if len(written) > 0 && (written[0] == '"' || written[0] == '\'') {
		written = written[1 : len(written)-1]
	}
	hasAmpersand := false
	for i, c := range written {
		switch {
		case c > '&':
		case c == 0, c == '\r', c == '&' && !bytes.HasPrefix(written[i:], []byte("&amp;")):
			return "", false
		case c == '&':
			hasAmpersand = true
		}
	}
	if hasAmpersand {
		return strings.ReplaceAll(string(written), "&amp;", "&"), true
	}
	return string(written), true
}

// startsText reports whether what follows a start tag is text and not markup.
func startsText(name atom.Atom) bool {
	return holdsText(name) || name == atom.Textarea || name == atom.Xmp || name == atom.Plaintext
}

func isStartTag(kind html.TokenType) bool {
	return kind == html.StartTagToken || kind == html.SelfClosingTagToken
}

func startsWithEndTag(markup []byte, name atom.Atom) bool {
	length := len("</") + len(name.String())
	return len(markup) > length && markup[0] == '<' && markup[1] == '/' && lookupName(tagName(markup[:length+1])) == name
}
