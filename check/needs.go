package check

import (
	"slices"
	"strings"

	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/record"
	"seoaudit/sitemap"
)

var (
	robotsUnread        = message.Define("skipped.robots-unread", "robots.txt could not be read.")
	robotsNotText       = message.Define("skipped.robots-not-text", "robots.txt is not plain text.")
	usualSitemapsUnread = message.Define("skipped.usual-sitemaps-unread", "The usual sitemap addresses could not be read.")
	noSitemapRead       = message.Define("skipped.no-sitemap-read", "No sitemap was read.")
	nothingListed       = message.Define("skipped.nothing-listed", "No URL was read from a sitemap.")
	noPageRead          = message.Define("skipped.no-page-read", "No page was read.")
	onlyShells          = message.Define("skipped.only-shells", "Every page is empty until scripts run.")
	noHTML              = message.Define("skipped.no-html", "No HTML page was read.")
	noLinkRead          = message.Define("skipped.no-link-read", "No linked URL was read.")
	noBlockedRead       = message.Define("skipped.no-blocked-read", "No blocked URL was looked at.")
	homeUnread          = message.Define("skipped.home-unread", "The home page was not read.")
	linksNotFollowed    = message.Define("skipped.links-not-followed", "Links were not followed.")
	someSitemapUnread   = message.Define("skipped.some-sitemap-unread", "Not every sitemap could be read.")
	madeUpOutside       = message.Define("skipped.made-up-outside", "The made-up address was outside the site's folder.")
	madeUpUnread        = message.Define("skipped.made-up-unread",
		"A made-up address was not requested, or gave no usable answer.")
	noTwin = message.Define("skipped.no-twin",
		"The site's address has no other http, https or www form that answered.")
	noneRendered  = message.Define("skipped.none-rendered", "Pages were not rendered in a browser.")
	scriptsRun    = message.Define("skipped.scripts-run", "Scripts were run instead.")
	noListedRead  = message.Define("skipped.no-listed-read", "No listed page was read.")
	blockedCaveat = message.DefinePlural("caveat.blocked",
		"%[1]d blocked URL not looked at.",
		"%[1]d blocked URLs not looked at.")
	twinsCaveat = message.DefinePlural("caveat.twins",
		"No usable answer from %[1]d other form of the site's address.",
		"No usable answer from %[1]d other forms of the site's address.")
	linkedCaveat = message.DefinePlural("caveat.linked",
		"%[1]d linked URL not read, and so not tested.",
		"%[1]d linked URLs not read, and so not tested.")
	unrenderedCaveat = message.DefinePlural("caveat.unrendered",
		"%[1]d page not rendered, and so not tested.",
		"%[1]d pages not rendered, and so not tested.")
	unreadCaveat = message.DefinePlural("caveat.unread",
		"%[1]d URL not read, and so not tested.",
		"%[1]d URLs not read, and so not tested.")
	shellsCaveat = message.DefinePlural("caveat.shells",
		"%[1]d page empty until scripts run, and so not tested.",
		"%[1]d pages empty until scripts run, and so not tested.")
	rulesCaveat = message.DefinePlural("caveat.rules",
		"%[1]d listed URL under a robots.txt that could not be read, and so not tested.",
		"%[1]d listed URLs under a robots.txt that could not be read, and so not tested.")
	sitemapsCaveat = message.DefinePlural("caveat.sitemaps",
		"%[1]d sitemap not read, and so not tested.",
		"%[1]d sitemaps not read, and so not tested.")
	hreflangCaveat = message.DefinePlural("caveat.hreflang",
		"%[1]d page with language links that were not read, and so not tested.",
		"%[1]d pages with language links that were not read, and so not tested.")
	hreflangDropped    = message.Define("skipped.hreflang-dropped", "Search engines read none of the site's language links.")
	noEarlierPages     = message.Define("skipped.no-earlier-pages", "No page is known from an earlier audit.")
	otherCrawlersPages = message.Define("skipped.other-crawlers-pages", "The earlier audit's pages are those of another crawler.")
	noClicks           = message.Define("skipped.no-clicks", "No list gave clicks for a URL of the site.")
	noClickedRead      = message.Define("skipped.no-clicked-read", "No URL with clicks was read.")
	olderPages         = message.Define("skipped.older-pages",
		"The site was read by an earlier version of the audit, which did not keep what this check needs.")
)

