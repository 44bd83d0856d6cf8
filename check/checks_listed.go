package check

import (
	"slices"

	"seoaudit/message"
	"seoaudit/page"
)

var (
	deadEntries           = message.Define("root.dead-entries", "Dead entries")
	statusRoot            = message.Define("root.status", "Status %[1]s")
	canonicalLeadsBackFix = message.Define("fix.canonical-leads-back",
		"Keep the entries, and point each canonical at the page itself: the address that it names redirects back.")
	entriesForHost  = message.Define("root.entries-for-host", "Entries for %[1]s (--host adds it to the audit)")
	listedIn        = message.Define("evidence.listed-in", "Listed in %[1]s")
	repeatedEntries = message.Define("root.repeated-entries", "Repeats")
	listedTimes     = message.DefinePlural("evidence.listed-times",
		"Listed %[1]d time, in %[2]s",
		"Listed %[1]d times, in %[2]s")
)

const inspect = "Run the URL Inspection tool in Search Console on one of the URLs. "

// OfListedURLs reports whether the check is about the pages that sitemaps list.
func (c *Check) OfListedURLs() bool { return slices.Contains(listedChecks, c) }

var listedChecks = topic("Listed URLs",
	Check{Needs: Listings | Response, Owner: SEO, Source: sitemapGuide,
		Confirm: inspect + "It should either be indexable or be gone from the sitemap."},
	&Check{
		ID: "sitemap-url-blocked", Severity: Error, Needs: Listings | Rules, Source: robotsSpec, Lifting: LiftToRank, Signs: OfFailure,
		Title: "Sitemap URLs that robots.txt blocks",
		Step:  "Decide whether %[1]s should be found",
		When:  "A listed URL is disallowed for the crawler.",
		Why: "The sitemap asks search engines to index these pages, and robots.txt forbids them to read them. " +
			"They cannot rank on their content, and may appear as bare links.",
		Fix: "If the pages should rank, remove or narrow the Disallow rule. If they should leave the results, the order matters: " +
			"take them out of the sitemap, add noindex, lift the block so that the noindex is read, " +
			"and block them again only once they have dropped out.",
		URL: func(u *URL, report Report) {
			if u.Listed() && u.Blocked() {
				report(u.Rule.root(), u.Rule.quoted)
			}
		},
	},
	&Check{
		ID: "sitemap-url-noindex", Severity: Error, Source: noindexGuide, Signs: OfNoindex,
		Title: "Sitemap URLs marked noindex",
		Step:  "Decide whether %[1]s should be found",
		When:  "A listed URL has a noindex for the crawler.",
		Why: "The sitemap asks for these pages to be indexed, and the pages themselves refuse. The noindex wins, " +
			"so they bring no search traffic.",
		Fix: "If the pages should rank, remove the noindex. If not, take them out of the sitemap.",
		URL: func(u *URL, report Report) {
			// A missing page's noindex is right: its status is the fault.
			if u.Listed() && u.Noindex != "" && !u.soft404 {
				report(forEntry(noindexRoot(u), u), message.Literal(u.Noindex))
			}
		},
	},
	&Check{
		ID: "sitemap-url-broken", Severity: Error, Source: statusGuide, Owner: Developer, Signs: OfFailure,
		Title: "Sitemap URLs that lead to an error page",
		Step:  "Restore, redirect or retire %[1]s, now showing an error",
		When:  "A listed URL answers 4xx.",
		Why:   "Search engines drop a page that is missing or forbidden, and waste visits on it for as long as the sitemap lists it.",
		Fix: "Restore each page or redirect it to its replacement, and take the dead address out of the sitemap. " +
			"If a page is live and only its entry is miswritten, correct the entry instead.",
		URL: func(u *URL, report Report) {
			if u.Listed() && u.Fails() && u.Status < 500 {
				report(forEntry(u.Sitemap.entriesRoot(deadEntries), u), answered(u.Status))
			}
		},
	},
	&Check{
		ID: "sitemap-url-server-error", Severity: Error, Source: statusGuide, Owner: Developer, Signs: OfFailure,
		Title: "Sitemap URLs on which the server fails",
		Step:  "Repair the server error on %[1]s",
		When:  "A listed URL keeps answering 5xx while the host answers other requests.",
		Why:   "Server errors make search engines crawl the whole site more slowly, and pages that keep failing are dropped.",
		Fix: "Find the error in the server's log and repair it. If a page is gone for good, " +
			"answer 404 or 410 and take it out of the sitemap.",
		URL: func(u *URL, report Report) {
			if u.Listed() && u.Fails() && u.Status >= 500 {
				report(forEntry(inFolder(statusRoot.With(plainNumber(u.Status)), u), u), answered(u.Status))
			}
		},
	},
	&Check{
		ID: "sitemap-url-redirect", Severity: Warning, Owner: Developer, Signs: OfRedirect,
		Title: "Sitemap URLs that redirect",
		Step:  "Make the sitemap and the redirects agree on %[1]s",
		When:  "A listed URL answers 3xx, other than 304, or refreshes to another URL.",
		Why: "A sitemap should name the address that is to appear in search results. " +
			"A redirecting one costs an extra visit and muddles which is meant.",
		Fix: "Where a page has moved for good to an indexable address, list that address instead and keep the redirect. " +
			"Where a redirect is temporary, loops or depends on the visitor's language, keep the entry and repair the redirect.",
		URL: func(u *URL, report Report) {
			if u.Listed() && u.Redirects() {
				report(forEntry(redirectRoot(u), u), withDifference(u.hop(), u, u.Redirect))
			}
		},
	},
	&Check{
		ID: "sitemap-url-canonicalised", Severity: Warning, Source: canonicalSpec, Signs: OfCanonical,
		Title: "Sitemap URLs that name another page as the original",
		Step:  "Decide whether search should show %[1]s or the original instead",
		When:  "A listed URL's canonical names another URL.",
		Why:   "The sitemap and the canonical disagree about which address should rank, so search engines make the choice themselves.",
		Fix: "If the canonical is right, list that address in the sitemap instead. If the page should rank itself, " +
			"point its canonical at itself.",
		URL: func(u *URL, report Report) {
			if !u.Listed() || !u.Canonicalised() || u.namesFirstPage {
				return
			}
			root := canonicalRoots.between(u, u.Canonical).from(u.canonicalSources())
			if u.CanonicalLeadsBack() {
				root.Fix = canonicalLeadsBackFix.With()
			}
			report(forEntry(root, u), withDifference(canonicalIs.WithText(u.Canonical.Address), u, u.Canonical))
		},
	},
	&Check{
		ID: "sitemap-url-off-site", Severity: Warning, Needs: Listings, Source: sitemapSpec, Owner: Developer,
		Title: "Sitemap URLs on another host",
		Step:  "Correct the domain that the sitemap gives for %[1]s",
		When:  "A listed URL is neither on the site nor on its sitemap's own host. A host whose robots.txt names the sitemap is fine.",
		Why: "Search engines ignore entries for a host that the sitemap does not speak for. " +
			"Often a staging or former domain is baked into the generator.",
		Fix: "Correct the base address in the sitemap generator. If the host does belong to the site, " +
			"audit again with --host to include it.",
		Confirm: "Open the sitemap: every address should start with the site's own.",
		URL: func(u *URL, report Report) {
			if !u.Listed() || u.OnSite || u.Sitemap.isVouchedForBy(u.robots) {
				return
			}
			host := page.Hostname(u.Address)
			if !slices.ContainsFunc(u.Sitemap.Hops, func(hop *URL) bool {
				return !hop.OnSite && page.Hostname(hop.Address) == host || page.Origin(hop.Address) == page.Origin(u.Address)
			}) {
				root := Root{What: entriesForHost.WithText(host), Origin: page.Origin(u.Sitemap.URL.Address)}
				report(root, listedIn.WithText(u.Sitemap.URL.Address))
			}
		},
	},
	&Check{
		ID: "sitemap-url-duplicate", Severity: Notice, Needs: Listings, Owner: Developer,
		Title:   "URLs listed more than once",
		Step:    "List %[1]s only once in the sitemaps",
		When:    "A URL is listed more than once, feeds and news, image and video entries aside.",
		Why:     "Repeats do no harm in search, but they inflate the counts in Search Console and hint at a fault in the generator.",
		Fix:     "List each URL in one sitemap only.",
		Confirm: "Search the sitemaps for one of the URLs: it should appear once.",
		Site: func(s *Site, about func(*URL) Report) {
			for id, count := range s.listings.count {
				if u := &s.byID[id]; count > 1 {
					second := s.listings.second[u.id]
					files := slices.Compact([]string{u.Sitemap.URL.Address, second.URL.Address})
					about(u)(second.entriesRoot(repeatedEntries), listedTimes.With(message.Number(count), few(files)))
				}
			}
		},
	},
)
