package page

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func TestFloodsKeepNoindex(t *testing.T) {
	for name, body := range map[string]string{
		"many tags":       numbered("<meta name=robots content=x%d>", 5000) + noindex,
		"decoys":          numbered("<meta name=robots content=max-image-preview:none,x%d>", 1000) + noindex,
		"made-up names":   numbered("<meta name=x%dbot content=noindex>", 5000) + noindex,
		"long content":    `<meta name=robots content="` + numbered("x%d,", 5000) + `NOINDEX">`,
		"many canonicals": numbered("<link rel=canonical href=/%d>", 5000) + noindex,
	} {
		o, _ := new(Extractor).Observe(htmlResponse(body))
		if !slices.Contains(o.Tags, Tag{Source: Head, Name: "robots", Content: "noindex"}) {
			t.Errorf("%s: the noindex is lost", name)
		}
		if stored, err := json.Marshal(o); err != nil || len(stored) > 20_000 {
			t.Errorf("%s: %d bytes stored (%v)", name, len(stored), err)
		}
	}
}

func TestLongHeaderKeepsItsMeaning(t *testing.T) {
	r := htmlResponse("")
	r.Header.Set("X-Robots-Tag", "nofollow,"+strings.Repeat(" ", maxContentLength-len("nofollow,none"))+"nonesuch, bingbot: noindex")
	o, _ := new(Extractor).Observe(r)
	if want := []Tag{{Content: "nofollow"}, {Content: "bingbot: noindex"}}; !slices.Equal(o.Tags, want) {
		t.Errorf("got %+v, want %+v", o.Tags, want)
	}
}

func TestLimits(t *testing.T) {
	var e Extractor
	if o, links := e.Observe(htmlResponse(numbered("<a href=/%d>", MaxLinks))); o.LinksCut || len(links) != MaxLinks {
		t.Errorf("at the limit: %d links, cut %v", len(links), o.LinksCut)
	}
	manyLinks := numbered("<a href=/%d>", MaxLinks+1)
	if o, links := e.Observe(htmlResponse(manyLinks + noindex)); !o.LinksCut || len(links) != MaxLinks || len(o.Tags) != 1 {
		t.Errorf("past the limit: %d links, cut %v, tags %v", len(links), o.LinksCut, o.Tags)
	}
	const baseLength = 8000
	longBase := `<base href="/` + strings.Repeat("a", baseLength) + `/">`
	alternates := numbered("<link rel=alternate hreflang=de href=%d>", 5000)
	o, links := e.Observe(htmlResponse(longBase + alternates + numbered("<a href=%d>", 5000)))
	if !o.LinksCut || len(links) > maxLinkBytes/baseLength+1 || len(o.Alternates) > maxAlternateBytes/baseLength+1 {
		t.Errorf("long base: %d links, %d alternates", len(links), len(o.Alternates))
	}
	if o, _ := e.Observe(htmlResponse("<title>" + strings.Repeat("é", 600))); utf8.RuneCountInString(o.Title) != maxTextLength {
		t.Errorf("title of %d bytes", len(o.Title))
	}
}

func TestNoTreeForAPageThatWouldSwell(t *testing.T) {
	s := newScanner([]byte("<svg><p>"+numbered("<b id=%d>", 400)+strings.Repeat("<p>x", 10_000)), newTokenStream(), new(Extractor))
	s.run()
	if !s.treeMayDiffer || s.needsTree() {
		t.Errorf("treeMayDiffer %v, needs tree %v", s.treeMayDiffer, s.needsTree())
	}
}