// A Need is a set of inputs that a check cannot do without.
type Need uint64

// The inputs.
const (
	RobotsAnswer Need = 1 << iota // any answer for robots.txt that can be trusted
	Rules                         // robots.txt, or the knowledge that there is none
	SitemapSearch
	SitemapFiles
	Listings
	Response
	BlockedResponse
	HomePage
	LinkCrawl
	AllLinks
	AllSitemaps
	MadeUpAddress
	Twins
	RenderedPages
	RawPages
	SitemapBody    // a sitemap address that answered 2xx
	SitemapEntries // one whose body is a sitemap
	Content        // a page that answered 2xx
	Text           // an HTML page that does not leave its content to scripts
	LinkTargets
	Hreflang
	RobotsLines  // a robots.txt that is text, if there is one
	Referrers    // the pages that link to the subject or use it
	OtherPages   // those that the subject is compared with
	HomeAnswer   // whatever its status
	EarlierPages // an inventory
	Clicks
	Inspections
	MapRows
	Staging
	VerifiedLogs // the crawler's hits on this site
	LongLogs
	ReadHits
	CodeFiles       // the answers for scripts and style sheets
	CountedHreflang // unless the site has none at all
)

// Pages is any of the inputs that only fetching pages gives.
const Pages = Response | Content | Text | Hreflang | HomePage | MadeUpAddress | EarlierPages | Clicks | MapRows

type input struct {
	need Need
	name string
	// lacking says why the input is missing, if it is.
	lacking func(*Site) message.Message
}

