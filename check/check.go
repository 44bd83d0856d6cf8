// Package check judges a record: it gives each URL its verdict, takes the site
// through the catalogue of checks, and groups the findings by cause.
//
// Judging is a pure function of the record, a robots.txt and a crawler. It does
// no I/O and never reads the clock.
package check

import (
	"cmp"
	"slices"

	"seoaudit/message"
)

// Severity is how much a finding matters. A higher value is worse.
type Severity uint8

// The severities.
const (
	Notice Severity = iota + 1
	Warning
	Error
)

func (s Severity) String() string { return [...]string{"", "notice", "warning", "error"}[s] }

// Catches reports whether a gate at this severity fails on another. A gate of zero is none.
func (s Severity) Catches(found Severity) bool { return s > 0 && found >= s }

// Owner is who usually makes a fix.
type Owner string

// The owners.
const (
	Developer Owner = "Developer"
	SEO       Owner = "SEO"
	Editor    Owner = "Content editor"
	Hosting   Owner = "Hosting"
)

// Lifting says when it is right to lift the block on a finding's subject.
type Lifting uint8

// The cases for lifting a block. The proposed robots.txt files act on the first two.
const (
	LiftAlways    Lifting = iota + 1 // no page becomes indexable by it
	LiftToRank                       // if the page should rank
	LiftIfUnmeant                    // the block is often meant
)

// Signs is a set of the things about a page that one decision covers.
type Signs uint8

// The signs.
const (
	OfNoindex Signs = 1 << iota
	OfCanonical
	OfRedirect
	OfFailure
	OfHreflang
	OfText
	OfLoss // whichever of the others cost the page its place
)

// Wording is what a check tells the client, under codes.
type Wording struct {
	// Step takes one argument, the place.
	Step              message.Code
	Why, Fix, Confirm message.Message
	Title, Topic      message.Message
}

// A Source is the document that a check rests on.
type Source struct{ Name, URL string }

// A Report records a finding about the subject in hand.
type Report func(root Root, evidence message.Message)

// A Check is one entry of the catalogue. It has exactly one of the five functions.
type Check struct {
	// ID is permanent.
	ID       string
	Severity Severity
	Needs    Need
	// MinExtractor is the first page.ExtractorVersion that has the facts which it reads. It is not run on a run with older pages.
	MinExtractor int
	// MinSitemapVersion is the same for record.SitemapVersion and sitemaps.
	MinSitemapVersion int
	// Title, Why, Fix and Confirm are written for the client.
	Title, Why, Fix, Confirm string
	// Step is the title of its step in the plan. %[1]s is the place: "the 18 pages in /outlet/" or "the page /a",
	// and for a Robots or Sitemap check "robots.txt line 3" or "the sitemap /sitemap.xml".
	Step string
	// Signs lets the plan join it to checks that find the same sign on mostly the same pages.
	Signs Signs
	// When says exactly when it fires.
	When   string
	Owner  Owner
	Source Source
	Topic  string
	// SiteWide findings rank above all others of their severity.
	SiteWide bool
	// OftenMeant findings stay out of the action plan.
	OftenMeant bool
	// Refusal findings are pages that turn the crawler away, whatever their verdicts say.
	Refusal bool
	// Uncrawled findings are pages for which the access logs hold no hit.
	Uncrawled bool
	// Lifting is set if a finding is cleared by opening its subject in robots.txt.
	Lifting Lifting

	// Page sees each of the site's pages that answered 2xx, once, with all that was observed. Other URLs are not judged yet.
	Page func(p *Page, report Report)
	// URL sees every URL that the run met, with every verdict in place.
	URL     func(u *URL, report Report)
	Robots  func(r *Robots, report Report)
	Sitemap func(m *Sitemap, report Report)
	// Site is for a check that compares URLs. It names each finding's subject.
	Site func(s *Site, about func(subject *URL) Report)

	// Wording is made from the fields of the same names.
	Wording Wording

	onPage bool
}

