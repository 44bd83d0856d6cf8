package check

import (
	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/record"
)

var (
	severalCanonicals       = message.Define("root.several-canonicals", "Several canonicals")
	canonicalsName          = message.Define("evidence.canonicals-name", "Canonicals name %[1]s")
	canonicalLoops          = message.Define("root.canonical-loops", "Canonical loops")
	canonicalBlocked        = message.Define("evidence.canonical-blocked", "Canonical is %[1]s, blocked by %[2]s")
	canonicalsToNoindex     = message.Define("root.canonicals-to-noindex", "Canonicals to noindex pages")
	canonicalNoindex        = message.Define("evidence.canonical-noindex", "Canonical is %[1]s, which has %[2]s")
	canonicalFails          = message.Define("evidence.canonical-fails", "Canonical is %[1]s, which answers %[2]s")
	canonicalRedirects      = message.Define("evidence.canonical-redirects", "Canonical is %[1]s, which redirects: %[2]s")
	canonicalChains         = message.Define("root.canonical-chains", "Canonical chains")
	canonicalNamesAnother   = message.Define("evidence.canonical-names-another", "Canonical is %[1]s, which names %[2]s")
	canonicalBesideNoindex  = message.Define("evidence.canonical-beside-noindex", "Canonical is %[1]s, beside %[2]s")
	canonicalsToHTTP        = message.Define("root.canonicals-to-http", "Canonicals to http")
	canonicalInsecure       = message.Define("evidence.canonical-insecure", "Canonical is %[1]s, on an https page")
	canonicalOffSite        = message.Define("evidence.canonical-off-site", "Canonical is %[1]s, on another site")
	emptyCanonicals         = message.Define("root.empty-canonicals", "Canonicals without an address")
	namesNoAddress          = message.Define("evidence.names-no-address", "%[1]s names no web address")
	canonicalsWithAttribute = message.Define("root.canonicals-with-attribute", "Canonicals with a %[1]s attribute")
	hasAttribute            = message.Define("evidence.has-attribute", "%[1]s has a %[2]s attribute")
	canonicalsInBody        = message.Define("root.canonicals-in-body", "Canonicals in the body")
	miswrittenCanonicals    = message.Define("root.miswritten-canonicals", "Miswritten canonicals")
	isInBody                = message.Define("evidence.is-in-body", "%[1]s is in the body")
	relativeCanonicals      = message.Define("root.relative-canonicals", "Relative canonicals")
	noCanonical             = message.Define("root.no-canonical", "No canonical")
	noCanonicalTag          = message.Define("evidence.no-canonical-tag", "No canonical tag or header")
)

// target makes a check of a test on the other URL that a page's canonical names.
// The first page of a list is the wrong target whatever its state, and has a check of its own.
func target(test func(u, target *URL, report Report)) func(*URL, Report) {
	return func(u *URL, report Report) {
		if u.OnSite && u.Canonicalised() && !u.namesFirstPage {
			test(u, u.Canonical, func(root Root, evidence message.Message) { report(root.from(u.canonicalSources()), evidence) })
		}
	}
}