var inputs = []input{
	{RobotsAnswer, "an answer for robots.txt", func(s *Site) message.Message {
		return unless(s.HomeRobots().Answer.Failure == nil, robotsUnread)
	}},
	{Rules, "robots.txt", func(s *Site) message.Message { return unless(s.HomeRobots().Known, robotsUnread) }},
	{RobotsLines, "a robots.txt in plain text", func(s *Site) message.Message {
		return unless(s.HomeRobots().NotText.IsZero(), robotsNotText)
	}},
	{SitemapSearch, "an answer for each usual sitemap address", func(s *Site) message.Message {
		if s.withholdsSitemap() {
			return sitemapWithheld.With()
		}
		searched := slices.ContainsFunc(s.Run.Sitemaps, func(root record.SitemapRoot) bool { return root.Via == record.Guessed })
		return unless(len(s.Sitemaps) > 0 || len(s.unreadSitemaps) == 0 && searched, usualSitemapsUnread)
	}},
	{SitemapFiles, "a sitemap", func(s *Site) message.Message {
		if s.withholdsSitemap() {
			return sitemapWithheld.With()
		}
		return unless(s.Coverage.sitemapsAnswered > 0, noSitemapRead)
	}},
	{SitemapBody, "a sitemap that answers 200", func(s *Site) message.Message {
		return unless(slices.ContainsFunc(s.Sitemaps, (*Sitemap).hasBody), noSitemapRead)
	}},
	{SitemapEntries, "a sitemap's content", func(s *Site) message.Message {
		return unless(slices.ContainsFunc(s.Sitemaps, (*Sitemap).hasContent), noSitemapRead)
	}},
	{Listings, "listed URLs", func(s *Site) message.Message { return unless(s.Listed.Total() > 0, nothingListed) }},
	{Response, "pages", func(s *Site) message.Message { return unless(s.Coverage.Read > 0, noPageRead) }},
	{Content, "pages that answer 200", func(s *Site) message.Message { return unless(s.Coverage.served > 0, noPageRead) }},
	{Text, "HTML pages with their content in place", func(s *Site) message.Message {
		if s.Coverage.shells > 0 {
			return unless(s.Coverage.html > s.Coverage.shells, onlyShells)
		}
		return unless(s.Coverage.html > 0, noHTML)
	}},
	{Hreflang, "pages, or hreflang in a sitemap", func(s *Site) message.Message {
		return unless(s.Coverage.served > 0 || slices.ContainsFunc(s.Sitemaps, (*Sitemap).hasHreflang), noPageRead)
	}},
	{CountedHreflang, "hreflang links that search engines read, if there are any", func(s *Site) message.Message {
		return when(s.allHreflangDropped(), hreflangDropped)
	}},
	{LinkTargets, "answers from linked URLs", func(s *Site) message.Message {
		return unless(s.links.targetsRead > 0 || s.links.targetsUnread == 0, noLinkRead)
	}},
	{BlockedResponse, "the pages behind a block", func(s *Site) message.Message {
		return unless(s.Coverage.BlockedUnseen == 0 || s.Coverage.blockedRead > 0, noBlockedRead)
	}},
	{HomePage, "the home page", func(s *Site) message.Message { return unless(s.Home.Read() && s.Home.Status < 300, homeUnread) }},
	{HomeAnswer, "an answer for the home page", func(s *Site) message.Message { return unless(s.Home.Read(), homeUnread) }},
	{EarlierPages, "the pages of an earlier audit", func(s *Site) message.Message {
		switch {
		case len(s.Inventory.Pages) == 0:
			return noEarlierPages.With()
		case !s.hasOwnInventory():
			return otherCrawlersPages.With()
		}
		return unless(s.uncheckedPages < len(s.Inventory.Pages), noPageRead)
	}},
	{Clicks, "a list of URLs with their clicks", func(s *Site) message.Message {
		checked, unchecked := s.countClicked()
		if unchecked > 0 {
			return unless(checked > 0, noClickedRead)
		}
		return unless(checked > 0, noClicks)
	}},
	{Inspections, "pages inspected in Search Console", (*Site).whyNoInspections},
	{CodeFiles, "answers for scripts and style sheets", (*Site).whyNoCode},
	{MapRows, "a redirect map", (*Site).whyNoRows},
	{Staging, "--staging", func(s *Site) message.Message { return unless(s.Run.Settings.Staging != "", notStaging) }},
	{VerifiedLogs, "access logs with verified hits", (*Site).WhyLogsProveNothing},
	{LongLogs, "14 whole days of logs", (*Site).whyLogsTooShort},
	{ReadHits, "verdicts for the crawled addresses", (*Site).whyWasteUnknown},
	{LinkCrawl, "a link crawl", func(s *Site) message.Message { return unless(s.Run.FollowedLinks, linksNotFollowed) }},
	{AllLinks, "a link crawl that nothing cut short", func(s *Site) message.Message { return s.links.gap }},
	{AllSitemaps, "every sitemap", func(s *Site) message.Message { return unless(s.allSitemapsRead, someSitemapUnread) }},
	{MadeUpAddress, "an answer for a made-up address", func(s *Site) message.Message {
		if s.InFolder() {
			return madeUpOutside.With()
		}
		return unless(s.Run.MadeUp != nil, madeUpUnread)
	}},
	{Twins, "an answer from the site's http, https or www twin", func(s *Site) message.Message {
		return unless(len(s.twins()) > 1, noTwin)
	}},
	{RenderedPages, "rendered pages", func(s *Site) message.Message { return unless(s.Coverage.Rendered > 0, noneRendered) }},
	{RawPages, "an audit without --render", func(s *Site) message.Message { return unless(!s.Run.Settings.Render, scriptsRun) }},
}

func (m *Sitemap) hasBody() bool { return m.Answered() && m.Answer.Status < 300 }

func (m *Sitemap) hasContent() bool {
	return m.Answer.Summary.Size > 0 && !m.has(sitemap.Unreadable) || m.has(sitemap.Malformed)
}

func (m *Sitemap) hasHreflang() bool { return m.Answered() && len(m.Answer.Alternates) > 0 }

