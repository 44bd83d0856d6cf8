package check

import (
	"cmp"

	"seoaudit/page"
)

// Sources is a set of the places in which a site gives its signals, and in which they are therefore edited.
type Sources uint8

// The sources.
const (
	FromRobotsFile Sources = 1 << iota
	FromRobotsTag
	FromCanonicalTag
	FromHreflangTag
	FromHeader
	FromSitemap
)

// from adds where the signals at fault are given.
func (r Root) from(sources Sources) Root {
	r.Sources |= sources
	return r
}

// headerOr returns the source of a signal that is either a header or one kind of tag.
func headerOr(kindOfTag Sources, source page.Source) Sources {
	if source == page.Header {
		return FromHeader
	}
	return kindOfTag
}

func robotsSource(t page.Tag) Sources { return headerOr(FromRobotsTag, t.Source) }

func canonicalSource(c page.Canonical) Sources { return headerOr(FromCanonicalTag, c.Source) }

// noindexSources covers every noindex of the page, as it stays hidden until all are gone.
func (p *Page) noindexSources() (sources Sources) {
	for _, t := range p.tags {
		if findTag([]*tag{t}, p.site.Crawler, saysNoindex) != nil {
			sources |= robotsSource(t.Tag)
		}
	}
	return sources
}

// keepCanonicalSources spares the details of a page that has only tags, as nearly all do.
func (p *Page) keepCanonicalSources() {
	var sources Sources
	for _, c := range p.Seen.Canonicals {
		sources |= canonicalSource(c)
	}
	if sources&FromHeader != 0 {
		p.ownDetails().canonicalFrom = sources
	}
}

func (u *URL) canonicalSources() Sources { return cmp.Or(u.canonicalFrom, FromCanonicalTag) }

func (u *URL) hreflangSources() (sources Sources) {
	for _, a := range u.Alternates {
		sources |= a.source
	}
	return sources
}