var canonicalChecks = topic("Canonicals",
	Check{Needs: Content, Owner: Developer, Source: canonicalSpec,
		Confirm: inspect + "The user-declared canonical should be the address that is meant to rank, and Google should select the same."},
	&Check{
		ID: "canonical-conflict", Severity: Error,
		Title: "Pages with canonicals that disagree",
		Step:  "Name just one original (canonical) on %[1]s",
		When:  "Two canonical tags or Link headers that count name different URLs. Repeats are fine.",
		Why:   "Search engines then ignore them all and choose for themselves.",
		Fix:   "Keep one canonical on each page. A theme and a plugin often add one each.",
		Page: func(p *Page, report Report) {
			if len(p.canonicals) > 1 && !p.scriptsChangeCanonical() {
				root := inFolder(severalCanonicals.With(), p.URL).from(p.canonicalSources())
				report(root, canonicalsName.With(few(addresses(p.canonicals))))
			}
		},
	},
	&Check{
		ID: "canonical-loop", Severity: Error, Signs: OfCanonical,
		Title: "Canonicals that point at each other",
		Step:  "Choose one original (canonical) for %[1]s",
		When:  "Following canonicals leads back to the page.",
		Why:   "Each page names another as the original, so none is, and search engines choose for themselves.",
		Fix:   "Choose the page that should rank, point its canonical at itself and the others' at it.",
		URL: func(u *URL, report Report) {
			if loop := canonicalLoop(u); loop != nil && u.OnSite {
				report(inFolder(canonicalLoops.With(), u).from(u.canonicalSources()), message.Literal(arrows(loop)))
			}
		},
	},
	&Check{
		ID: "canonical-target-blocked", Severity: Error, Needs: Content | Rules, Signs: OfCanonical,
		Title: "Canonicals that point to a blocked page",
		Step:  "Unblock the page that is named as the original of %[1]s",
		When:  "The canonical's target is disallowed.",
		Why:   "Search engines may not read the page that is named as the original, so neither version ranks as it should.",
		Fix:   "Lift the Disallow rule, or point the canonical at a page that can be crawled.",
		URL: target(func(_, t *URL, report Report) {
			if t.Blocked() {
				report(t.Rule.root(), canonicalBlocked.WithText(t.Address, t.Rule.Text))
			}
		}),
	},
	&Check{
		ID: "canonical-target-noindex", Severity: Error, Signs: OfCanonical,
		Title: "Canonicals that point to a noindex page",
		Step:  "Give %[1]s an original (canonical) that can be found",
		When: "The canonical's target is noindex. A refresh page, as site generators write for an old address, " +
			"counts as a redirect alone.",
		Why: "The page hands its place to one that refuses to be indexed, so both may vanish from search.",
		Fix: "Remove the noindex from the target, or point the canonical at an indexable page.",
		URL: target(func(u, t *URL, report Report) {
			if t.Noindex != "" && !t.Refreshes {
				report(inFolder(canonicalsToNoindex.With(), u).from(t.noindexFrom), canonicalNoindex.WithText(t.Address, t.Noindex))
			}
		}),
	},
	&Check{
		ID: "canonical-target-broken", Severity: Error, Signs: OfCanonical,
		Title: "Canonicals that point to an error page",
		Step:  "Give %[1]s an original (canonical) that works",
		When:  "The canonical's target answers 4xx or 5xx.",
		Why:   "The page that is named as the original does not work, so search engines ignore the canonical or drop both.",
		Fix:   "Point the canonical at a page that works, which is usually the page itself.",
		URL: target(func(u, t *URL, report Report) {
			if t.Fails() {
				report(canonicalRoots.between(u, t), canonicalFails.With(message.Text(t.Address), answered(t.Status)))
			}
		}),
	},
	&Check{
		ID: "canonical-target-redirect", Severity: Warning, Signs: OfCanonical,
		Title: "Canonicals that point to a redirect",
		Step:  "Name the final address as the original (canonical) of %[1]s",
		When:  "The canonical's target redirects.",
		Why:   "The canonical names one address and the redirect another, which weakens both signals.",
		Fix:   "Point the canonical at the redirect's final address.",
		URL: target(func(u, t *URL, report Report) {
			if t.Redirects() {
				report(canonicalRoots.between(u, t), canonicalRedirects.With(message.Text(t.Address), t.hop()))
			}
		}),
	},
	&Check{
		ID: "canonical-chain", Severity: Warning, Signs: OfCanonical,
		Title: "Canonicals that point to another copy",
		Step:  "Point %[1]s straight at the real original (canonical)",
		When:  "The canonical's target names yet another URL, and is not a refresh page.",
		Why:   "Search engines may not follow a chain of canonicals to its end.",
		Fix:   "Point each canonical straight at the page that should rank.",
		URL: target(func(u, t *URL, report Report) {
			if t.Canonicalised() && !t.Refreshes && canonicalLoop(u) == nil {
				report(inFolder(canonicalChains.With(), u), canonicalNamesAnother.WithText(t.Address, t.Canonical.Address))
			}
		}),
	},
	&Check{
		ID: "canonical-with-noindex", Severity: Warning, Owner: SEO, Signs: OfNoindex | OfCanonical,
		Title: "Pages with both noindex and a canonical to another page",
		Step:  "Choose between hiding %[1]s and naming another page as the original",
		When:  "A page is noindex, and its canonical names another URL.",
		Why: "One says that the page should vanish and the other that it is the same as a page that should rank. " +
			"Engines may follow either.",
		Fix: "Keep the canonical for a copy, or the noindex for a page that should vanish, but not both.",
		// A refresh page, as static site generators write them, carries both on purpose.
		URL: target(func(u, t *URL, report Report) {
			if u.Noindex != "" && !u.Refreshes && !u.soft404 {
				report(noindexRoot(u), canonicalBesideNoindex.WithText(t.Address, u.Noindex))
			}
		}),
	},
	&Check{
		ID: "canonical-to-home", Severity: Warning, Needs: Content | OtherPages, Signs: OfCanonical,
		Title: "Many pages name the home page as their original",
		Step:  "Stop marking %[1]s as a copy of the home page",
		When:  "Three or more pages with different paths name the home page as their canonical.",
		Why:   "This tells search engines that they are all copies of the home page. It is usually an address fixed in a template.",
		Fix:   "Make the template write each page's own address as its canonical.",
		Site:  canonicalsToHome,
	},
	&Check{
		ID: "canonical-downgrade", Severity: Warning, Signs: OfCanonical,
		Title: "Secure pages that name an insecure original",
		Step:  "Name the secure address as the original (canonical) of %[1]s",
		When:  "An https page's canonical names an http URL.",
		Why:   "It asks search engines to show the insecure address.",
		Fix:   "Change the site's base address to https in the CMS or template.",
		URL: target(func(u, t *URL, report Report) {
			if downgrades(u, t) {
				report(Root{What: canonicalsToHTTP.With()}, canonicalInsecure.WithText(t.Address))
			}
		}),
	},
	&Check{
		ID: "canonical-invalid", Severity: Warning,
		Title: "Canonicals that search engines ignore",
		Step:  "Repair the tag that names the original (canonical) on %[1]s",
		When: "A canonical is empty or unparsable, or has an hreflang, lang, media or type attribute. " +
			"Or the only one is miswritten or inside <noscript>.",
		Why: "The page is left without the canonical that it was meant to have.",
		Fix: `Write it as <link rel="canonical" href="FULL URL">, with no other attribute and outside <noscript>.`,
		Page: func(p *Page, report Report) {
			if evidence := p.dropped(page.CanonicalSignal); !evidence.IsZero() && len(p.Seen.Canonicals) == 0 {
				report(inFolder(miswrittenCanonicals.With(), p.URL).from(FromCanonicalTag), evidence)
			}
			for _, c := range p.Seen.Canonicals {
				switch {
				case c.Source != page.Head && c.Source != page.Header:
				case c.URL == "":
					report(inFolder(emptyCanonicals.With(), p.URL).from(canonicalSource(c)), namesNoAddress.WithText(canonicalText(c)))
				case c.IgnoredFor != "":
					root := inFolder(canonicalsWithAttribute.WithText(c.IgnoredFor), p.URL).from(canonicalSource(c))
					report(root, hasAttribute.WithText(canonicalText(c), c.IgnoredFor))
				}
			}
		},
	},
	&Check{
		ID: "canonical-outside-head", Severity: Warning, Source: metadataGuide,
		Title: "Canonicals outside the head of the page",
		Step:  "Let Google read the tag that names the original (canonical) on %[1]s",
		When: "A canonical stands in the body, and none in the head or headers says the same. " +
			"The finding names the element that closed the head early. What Next.js streams is left to metadata-streamed.",
		Why: "Google reads a canonical only in the <head>, which ends at the first element that does not belong there.",
		Fix: "Move the canonical to the top of the <head>, and move elements such as <img>, <div> and <iframe> out of the head.",
		Page: func(p *Page, report Report) {
			for _, c := range p.Seen.Canonicals {
				if c.Source != page.Body || p.Canonical != nil && p.Canonical.Address == page.Identity(c.URL) {
					continue
				}
				root := inFolder(closedEarly(canonicalsInBody.With(), p.Seen.HeadEndedBy), p.URL)
				report(root, closedEarly(isInBody.WithText(canonicalText(c)), p.Seen.HeadEndedBy))
				return
			}
		},
	},
	&Check{
		ID: "canonical-off-site", Severity: Notice, Owner: SEO, Signs: OfCanonical,
		Title: "Canonicals that point to another site",
		Step:  "Decide whether another site should be found in place of %[1]s",
		When:  "The canonical's target is on another site.",
		Why: "The other site may rank instead. That is right for a page that has moved there, " +
			"and wrong for a staging address left in a template.",
		Fix: "Check that the other site is meant to rank. If not, point the canonical at the page itself. " +
			"For an article republished from a partner, Google advises a noindex in place of the canonical.",
		URL: target(func(_, t *URL, report Report) {
			if !t.OnSite {
				report(Root{What: canonicalsToHost.WithText(page.Hostname(t.Address))}, canonicalOffSite.WithText(t.Address))
			}
		}),
	},
	&Check{
		ID: "canonical-relative", Severity: Notice,
		Title: "Canonicals that are not full URLs",
		Step:  "Write the full address in the canonical tag of %[1]s",
		When:  "A canonical that counts is not a full URL.",
		Why:   "They work, but every copy of the site on another host or scheme then names itself as the original.",
		Fix:   "Write the full address, starting with https://.",
		Page: func(p *Page, report Report) {
			for _, c := range p.Seen.Canonicals {
				if record.Counts(c) && !page.IsAbsolute(c.Written()) {
					report(Root{What: relativeCanonicals.With(), Sources: canonicalSource(c)}, message.Literal(canonicalText(c)))
					return
				}
			}
		},
	},
	&Check{
		ID: "canonical-missing", Severity: Notice, Needs: Rules | Text,
		Title: "Pages without a canonical",
		Step:  "Add a tag that names the preferred address (canonical) to %[1]s",
		When:  "An indexable HTML page declares no canonical anywhere.",
		Why:   "If the page is reached under other addresses, such as with tracking parameters, search engines choose which to show.",
		Fix:   "Add a canonical that names the page's own full address.",
		Page: func(p *Page, report Report) {
			if p.Verdict == Indexable && p.html && !p.shell && len(p.Seen.Canonicals) == 0 && p.dropped(page.CanonicalSignal).IsZero() {
				report(inFolder(noCanonical.With(), p.URL), noCanonicalTag.With())
			}
		},
	},
)

