package words

import (
	"strconv"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/sitemap"
)

// Labels that stand in many places.
var (
	None       = message.Fixed("label.none", "None")
	Unknown    = message.Fixed("label.unknown", "Unknown")
	Yes        = message.Fixed("label.yes", "Yes")
	No         = message.Fixed("label.no", "No")
	NotChecked = message.Fixed("label.not-checked", "Not checked")

	RobotsLabel    = message.Literal("robots.txt")
	SiteLabel      = message.Fixed("label.site", "Site")
	SitemapsLabel  = message.Fixed("label.sitemaps", "Sitemaps")
	ScriptsLabel   = message.Fixed("label.scripts", "Scripts")
	LinksLabel     = message.Fixed("label.links", "Links")
	NoindexLabel   = message.Fixed("label.noindex", "Noindex")
	CanonicalLabel = message.Fixed("label.canonical", "Canonical")
	HreflangLabel  = message.Fixed("label.hreflang", "Hreflang")
	RedirectsLabel = message.Fixed("label.redirects", "Redirects")
	DepthLabel     = message.Fixed("label.click-depth", "Click depth")
	ListedIn       = message.Fixed("label.listed-in", "Listed in")
	GoogleReason   = message.Fixed("label.google-reason", "Google's reason")

	httpStatus  = message.Define("label.http-status", "Status %[1]s")
	lineNumber  = message.Define("label.line-number", "Line %[1]s")
	wholeSite   = message.Fixed("label.whole-site", "whole site")
	notASitemap = message.Fixed("label.sitemap.none", "Not a sitemap")
)

var verdictLabels = [...]message.Message{
	check.Blocked:       message.Fixed("label.verdict.blocked", "Blocked by robots.txt"),
	check.NotFetched:    message.Fixed("label.verdict.not-fetched", "Not fetched"),
	check.Unverified:    message.Fixed("label.verdict.unverified", "Unverified"),
	check.ServerError:   message.Fixed("label.verdict.server-error", "Server error"),
	check.Broken:        message.Fixed("label.verdict.broken", "Broken"),
	check.Redirect:      message.Fixed("label.verdict.redirect", "Redirect"),
	check.Noindex:       NoindexLabel,
	check.Canonicalised: message.Fixed("label.verdict.canonicalised", "Canonicalised"),
	check.Indexable:     message.Fixed("label.verdict.indexable", "Indexable"),
}

var verdictMeanings = [...]message.Message{
	check.Indexable: message.Fixed("label.meaning.indexable",
		"Nothing on the site stops it from being indexed. Whether it is, the search engine decides."),
	check.Blocked:       message.Fixed("label.meaning.blocked", "robots.txt forbids the crawler to read it."),
	check.Noindex:       message.Fixed("label.meaning.noindex", "A tag or header asks for it to be left out."),
	check.Canonicalised: message.Fixed("label.meaning.canonicalised", "It names another URL as the original."),
	check.Redirect:      message.Fixed("label.meaning.redirect", "It sends visitors to another URL."),
	check.Broken:        message.Fixed("label.meaning.broken", "It answers that it is missing or forbidden (4xx)."),
	check.ServerError:   message.Fixed("label.meaning.server-error", "The server keeps failing on it (5xx)."),
	check.Unverified:    message.Fixed("label.meaning.unverified", "The audit could not read it. That is no finding against the site."),
	check.NotFetched:    message.Fixed("label.meaning.not-fetched", "It was outside the audit's scope or limits."),
}

var severityLabels = [...]message.Message{
	check.Notice:  message.Fixed("label.severity.notice", "Notice"),
	check.Warning: message.Fixed("label.severity.warning", "Warning"),
	check.Error:   message.Fixed("label.severity.error", "Error"),
}

var severityMeanings = [...]message.Message{
	check.Error:   message.Fixed("label.meaning.error", "Keeps pages out of search, or in it against your will."),
	check.Warning: message.Fixed("label.meaning.warning", "Sends search engines mixed or wasteful signals."),
	check.Notice:  message.Fixed("label.meaning.notice", "Worth knowing; often needs no action."),
}

var sitemapFormats = map[sitemap.Format]message.Message{
	sitemap.URLSet: message.Fixed("label.sitemap.xml", "XML sitemap"),
	sitemap.Index:  message.Fixed("label.sitemap.index", "Index"),
	sitemap.Text:   message.Fixed("label.sitemap.text", "Text sitemap"),
	sitemap.RSS:    message.Fixed("label.sitemap.rss", "RSS feed"),
	sitemap.Atom:   message.Fixed("label.sitemap.atom", "Atom feed"),
}

// VerdictOrder is the order in which the reports show verdicts: the goal, the losses, then the unknown.
var VerdictOrder = []check.Verdict{check.Indexable, check.Blocked, check.Noindex, check.Canonicalised, check.Redirect,
	check.Broken, check.ServerError, check.Unverified, check.NotFetched}

// SeverityOrder puts the worst first.
var SeverityOrder = []check.Severity{check.Error, check.Warning, check.Notice}

// Verdict names a verdict.
func Verdict(v check.Verdict) message.Message { return verdictLabels[v] }

// VerdictMeaning explains a verdict to a client.
func VerdictMeaning(v check.Verdict) message.Message { return verdictMeanings[v] }

// Severity names a severity.
func Severity(s check.Severity) message.Message { return severityLabels[s] }

// SeverityMeaning explains a severity to a client.
func SeverityMeaning(s check.Severity) message.Message { return severityMeanings[s] }

// Digits is a number that counts nothing and is never grouped, such as a status or a line's.
func Digits(n int) message.Text { return message.Text(strconv.Itoa(n)) }

// Status gives "Status 404".
func Status(status int) message.Message { return httpStatus.With(Digits(status)) }

// Line gives "Line 4".
func Line(number int) message.Message { return lineNumber.With(Digits(number)) }

// WholeSite reports whether a cause affects every page. A loss of many pages ranks as high, but reaches only those.
func WholeSite(c *check.Cause) bool { return c.SiteWide() && c.Check.Needs&check.EarlierPages == 0 }

// Extent says how far a cause reaches: a fault in a file is not one URL's.
func Extent(c *check.Cause) message.Message {
	switch {
	case c.Root.Reach > 0 || c.Check.Robots == nil && c.Check.Sitemap == nil && !WholeSite(c):
		return URLs(c.Reach)
	case WholeSite(c):
		return wholeSite
	case c.Check.Robots != nil && c.Root.Line > 0:
		return Lines(len(c.Findings))
	}
	return Files(c.Reach)
}

// SitemapState says in a few words what was found at a sitemap's address.
func SitemapState(m *check.Sitemap) message.Message {
	switch {
	case !m.Answered():
		return Labelled(Verdict(check.Unverified), m.Answer.Failure.Detail)
	case m.Answer.Status >= 300:
		return Status(m.Answer.Status)
	case !m.Read():
		return notASitemap
	}
	return sitemapFormats[m.Answer.Summary.Format]
}

// DecidingLines names the rules that block the most.
func DecidingLines(a check.CrawlerAccess) []message.Message {
	const most = 3
	var lines []message.Message
	for _, rule := range a.Rules[:min(len(a.Rules), most)] {
		lines = append(lines, Labelled(Line(rule.Line), message.Literal(rule.Text)))
	}
	if more := len(a.Rules) - most; more > 0 {
		lines = append(lines, AndMoreRules(more))
	}
	return lines
}
