package page

import (
	"bytes"
	"net/http"
	"strings"

	"seoaudit/platform"
)

const (
	// MaxSize is how much of a page Googlebot reads, in bytes after decompression.
	MaxSize = 2 << 20
	// SniffSize is how much of a body that is not IsHTML is enough to tell whether it is Mislabelled.
	SniffSize = 512
	// MaxLinks is the most links that Observe returns for one page.
	MaxLinks = 20_000
)

const (
	htmlType  = "text/html"
	xhtmlType = "application/xhtml+xml"
)

// A Response is one answer from a server.
type Response struct {
	URL       string // resolved
	Status    int
	Header    http.Header
	Body      []byte // decompressed, at most MaxSize; unless IsHTML, SniffSize is enough
	Truncated bool   // there was more
}

// An Extractor turns responses into observations. The zero value is ready to
// use. It keeps buffers between calls, so each goroutine needs its own.
type Extractor struct {
	signals signals
	text    visibleText
	links   linkBuffer
}

// IsHTML reports whether a body with this Content-Type is worth reading.
// One without a type is, as Observe then looks at the bytes.
func IsHTML(contentType string) bool {
	t := mediaType(contentType)
	return t == htmlType || t == xhtmlType || t == ""
}

// Observe reads a response. The links are in document order, may repeat, and are
// valid until the next call. The Observation shares no memory with the body or the Extractor.
func (e *Extractor) Observe(r Response) (Observation, []Link) {
	o, links := e.observe(r, e.readMarkup)
	body := r.Body
	if isTooLongForWall(r.Status, e.text.text) {
		body = nil // searching it would take a third of a small page's time
	}
	if vendor := Challenge(r.Status, r.Header, body); vendor != "" {
		return Observation{Version: ExtractorVersion, Status: r.Status, Challenge: vendor}, nil
	}
	return o, links
}

func (e *Extractor) observe(r Response, readMarkup func(markup []byte, o *Observation)) (Observation, []Link) {
	o := Observation{Version: ExtractorVersion, Status: r.Status}
	contentType := r.Header.Get("Content-Type")
	o.ContentType = clip(mediaType(contentType), maxNameLength)
	o.Truncated = r.Truncated
	isPage := r.Status/100 == 2 && IsHTML(contentType)
	o.HTML = isPage && (o.ContentType != "" || looksLikeHTML(r.Body))
	o.Empty = isPage && len(bytes.TrimSpace(bytes.TrimPrefix(r.Body, utf8BOM))) == 0

	urls := pageURLs{document: newResolver(r.URL)}
	if r.Status/100 == 3 {
		o.Location = urls.resolve(Header, r.Header.Get("Location"))
		o.LocationFault = locationFault(r, o.Location)
	}
	o.Mislabelled = r.Status/100 == 2 && !isPage && isMislabelled(o.ContentType, r.Body)
	s := &e.signals
	s.reset()
	e.text.reset()
	s.addHeaders(r.Header)
	if o.HTML {
		var markup []byte
		markup, urls.encoding = decode(r.Body[:min(len(r.Body), MaxSize)], contentType)
		readMarkup(markup, &o)
		s.forgetRoutesToIDs(markup)
	}
	urls.setBase(s.base)
	s.fill(&o, &urls)
	links, cut := e.links.resolve(s.links, &urls)
	o.LinksCut = cut || s.linksCut
	if e.links.unusable != "" {
		s.drop(LinkSignal, Unusable, e.links.unusable)
	}
	o.Dropped = s.dropped
	s.fillInsecure(&o, r.URL, links)
	if o.HTML {
		o.Marks |= s.marks | platform.OfHeaders(r.Header) | assetMarks(r.URL, links)
	}
	return o, links
}

// readMarkup adds a page's elements to e.signals, and the facts about its text to o.
func (e *Extractor) readMarkup(markup []byte, o *Observation) {
	fromHeaders := e.signals // its lists only grow, so a copy keeps them as they are now
	tokens := tokenStreams.Get().(*tokenStream)
	defer tokenStreams.Put(tokens)
	s := newScanner(markup, tokens, e)
	s.xhtml = o.ContentType == xhtmlType
	s.run()
	o.HeadEndedBy = s.headEndedBy
	o.Words = s.text.count.words()
	o.TextHash = s.text.hash()
	s.main.fill(o)
	o.NextJS = s.nextJS
	o.StreamedNotFound = (s.nextJS || e.signals.nextJS) && streamsNotFound(markup)
	o.Marks = s.marks
	if !s.needsTree() {
		return
	}
	// The parser refuses very deep nesting. The stream's reading then stands.
	if tree, err := parse(markup); err == nil {
		e.signals = fromHeaders
		e.signals.addTree(tree)
	}
}

func mediaType(contentType string) string {
	if i := strings.IndexAny(contentType, ";,"); i >= 0 {
		contentType = contentType[:i]
	}
	return strings.ToLower(strings.TrimSpace(contentType))
}

func looksLikeHTML(body []byte) bool {
	return mediaType(http.DetectContentType(bytes.TrimPrefix(body, utf8BOM))) == htmlType
}
