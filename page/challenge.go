package page

import (
	"bytes"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	maxWallBytes = 64 << 10 // how much of a body is searched
	// Walls that answer 200 are small, so most ordinary pages are not searched at all.
	maxOKWallBytes = 32 << 10
)

// Challenge returns the vendor's name if a response is a bot challenge or block
// page, and otherwise "". The first 64 KiB of the body are enough.
func Challenge(status int, header http.Header, body []byte) string {
	for _, h := range wallHeaders {
		for _, value := range header[h.name] {
			if h.values == nil && status >= 400 || slices.Contains(h.values, strings.ToLower(value)) {
				return h.vendor
			}
		}
	}
	if status == http.StatusOK && len(body) > maxOKWallBytes {
		return ""
	}
	if status >= 400 && len(body) < 32 && cloudflareBan.Match(body) {
		return "Cloudflare"
	}
	body = body[:min(len(body), maxWallBytes)]
	var parts *wallParts
	for i := range walls {
		w := &walls[i]
		if !slices.Contains(w.statuses, status) || !bytes.Contains(body, []byte(w.requiredText())) {
			continue
		}
		if parts == nil {
			parts = splitWall(body)
		}
		if w.matches(status, parts) {
			return w.vendor
		}
	}
	return ""
}

// cloudflareBan is the whole body that some clients get in place of a block
// page. The other codes are faults of the site, such as a wrong DNS record.
var cloudflareBan = regexp.MustCompile(`^error code: 10(0[5-9]|1[025]|20)\s*$`)

// A wall describes one vendor's page. Every field that is set must match.
type wall struct {
	vendor   string
	statuses []int
	title    string   // the whole title, or its start if this ends in *
	code     []string // in tags or scripts, where an article that quotes them does not put them
	text     string   // in the text, as written
	bare     bool     // the page has no title and no text
}

// requiredText is a string that every match holds, so a page without it need not be tokenised.
func (w *wall) requiredText() string {
	switch {
	case len(w.code) > 0:
		return w.code[0]
	case w.text != "":
		return w.text
	}
	return w.title
}

// isTooLongForWall reports whether a page answers 200 and has so much to say that it is the site's own.
func isTooLongForWall(status int, text []byte) bool {
	const maxOKText = 2500
	return status == http.StatusOK && len(text) > maxOKText
}

func (w *wall) matches(status int, p *wallParts) bool {
	if isTooLongForWall(status, p.text) || w.bare && len(p.title)+len(p.text) > 0 {
		return false
	}
	for _, code := range w.code {
		if !bytes.Contains(p.code, []byte(code)) {
			return false
		}
	}
	start, open := strings.CutSuffix(w.title, "*")
	titled := w.title == "" || string(p.title) == w.title || open && bytes.HasPrefix(p.title, []byte(start))
	return titled && bytes.Contains(p.text, []byte(w.text))
}

type wallParts struct{ title, code, text []byte }

func splitWall(body []byte) *wallParts {
	var p wallParts
	var parent atom.Atom
	z := html.NewTokenizer(bytes.NewReader(body))
	for token := z.Next(); token != html.ErrorToken; token = z.Next() {
		raw, within := z.Raw(), parent
		parent = 0
		switch {
		case token == html.StartTagToken, token == html.SelfClosingTagToken:
			parent = lookupName(tagName(raw))
			if parent != atom.A { // a page may link to a wall without being one
				p.code = append(p.code, raw...)
			}
		case token != html.TextToken, within == atom.Style, within == atom.Noscript:
		case within == atom.Script:
			p.code = append(p.code, raw...)
		case within == atom.Title:
			p.title = append(p.title, bytes.TrimSpace(raw)...)
		default:
			p.text = append(p.text, bytes.TrimSpace(raw)...)
		}
	}
	return &p
}