func canonicalText(c page.Canonical) string {
	if c.Source == page.Header {
		return "Link: <" + quote(c.Written()) + `>; rel="canonical"`
	}
	return `<link rel="canonical" href="` + quote(c.Written()) + `">`
}

// canonicalLoop returns the way from a page back to itself, or nil.
func canonicalLoop(u *URL) []*URL {
	if !u.Canonicalised() || !u.Canonical.Canonicalised() {
		return nil
	}
	way := []*URL{u}
	for at := u; at.Canonicalised() && len(way) <= 2*record.MaxHops; at = at.Canonical {
		way = append(way, at.Canonical)
		if at.Canonical == u {
			return way
		}
	}
	return nil
}

// wronglyNamesHome reports whether a page's canonical is the home page, though its path is another page's.
func (s *Site) wronglyNamesHome(u *URL) bool {
	if !u.OnSite || !u.Canonicalised() || u.Refreshes || u.namesFirstPage {
		return false
	}
	if u.Canonical != s.Home && (!u.Canonical.OnSite || page.Path(u.Canonical.Address) != "/") {
		return false
	}
	return !s.isHomePage(u)
}

func canonicalsToHome(s *Site, about func(*URL) Report) {
	var pages []*URL
	paths := map[string]bool{}
	for _, u := range s.URLs {
		if s.wronglyNamesHome(u) {
			pages = append(pages, u)
			paths[page.Path(fileOf(u))] = true
		}
	}
	if len(paths) >= 3 {
		for _, u := range pages {
			about(u)(Root{What: canonicalsToHomeRoot.With(), Sources: u.canonicalSources()}, canonicalIs.WithText(u.Canonical.Address))
		}
	}
}
