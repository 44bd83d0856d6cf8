package page

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxHeadingBytes bounds what is gathered of an h1, white space included.
const maxHeadingBytes = 16 << 10

// A heading gathers the text of one h1.
type heading struct {
	text []byte
	// For the stream: whether an h1 is open, and the elements open inside it.
	isOpen bool
	inner  []atom.Atom
}

func (h *heading) add(text string) {
	h.text = append(h.text, text[:min(len(text), maxHeadingBytes-len(h.text))]...)
}

func (h *heading) addElement(name atom.Atom, attrs attributes) {
	switch name {
	case atom.Br:
		h.add(" ")
	case atom.Img:
		h.add(" " + attrs.get("alt") + " ")
	}
}

func (h *heading) addChildren(parent *html.Node) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.TextNode:
			h.add(n.Data)
		case n.Namespace == "" && n.DataAtom != atom.Template && !holdsText(n.DataAtom):
			h.addElement(n.DataAtom, n.Attr)
			h.addChildren(n)
		}
	}
}

func (s *signals) addHeading(h *heading) {
	if s.h1 == "" {
		s.h1 = fold(strings.TrimSpace(strings.ReplaceAll(string(h.text), "\x00", "")))
	}
}

// headingStartTag follows an h1 that holds well-nested, ordinary markup. Anything else may end it, so it asks for a tree.
func (s *scanner) headingStartTag(name atom.Atom, selfClosing bool) {
	h := &s.heading
	if !h.isOpen {
		h.isOpen = name == atom.H1 && s.signals.h1 == ""
		return
	}
	switch name {
	case atom.Br, atom.Img, atom.Wbr, atom.Source, atom.Meta, atom.Link:
		h.addElement(name, s.tokens.attributes())
	case atom.Svg, atom.Math: // their end tags are foreign
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Table, atom.Caption, atom.Colgroup, atom.Col, atom.Tbody,
		atom.Thead, atom.Tfoot, atom.Tr, atom.Td, atom.Th, atom.Select, atom.Input, atom.Keygen, atom.Button, atom.Textarea,
		atom.Pre, atom.Listing, atom.Plaintext, atom.Xmp, atom.Template, atom.Form, atom.Html, atom.Head, atom.Body:
		s.treeMayDiffer = true
		s.endHeading()
	default:
		if !selfClosing || !s.xhtml {
			h.inner = append(h.inner, name)
		}
	}
}

func (s *scanner) headingEndTag(name atom.Atom) {
	h := &s.heading
	last := len(h.inner) - 1
	if last >= 0 && h.inner[last] == name {
		h.inner = h.inner[:last]
		return
	}
	s.treeMayDiffer = s.treeMayDiffer || last >= 0 || name != atom.H1
	s.endHeading()
}

func (s *scanner) endHeading() {
	s.signals.addHeading(&s.heading)
	s.heading = heading{}
}
