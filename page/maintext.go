package page

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	maxMainLength   = 400      // characters of Observation.MainText
	maxMainBytes    = 16 << 10 // gathered for it, white space included
	minHashedWords  = 15
	maxOpeningLines = 3
	maxOpeningBytes = 200
	lineBreak       = 0 // between blocks, while the text has the page's own line breaks
)

// A region is an open element, known by counting the tags of its name. That spares a stack of all elements.
type region struct {
	name  atom.Atom
	depth int
}

func (r *region) isOpen() bool { return r.depth > 0 }

func (r *region) start(name atom.Atom) {
	if r.isOpen() && name == r.name && name != atom.A && name != atom.P {
		r.depth++
	}
}

// end reports whether the tag closes the region.
func (r *region) end(name atom.Atom) bool {
	if !r.isOpen() || name != r.name {
		return false
	}
	r.depth--
	return r.depth == 0
}

// A role is what an element is to the main content.
type role uint8

const (
	plainRole  role = iota
	mainRole        // it is the main content
	bannerRole      // a header, or a menu by its class; an h1 inside shows that it holds content after all
	menuRole
	hiddenRole
)

// mainText finds what a page says apart from its layout: the text of its main element, or of the article with its h1,
// or else of its body. Menus, links and hidden elements are left out. It has next to no work once the text is long.
type mainText struct {
	text     []byte
	count    wordCount
	main     region
	article  region
	skipped  region
	skipRole role // of skipped
	sawH1    bool
	done     bool
}

func (m *mainText) isReading() bool { return !m.done && !m.count.isFull() }

func (m *mainText) restart() {
	m.text = m.text[:0]
	m.count = 0
}

func (m *mainText) add(raw []byte) {
	if !m.isReading() || m.skipped.isOpen() {
		return
	}
	text := " "
	if len(bytes.TrimSpace(raw)) > 0 {
		text = html.UnescapeString(string(raw))
		m.count.add(text)
	}
	m.text = append(m.text, text[:min(len(text), max(maxMainBytes-len(m.text), 0))]...)
	m.done = m.count.isFull() && m.main.isOpen()
}

// mainStartTag reads attributes only where they can change the result.
func (s *scanner) mainStartTag(raw []byte, name atom.Atom) {
	m := &s.main
	m.main.start(name)
	m.article.start(name)
	m.skipped.start(name)
	isSkipping := m.skipped.isOpen()
	mayBeMain := !m.main.isOpen() && (name == atom.Main || name != atom.A && bytes.Contains(raw, []byte("main")))
	switch {
	case isSkipping && m.skipRole == hiddenRole:
	case mayBeMain && m.roleOf(name, s.tokens.attributes()) == mainRole:
		m.restart()
		m.main = region{name, 1}
		m.skipped = region{}
	case !m.isReading(), isSkipping && (name != atom.H1 || m.skipRole == menuRole):
	default:
		m.skipped = region{}
		m.startElement(name, s.tokens.attributes())
	}
}

func (m *mainText) startElement(name atom.Atom, attrs attributes) {
	m.breakLineAt(name)
	role := m.roleOf(name, attrs)
	switch {
	case role >= bannerRole:
		m.skipped = region{name, 1}
		m.skipRole = role
	case name == atom.Article && !m.article.isOpen():
		m.article = region{name, 1}
	case name == atom.H1 && !m.sawH1 && !m.main.isOpen():
		// What little came before the h1 is the layout's.
		m.sawH1 = true
		m.restart()
		m.main = m.article
	}
}

func (m *mainText) endTag(name atom.Atom) {
	m.skipped.end(name)
	m.article.end(name)
	if m.main.end(name) {
		m.done = true
	}
	m.breakLineAt(name)
}

func (m *mainText) breakLineAt(name atom.Atom) {
	isInline := name == atom.A || name == atom.Span || isFormatting(name)
	if !isInline && len(m.text) > 0 && m.text[len(m.text)-1] != lineBreak && len(m.text) < maxMainBytes {
		m.text = append(m.text, lineBreak)
	}
}