func (n Need) lacking(s *Site) message.Message {
	if reason := n.lackingOnStaging(s); !reason.IsZero() {
		return reason
	}
	for _, in := range inputs {
		if n&in.need == 0 {
			continue
		}
		if reason := in.lacking(s); !reason.IsZero() {
			return reason
		}
	}
	return when(n&Listings != 0 && n&Response != 0 && s.Coverage.listedRead == 0, noListedRead)
}

func (s *Site) noteExtractor(seen *record.Page) {
	if seen.Failure != nil {
		return
	}
	version := max(seen.Version, 1)
	if s.oldestExtractor == 0 || version < s.oldestExtractor {
		s.oldestExtractor = version
	}
}

// TooOldFor reports whether some of the run's pages or sitemaps were stored without the facts that a check reads.
func (s *Site) TooOldFor(c *Check) bool {
	if c.MinSitemapVersion > 0 && slices.ContainsFunc(s.Sitemaps, func(m *Sitemap) bool { return m.predates(c.MinSitemapVersion) }) {
		return true
	}
	return s.oldestExtractor > 0 && s.oldestExtractor < c.MinExtractor
}

// caveat says what a check with these needs could not see, so that a pass claims no more than was tested.
func (n Need) caveat(s *Site) message.Message {
	unread := s.All[Unverified] + s.Coverage.leftOut
	switch {
	case n&LongLogs != 0 && s.Logs != nil:
		return message.Join(s.logsCaveat(), s.NewerThanLogs())
	case n&VerifiedLogs != 0 && s.Logs != nil:
		return s.logsCaveat()
	case n&EarlierPages != 0:
		return when(s.uncheckedPages > 0, unreadCaveat, message.Number(s.uncheckedPages))
	case n&Clicks != 0:
		_, unchecked := s.countClicked()
		return when(unchecked > 0, unreadCaveat, message.Number(unchecked))
	case n&Inspections != 0:
		return s.inspectionsCaveat()
	case n&MapRows != 0:
		return when(s.untestedRows() > 0, rowsCaveat, message.Number(s.untestedRows()))
	case n&CodeFiles != 0 && s.code.unread > 0:
		return counted(codeCaveat, s.code.unread)
	case n&HomeAnswer != 0:
		return nothing
	case n&BlockedResponse != 0 && s.Coverage.BlockedUnseen > 0:
		return counted(blockedCaveat, s.Coverage.BlockedUnseen)
	case n&Twins != 0 && len(s.twins()) < len(page.Twins(s.Origin)):
		return counted(twinsCaveat, len(page.Twins(s.Origin))-len(s.twins()))
	case n&LinkTargets != 0 && s.links.targetsUnread > 0:
		return counted(linkedCaveat, s.links.targetsUnread)
	case n&RenderedPages != 0 && s.Coverage.Unrendered > 0:
		return counted(unrenderedCaveat, s.Coverage.Unrendered)
	case n&(Response|Content|Text|Hreflang) != 0 && unread > 0:
		return counted(unreadCaveat, unread)
	case n&CountedHreflang != 0 && s.dropped.hreflangPages > 0:
		return counted(hreflangCaveat, s.dropped.hreflangPages)
	case n&Text != 0 && s.Coverage.shells > 0:
		return counted(shellsCaveat, s.Coverage.shells)
	case n&Rules != 0 && n&Listings != 0 && s.Coverage.listedWithoutRules > 0:
		return counted(rulesCaveat, s.Coverage.listedWithoutRules)
	case n&(SitemapFiles|SitemapBody|SitemapEntries|Listings) != 0 && len(s.unreadSitemaps) > 0:
		return counted(sitemapsCaveat, len(s.unreadSitemaps))
	}
	return nothing
}

// String lists the inputs in words.
func (n Need) String() string {
	var names []string
	for _, in := range inputs {
		if n&in.need != 0 {
			names = append(names, in.name)
		}
	}
	return strings.Join(names, ", ")
}
