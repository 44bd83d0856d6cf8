package page

import (
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// shopPage returns about 95 kB of cards, icons and inline script with 150 links.
func shopPage() Response {
	prose := func(n int) string { return strings.Repeat("copper kettle ", n/2) }
	cards := numbered(`<div class="card card--oak col-md-4" data-id="%08x"><div class="card__body"><h3 class="card__title">`+prose(4)+
		`</h3><svg viewBox="0 0 24 24" aria-hidden="true"><path d="M1 2l4 4 8-9"/></svg><p>`+prose(18)+` &amp; <em>`+prose(2)+
		`</em></p><span class="price">&euro;25</span></div></div>`+"\n", 19)
	state := "<script>window.state=[" + numbered(`{"id":%d,"html":"<a href='/never'>`+prose(2)+`<\/a>"},`, 32) + "]</script>\n"
	r := htmlResponse(`<!doctype html><html lang="en"><head><meta charset="utf-8"><title>` + prose(6) + `</title>
<meta name="viewport" content="width=device-width"><meta name="description" content="` + prose(22) + `">
<meta name="robots" content="index, follow"><link rel="canonical" href="https://example.com/d/page">
<link rel="stylesheet" href="/site.css"><script defer src="/site.js"></script>
<script type="application/ld+json">{"@type":"WebPage"}</script></head><body class="page"><nav><ul>` +
		numbered(`<li class="menu-item menu-item-1"><a class="menu-link" href="/shop/oak-linen-%d">`+prose(2)+`</a></li>`, 100) +
		"</ul></nav><main><p>" + prose(150) + "</p>" +
		numbered(`<a class="related" href="/blog/wool-cedar-%d">`+prose(4)+"</a>\n", 50) +
		strings.Repeat(cards+state, 8) + "</main></body></html>")
	r.Header.Set("Content-Type", "text/html; charset=utf-8")
	return r
}

// BenchmarkPage sets Observe between its floor, the bare tokens, and a full tree.
func BenchmarkPage(b *testing.B) {
	r := shopPage()
	run := func(name string, read func() (ok bool)) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(r.Body)))
			b.ReportAllocs()
			for b.Loop() {
				if !read() {
					b.Fatal("the page was misread")
				}
			}
		})
	}
	stream := newTokenStream()
	run("tokens", func() bool {
		stream.reset(r.Body)
		tokens := 0
		for stream.next() != html.ErrorToken {
			tokens++
		}
		return tokens > 0
	})
	var e Extractor
	run("observe", func() bool {
		_, links := e.Observe(r)
		return len(links) == 152
	})
	run("tree", func() bool {
		_, err := parse(r.Body)
		return err == nil
	})
}

// BenchmarkFiles reads real pages, each once, as a crawl does. The cache of tags makes one page read again and again look too fast.
func BenchmarkFiles(b *testing.B) {
	var pages []Response
	size := 0
	for _, body := range realPages(b) {
		pages = append(pages, htmlResponse(string(body)))
		size += len(body)
	}
	b.SetBytes(int64(size))
	var e Extractor
	for b.Loop() {
		for _, r := range pages {
			e.Observe(r)
		}
	}
}

func BenchmarkResolve(b *testing.B) {
	for _, ref := range []string{"/shop/oak-linen-7", "/shop/café"} {
		b.Run(ref[len("/shop/"):], func(b *testing.B) {
			for b.Loop() {
				if _, err := Resolve(testURL, ref); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
