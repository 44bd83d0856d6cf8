package page

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"seoaudit/platform"
)

// maxClones bounds the nodes that a full parse may add by reopening unclosed
// formatting elements, which it does again for each new block.
const maxClones = 1 << 20

// A scanner reads a page from its token stream. It passes on the tags
// of the head and the body, and notes when only a tree can be trusted.
type scanner struct {
	tokens  *tokenStream
	signals *signals
	xhtml   bool // any element may close itself

	inBody      bool
	headClosed  bool   // by the author's </head>
	bodyCause   string // what began the body while the head was open
	headEndedBy string // bodyCause, once a later </head> shows that it came early

	textOf    atom.Atom // the element whose start tag came last, if its content is one text token
	templates int
	foreign   foreignStack
	text      *visibleText
	main      mainText
	heading   heading
	inJSONLD  bool // the last script is JSON-LD
	nextJS    bool
	marks     platform.Set // of the outer elements
	sawDiv    bool

	treeMayDiffer     bool // from what the stream gave
	treeLosesContent  bool // the parser would drop the rest of the page
	inTable           bool // a table has begun, which may move what follows it forward
	firstWinsElements int  // titles, bases and refreshes since then, whose order matters
	formatting        int  // unclosed formatting elements
	clones            int
}

// newScanner adds to the signals and the text of e.
func newScanner(markup []byte, tokens *tokenStream, e *Extractor) *scanner {
	tokens.reset(markup)
	return &scanner{tokens: tokens, signals: &e.signals, text: &e.text}
}

// needsTree reports whether a full parse would read the page better.
func (s *scanner) needsTree() bool {
	return (s.treeMayDiffer || s.firstWinsElements > 1) && !s.xhtml && !s.treeLosesContent && s.clones <= maxClones
}

func (s *scanner) run() {
	for {
		token := s.tokens.next()
		raw := s.tokens.raw
		textOf := s.textOf
		s.textOf = 0
		switch token {
		case html.ErrorToken:
			s.endHeading()
			return
		case html.TextToken:
			s.readText(raw, textOf)
		case html.StartTagToken, html.SelfClosingTagToken:
			s.readStartTag(raw, token == html.SelfClosingTagToken)
		case html.EndTagToken:
			s.readEndTag(s.tokens.name)
		}
		if textOf == atom.Title && s.templates == 0 {
			s.signals.addTitle(s.source(), "") // an empty title is still the first
		}
	}
}

func (s *scanner) readText(raw []byte, textOf atom.Atom) {
	if s.templates > 0 {
		return
	}
	switch textOf {
	case atom.Title:
		s.signals.addTitle(s.source(), strings.ReplaceAll(html.UnescapeString(string(raw)), "\x00", "\ufffd"))
	case atom.Noscript:
		s.signals.addNoscript(raw)
	case atom.Script:
		s.nextJS = s.nextJS || bytes.Contains(raw[:min(len(raw), 32)], []byte("self.__next_f"))
		if s.inJSONLD {
			s.signals.addJSONLD(raw)
		}
	case atom.Style, atom.Iframe, atom.Noembed, atom.Noframes:
	default:
		if !s.inBody {
			if strings.TrimLeftFunc(html.UnescapeString(string(raw)), isSpace) == "" {
				return
			}
			s.beginBody("text")
		}
		if !s.foreign.hidesText() {
			s.text.add(raw)
			s.main.add(raw)
		}
		if s.heading.isOpen && len(s.foreign) == 0 {
			s.heading.add(html.UnescapeString(string(raw)))
		}
	}
}

func (s *scanner) source() Source {
	if s.inBody {
		return Body
	}
	return Head
}