func (m *mainText) roleOf(name atom.Atom, attrs attributes) role {
	switch name {
	case atom.A:
		if _, isLink := attrs.lookup("href"); isLink {
			return menuRole
		}
		return plainRole
	case atom.Nav, atom.Aside, atom.Footer, atom.Button, atom.Select, atom.Label, atom.Dialog, atom.Video, atom.Audio:
		return menuRole
	case atom.Main, atom.Article, atom.Header, atom.Div, atom.Section, atom.Ul, atom.Ol, atom.Form, atom.Table, atom.Td,
		atom.Span, atom.P, atom.H1, atom.H2, atom.H3:
	default:
		return plainRole
	}
	aria := attrs.get("role")
	switch {
	case isHidden(attrs), isHiddenByClass(attrs.get("class")):
		return hiddenRole
	case name == atom.Main, aria == "main":
		return mainRole
	case aria == "navigation", aria == "contentinfo", aria == "complementary", aria == "dialog", aria == "search":
		return menuRole
	case name == atom.H1, name == atom.H2, name == atom.H3, name == atom.Article:
		return plainRole
	case name == atom.Header && !m.main.isOpen(), aria == "banner", m.namesLayout(attrs.get("class") + " " + attrs.get("id")):
		return bannerRole
	}
	return plainRole
}

// isHiddenByClass knows the classes of the common style sheets. With a colon, as in md:block, another may show the element again.
func isHiddenByClass(class string) bool {
	return (hasToken(class, "hidden") || hasToken(class, "d-none") || hasToken(class, "hide")) && !strings.Contains(class, ":")
}

// namesLayout reports whether any class or id starts or ends with a word for a part of the layout, as site-footer does.
func (m *mainText) namesLayout(names string) bool {
	for name := range strings.FieldsSeq(strings.ToLower(names)) {
		words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
		if len(words) == 0 {
			continue
		}
		switch words[0] {
		case "has", "with", "no", "content", "layout": // such a wrapper holds the content too
			continue
		}
		if m.isLayoutWord(words[0]) || m.isLayoutWord(words[len(words)-1]) {
			return true
		}
	}
	return false
}

func (m *mainText) isLayoutWord(word string) bool {
	switch word {
	case "header", "masthead":
		return !m.main.isOpen()
	case "menu", "mainmenu", "nav", "navbar", "navigation", "topbar", "footer", "sidebar", "breadcrumb", "breadcrumbs",
		"cookie", "cookies", "consent", "newsletter", "modal", "related", "recommendations", "copyright":
		return true
	}
	return false
}

// fill takes o with its Words.
func (m *mainText) fill(o *Observation) {
	o.MainWords = m.count.words()
	if m.skipped.isOpen() && !m.done { // it was never closed, so it may have swallowed the content
		o.MainWords = o.Words
	}
	var lines []string
	for block := range bytes.SplitSeq(m.text, []byte{lineBreak}) {
		if words := bytes.Fields(block); len(words) > 0 {
			lines = append(lines, string(bytes.Join(words, []byte(" "))))
		}
	}
	text := strings.Join(lines, "\n")
	if m.count.words() >= minHashedWords {
		o.MainHash = xxhash.Sum64String(text)
	}
	if o.MainWords < MaxWords {
		o.MainText = clip(text, maxMainLength)
	} else {
		o.MainText = opening(lines)
	}
}

// opening returns the first lines of a long text while they are short, as on an error page that goes on to offer more.
func opening(lines []string) string {
	count, size := 0, 0
	for count < min(len(lines), maxOpeningLines) && size+len(lines[count]) <= maxOpeningBytes {
		size += len(lines[count])
		count++
	}
	if count < 2 {
		return ""
	}
	return clip(strings.Join(lines[:count], "\n"), maxMainLength)
}
