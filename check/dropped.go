package check

import (
	"cmp"
	"net/http"
	"slices"

	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/record"
)

var (
	hreflangInBody     = message.Define("root.hreflang-in-body", "Hreflang in the body")
	hreflangWithMedia  = message.Define("root.hreflang-with-attribute", "Hreflang with a %[1]s attribute")
	miswrittenHreflang = message.Define("root.miswritten-hreflang", "Miswritten hreflang")
	hreflangToHeadFix  = message.Define("fix.hreflang-to-head",
		"Move the language links to the top of the <head>, above any <img>, <div> or <iframe>.")
	hreflangFormFix = message.Define("fix.hreflang-form",
		`Write each as <link rel="alternate" hreflang="CODE" href="FULL URL">, with no other attribute and outside <noscript>.`)
	locationMissing  = message.Define("root.location-missing", "Redirects without a Location header")
	locationRepeated = message.Define("root.location-repeated", "Redirects with several Location headers")
	locationUnusable = message.Define("root.location-unusable", "Redirects whose Location is no web address")
	brokenRefresh    = message.Define("root.broken-refresh", "Refresh tags that lead nowhere")
	refreshFix       = message.Define("fix.refresh", "Replace the refresh with a 301 redirect to the full address, or remove it.")

	errNotModified = record.Decoding.Because(message.Define("failure.not-modified",
		"the server answered 304, not modified, and sent no page, although the audit had no copy"))
	errMisdirected = record.Decoding.Because(message.Define("failure.misdirected",
		"the request reached a server that does not answer for that host (421)"))
)

// droppedEvidence words the reasons for which a signal is the site's fault. Each takes the signal as written.
var droppedEvidence = map[page.DropReason]message.Code{
	page.InNoscript: message.Define("evidence.tag-in-noscript", "The tag with “%[1]s” is inside <noscript>"),
	page.Miswritten: message.Define("evidence.tag-miswritten", "The tag with “%[1]s” is miswritten"),
	page.Unusable:   message.Define("evidence.no-web-address", "“%[1]s” is no web address"),
}

// A fault is a finding that waits for its check, as it was seen on a page that is no longer at hand.
type fault struct {
	subject  *URL
	root     Root
	evidence message.Message
}

func reportAll(faults []fault, about func(*URL) Report) {
	for _, f := range faults {
		about(f.subject)(f.root, f.evidence)
	}
}

// droppedSignals gathers what pages meant to tell search engines, but may not have.
type droppedSignals struct {
	hreflang, redirects []fault
	// hreflangPages counts the pages with hreflang links that were left out.
	hreflangPages int
	// streamed counts the pages with Next.js's metadata in the body.
	streamed referrers
}

// dropped describes a signal of the page that engines do not read through the site's fault, if it has one.
func (p *Page) dropped(signal page.Signal) message.Message {
	for _, d := range p.Seen.Dropped {
		if code, isFault := droppedEvidence[d.Reason]; isFault && d.Signal == signal {
			return code.WithText(quote(d.Text))
		}
	}
	return nothing
}

// failureOf returns why an answer says nothing about its URL. A 304 tells a crawler to keep its copy, which the audit cannot see.
// A 421 from another host is about the way that the request took, as through a proxy. On the site, it is the owner's to mend.
func failureOf(u *URL, seen *record.Page) *record.Failure {
	switch {
	case seen.Failure != nil:
		return seen.Failure
	case seen.Status == http.StatusNotModified:
		return errNotModified
	case seen.Status == http.StatusMisdirectedRequest && !u.OnSite:
		return errMisdirected
	}
	return nil
}

// noteLocation takes a URL that answered 3xx.
func (d *droppedSignals) noteLocation(u *URL, seen *record.Page) {
	what := locationMissing
	switch {
	case !u.OnSite, seen.LocationFault == page.LocationOpensApp:
		return
	case seen.LocationFault == page.LocationRepeated:
		what = locationRepeated
	case seen.LocationFault == page.LocationUnusable:
		what = locationUnusable
	case u.Redirect != nil:
		return
	}
	d.redirects = append(d.redirects, fault{u, inFolder(what.With(), u), u.hop()})
}

// notePage takes one of the site's pages, once it has the alternates that count.
func (d *droppedSignals) notePage(p *Page, raw *record.Page) {
	if raw.StreamsMetadata() {
		d.streamed.add(p.rank)
	}
	if evidence := p.dropped(page.RefreshSignal); !evidence.IsZero() && !p.Refreshes {
		root := inFolder(brokenRefresh.With(), p.URL)
		root.Fix = refreshFix.With()
		d.redirects = append(d.redirects, fault{p.URL, root, evidence})
	}

	what, fix, evidence := p.droppedHreflang()
	if !evidence.IsZero() {
		root := inFolder(what, p.URL).from(FromHreflangTag)
		root.Fix = fix.With()
		d.hreflang = append(d.hreflang, fault{p.URL, root, evidence})
	}
	overLimit := func(d page.Dropped) bool { return d.Signal == page.HreflangSignal && d.Reason == page.OverLimit }
	p.lacksHreflang = !evidence.IsZero() || slices.ContainsFunc(p.Seen.Dropped, overLimit)
	d.hreflangPages += oneIf(p.lacksHreflang)
}

// droppedHreflang describes the page's first hreflang link that engines do not read, and that no other link makes up for.
func (p *Page) droppedHreflang() (what message.Message, fix message.Code, evidence message.Message) {
	if a, found := p.firstLostAlternate(); found {
		link := `hreflang="` + quote(a.Lang) + `" ` + quote(a.Written())
		if a.IgnoredFor != "" {
			return hreflangWithMedia.WithText(a.IgnoredFor), hreflangFormFix, hasAttribute.WithText(link, a.IgnoredFor)
		}
		by := p.Seen.HeadEndedBy
		return closedEarly(hreflangInBody.With(), by), hreflangToHeadFix, closedEarly(isInBody.WithText(link), by)
	}
	evidence = p.dropped(page.HreflangSignal)
	if i := slices.IndexFunc(p.Seen.Alternates, leadsNowhere); i >= 0 {
		evidence = cmp.Or(evidence, droppedEvidence[page.Unusable].WithText(quote(p.Seen.Alternates[i].Href)))
	}
	return miswrittenHreflang.With(), hreflangFormFix, evidence
}

func (p *Page) firstLostAlternate() (page.Alternate, bool) {
	if len(p.Seen.IgnoredAlternates) == 0 {
		return page.Alternate{}, false
	}
	type link struct{ code, address string }
	counted := map[link]bool{}
	for _, a := range p.Alternates {
		counted[link{a.folded, a.Target.Address}] = true
	}
	for _, a := range p.Seen.IgnoredAlternates {
		if a.URL == "" || !counted[link{foldCode(a.Lang), page.Identity(a.URL)}] {
			return a, true
		}
	}
	return page.Alternate{}, false
}

// leadsNowhere reports whether an hreflang link's address cannot be read. An empty one means the page itself.
func leadsNowhere(a page.Alternate) bool { return a.URL == "" && a.Href != "" }

// allHreflangDropped reports whether the site has hreflang links, but none that counts.
func (s *Site) allHreflangDropped() bool {
	return s.dropped.hreflangPages > 0 && !slices.ContainsFunc(s.sorted, func(u *URL) bool { return u.OnSite && len(u.Alternates) > 0 })
}