func (s *scanner) readStartTag(raw []byte, selfClosing bool) {
	name := s.tokens.name
	s.clones += s.formatting
	if len(s.foreign) > 0 && s.foreignStartTag(s.tokens.writtenName(), name, selfClosing) {
		return
	}
	if !s.inBody && s.templates == 0 {
		s.headStartTag(name)
	}
	if selfClosing && s.xhtml {
		s.tokens.nextIsMarkup()
		if name == atom.Title || name == atom.Template {
			return
		}
	} else if holdsText(name) {
		s.textOf = name
	}
	if name == atom.Image {
		name = atom.Img
	}
	if s.templates == 0 {
		s.contentStartTag(raw, name, selfClosing)
	}
	switch name {
	case atom.Svg, atom.Math:
		if !selfClosing {
			s.pushForeign(s.tokens.writtenName(), name, name == atom.Svg)
		}
	case atom.Template:
		s.templates++
		s.treeLosesContent = s.treeLosesContent || len(s.foreign) > 0
	case atom.Frameset:
		s.treeMayDiffer = true
	case atom.Frame:
		return // ignored outside a frameset
	case atom.Col:
		s.treeMayDiffer = s.treeMayDiffer || s.templates > 0 // the template then ignores most tags
	case atom.Html, atom.Body, atom.Div:
		if !s.sawDiv && s.templates == 0 {
			s.marks |= outerMarks(s.tokens.attributes())
			s.sawDiv = name == atom.Div
		}
	case atom.Table:
		s.inTable = true
	case atom.Title:
		s.countFirstWinsElement()
	default:
		if isFormatting(name) {
			s.formatting++
		}
	}
	if isSignal(name) || name == atom.Html {
		s.addElement(name)
	}
}

// contentStartTag passes a tag to the readers of the page's text.
func (s *scanner) contentStartTag(raw []byte, name atom.Atom, selfClosing bool) {
	if name == atom.Script {
		s.inJSONLD = isJSONLD(s.tokens.attributes())
	}
	if name == atom.H1 || s.heading.isOpen {
		s.headingStartTag(name, selfClosing)
	}
	if s.inBody && !s.main.done && (!selfClosing || !s.xhtml) {
		s.mainStartTag(raw, name)
	}
}

func (s *scanner) addElement(name atom.Atom) {
	if s.templates > 0 {
		return
	}
	s.signals.addElement(s.source(), name, s.tokens.attributes())
	if name == atom.Base || name == atom.Meta && isRefresh(s.tokens.attributes()) {
		s.countFirstWinsElement()
	}
}

func (s *scanner) countFirstWinsElement() {
	if s.inTable {
		s.firstWinsElements++
	}
}

func (s *scanner) readEndTag(name atom.Atom) {
	if len(s.foreign) > 0 && s.foreignEndTag(s.tokens.writtenName(), name) {
		return
	}
	if s.templates == 0 && s.main.isReading() {
		s.main.endTag(name)
	}
	if s.heading.isOpen {
		s.headingEndTag(name)
	}
	if s.inBody && s.bodyCause == s.headEndedBy && s.formatting == 0 && s.templates == 0 {
		return // as for most end tags, nothing waits for one
	}
	switch {
	case isFormatting(name):
		s.formatting = max(s.formatting-1, 0)
	case s.templates > 0:
		if name == atom.Template {
			s.templates--
		}
	case name == atom.Head:
		s.headClosed = true
		s.headEndedBy = s.bodyCause
	case name == atom.Body, name == atom.Html, name == atom.Br:
		s.beginBody(name.String())
	}
}

// headStartTag begins the body at a tag that does not belong to the head.
func (s *scanner) headStartTag(name atom.Atom) {
	switch name {
	case atom.Base, atom.Link, atom.Meta, atom.Script, atom.Title:
	case atom.Html, atom.Head, atom.Style, atom.Template, atom.Noframes, atom.Basefont, atom.Bgsound:
	case atom.Noscript:
		if s.headClosed { // the one head element that does not rejoin a closed head
			s.beginBody("")
		}
	case atom.Body, atom.Frameset:
		s.beginBody("")
	default:
		s.beginBody(clip(strings.ToLower(string(s.tokens.writtenName())), maxNameLength))
	}
}

func (s *scanner) beginBody(cause string) {
	if s.inBody {
		return
	}
	s.inBody = true
	if !s.headClosed {
		s.bodyCause = cause
	}
}

// holdsText reports whether an element's content is one text token that a visitor does not see.
func holdsText(name atom.Atom) bool {
	switch name {
	case atom.Title, atom.Script, atom.Style, atom.Noscript, atom.Iframe, atom.Noembed, atom.Noframes:
		return true
	}
	return false
}

func isFormatting(name atom.Atom) bool {
	switch name {
	case atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.Nobr, atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U:
		return true
	}
	return false
}