// topic files a group of checks under a name, and fills in what they leave to it.
func topic(name string, usual Check, checks ...*Check) []*Check {
	for _, c := range checks {
		c.Topic = name
		c.Needs = cmp.Or(c.Needs, usual.Needs)
		c.Owner = cmp.Or(c.Owner, usual.Owner)
		c.Source = cmp.Or(c.Source, usual.Source)
		c.Confirm = cmp.Or(c.Confirm, usual.Confirm)
		c.Wording = Wording{
			Step: message.Define(message.Code(c.ID+".step"), c.Step),
			Why:  c.define("why", c.Why), Fix: c.define("fix", c.Fix), Confirm: c.define("confirm", c.Confirm),
			Title: c.define("title", c.Title), Topic: topicName(name),
		}
	}
	return checks
}

func (c *Check) define(part, text string) message.Message {
	return message.Fixed(message.Code(c.ID+"."+part), text)
}

var catalogue = slices.Concat(
	lostChecks,
	mapChecks,
	stagingChecks,
	logChecks,
	googleChecks,
	listedChecks,
	blockedChecks,
	robotsFileChecks,
	robotsSyntaxChecks,
	robotsRuleChecks,
	sitemapChecks,
	directiveChecks,
	renderChecks,
	canonicalChecks,
	redirectChecks,
	hreflangChecks,
	linkChecks,
	resourceChecks,
	paginationChecks,
	contentChecks,
	onPageChecks,
)

// Catalogue returns every check, by topic.
func Catalogue() []*Check { return slices.Clone(catalogue) }

// Find returns the check with an id, or nil.
func Find(id string) *Check {
	if i := slices.IndexFunc(catalogue, func(c *Check) bool { return c.ID == id }); i >= 0 {
		return catalogue[i]
	}
	return nil
}

const (
	googleDocs   = "https://developers.google.com/search/docs/"
	crawlingDocs = "https://developers.google.com/crawling/docs/"
)

var (
	robotsSpec    = Source{"Google: How Google interprets the robots.txt specification", crawlingDocs + "robots-txt/robots-txt-spec"}
	robotsRFC     = Source{"RFC 9309: Robots Exclusion Protocol", "https://www.rfc-editor.org/rfc/rfc9309"}
	noindexGuide  = Source{"Google: Block Search indexing with noindex", googleDocs + "crawling-indexing/block-indexing"}
	metaSpec      = Source{"Google: Robots meta tag and X-Robots-Tag specifications", googleDocs + "crawling-indexing/robots-meta-tag"}
	sitemapGuide  = Source{"Google: Build and submit a sitemap", googleDocs + "crawling-indexing/sitemaps/build-sitemap"}
	sitemapSpec   = Source{"sitemaps.org: Sitemaps XML format", "https://www.sitemaps.org/protocol.html"}
	canonicalSpec = Source{"Google: How to specify a canonical URL", googleDocs + "crawling-indexing/consolidate-duplicate-urls"}
	metadataGuide = Source{"Google: Use valid HTML to specify page metadata", googleDocs + "crawling-indexing/valid-page-metadata"}
	redirectGuide = Source{"Google: Redirects and Google Search", googleDocs + "crawling-indexing/301-redirects"}
	statusGuide   = Source{"Google: How HTTP status codes affect Google's crawlers", crawlingDocs + "troubleshooting/http-status-codes"}
	hreflangSpec  = Source{"Google: Tell Google about localized versions of your page",
		googleDocs + "specialty/international/localized-versions"}
	linkGuide     = Source{"Google: Link best practices", googleDocs + "crawling-indexing/links-crawlable"}
	scriptGuide   = Source{"Google: Understand JavaScript SEO basics", googleDocs + "crawling-indexing/javascript/javascript-seo-basics"}
	googlebotPage = Source{"Google: Googlebot", googleDocs + "crawling-indexing/googlebot"}
)
