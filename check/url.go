package check

import (
	"net/http"
	"strconv"
	"strings"

	"seoaudit/message"
	"seoaudit/platform"
	"seoaudit/record"
)

var (
	canonicalIs        = message.Define("reason.canonical-is", "Canonical is %[1]s")
	notRenderedReason  = message.Define("reason.not-rendered", "Not rendered: %[1]s")
	rulesUnknownReason = message.Define("reason.rules-unknown", "Its robots.txt could not be read")
	stoppedReason      = message.Define("reason.stopped", "The audit stopped before its turn")
	notDueReason       = message.Define("reason.not-due", "Not in a sitemap or list, and no link was followed to it")
	leftAloneReason    = message.Define("reason.left-alone", "Left alone, as robots.txt blocked it at the time of the crawl")
	ownGroupReason     = message.Define("reason.own-group", "robots.txt asks the audit's own crawler to stay away")
	excludedReason     = message.Define("reason.excluded", "Outside the agreed scope")
	offSiteReason      = message.Define("reason.off-site", "On another site")
	limitedReason      = message.Define("reason.limited", "Outside the sample")
	trappedReason      = message.Define("reason.trapped", "One of an endless family of URLs")
	actsReason         = message.Define("reason.acts", "Requesting it would act, for example on a cart")
	tooFarReason       = message.Define("reason.too-far", "At the end of a longer chain than crawlers follow")
	attachedReason     = message.Define("reason.attached", "In a list that was attached after the crawl")
	nowhereHop         = message.Define("hop.nowhere", "%[1]s without a usable Location")
	scriptHop          = message.Define("hop.script", "Script to %[1]s")
	refreshHop         = message.Define("hop.refresh", "Refresh to %[1]s")
	statusHop          = message.Define("hop.status", "%[1]s to %[2]s")
	statusReason       = message.Define("reason.status", "%[1]s")
)

// A Verdict is what a crawler would make of a URL.
type Verdict uint8

// The verdicts, in the order in which they are tried.
const (
	Blocked Verdict = iota
	NotFetched
	Unverified
	ServerError
	Broken
	Redirect
	Noindex
	Canonicalised
	Indexable
)

func (v Verdict) String() string {
	return [...]string{
		"blocked", "not-fetched", "unverified", "server-error", "broken", "redirect", "noindex", "canonicalised", "indexable",
	}[v]
}

// Known reports whether the verdict says something about the site rather than about the audit.
func (v Verdict) Known() bool { return v != NotFetched && v != Unverified }

// A Tally counts URLs by verdict.
type Tally [Indexable + 1]int

// Total returns the number of URLs counted.
func (t Tally) Total() (total int) {
	for _, n := range t {
		total += n
	}
	return total
}

// A URL is one address with all the signals found for it. A verdict hides none of them.
type URL struct {
	Address string
	Title   string
	// Details is never nil.
	*Details
	// Canonical is the one that counts, and may be the URL itself.
	Canonical *URL
	// Rule is the robots.txt line that decides, which may be an Allow.
	Rule *Rule
	// Sitemap is the first that lists the URL.
	Sitemap *Sitemap
	// Known is what earlier runs knew of the page, if it is in the inventory.
	Known *record.KnownPage

	Status int
	// Inlinks counts the crawlable pages that link here.
	Inlinks int32
	// Depth is the fewest clicks from the home page: -1 without a path, or without a link crawl.
	Depth int32
	// Marks holds the platforms that the page's headers and markup show.
	Marks platform.Set

	Verdict Verdict
	State   record.State
	OnSite  bool
	// Refreshes is set where the redirect is a meta refresh, a Refresh header or a script.
	Refreshes bool

	html, nofollow, shell, thin bool
	soft404                     bool // soft-404-page has found it
	pointedTo                   bool // by a canonical or hreflang link
	inHreflang                  bool // an hreflang link names it
	lacksHreflang               bool // some of its hreflang links were left out
	namesFirstPage              bool // it is a later page of a list, and its canonical is the first
	forInventory                bool // only the inventory has made it due
	onlyLogged                  bool // only the access logs have made it due
	variant                     bool // it is only another address of a page, and only the access logs name it
	givenOnOldHost              bool // the user listed it, and it is on another host that the chosen run has pages on
	startsMappedChain           bool // a row of the redirect map starts here, and is blocked or takes several hops
	retired                     bool // it is gone, as the redirect map says
	truncated                   bool // only the start of the page was read
	hasH1                       bool
	rank                        int32 // among all URLs, by address
	id                          record.ID
	langHash                    uint32 // of the language that the page declares
	descriptionHash             uint64 // 0 without one
	textHash, mainHash          uint64
	robots                      *Robots
}

// verdictOf is the one place where a verdict is reached.
func verdictOf(u *URL) Verdict {
	if u.Blocked() {
		return Blocked
	}
	return u.Unblocked()
}

// Unblocked returns the verdict that the URL would have if robots.txt allowed it.
func (u *URL) Unblocked() Verdict {
	switch {
	case u.State != record.Fetched && u.State != record.Due:
		return NotFetched
	case !u.Read():
		return Unverified
	case u.Status >= 500:
		return ServerError
	case u.Status >= 400:
		return Broken
	case u.Redirects():
		return Redirect
	case u.Noindex != "":
		return Noindex
	case u.Canonicalised():
		return Canonicalised
	case !u.RulesKnown(), u.unrendered():
		return Unverified
	}
	return Indexable
}

// Listed reports whether a sitemap lists the URL.
func (u *URL) Listed() bool { return u.Sitemap != nil }

// TextHash is the same for pages with the same visible text.
func (u *URL) TextHash() uint64 { return u.textHash }

// RulesKnown reports whether the robots.txt of the URL's origin could be read, or is known to be absent.
func (u *URL) RulesKnown() bool { return u.robots != nil && u.robots.Known }

// Blocked reports whether robots.txt disallows the URL for the crawler.
func (u *URL) Blocked() bool { return u.Rule != nil && !u.Rule.Allow }

// Read reports whether the URL gave an answer that can be trusted.
func (u *URL) Read() bool { return u.Status != 0 && u.Failure == nil }

// Fails reports whether the URL is known to answer 4xx or 5xx.
func (u *URL) Fails() bool { return u.Read() && u.Status >= 400 }

// Redirects reports whether the URL answers 3xx or refreshes to another URL.
func (u *URL) Redirects() bool { return u.Read() && (u.Status/100 == 3 || u.Refreshes) }

// Canonicalised reports whether the canonical that counts names another URL.
func (u *URL) Canonicalised() bool { return u.Canonical != nil && u.Canonical != u }

// Reason says in a few words why the URL has its verdict. It says nothing for an indexable one.
func (u *URL) Reason() message.Message {
	switch u.Verdict {
	case Blocked:
		return u.Rule.Label
	case NotFetched:
		return skipReasons[u.State].With()
	case Unverified:
		return u.whyUnverified()
	case ServerError, Broken:
		return answered(u.Status)
	case Redirect:
		return u.hop()
	case Noindex:
		return message.Literal(u.Noindex)
	case Canonicalised:
		return canonicalIs.WithText(u.Canonical.Address)
	}
	return nothing
}

func (u *URL) whyUnverified() message.Message {
	switch {
	case u.Failure != nil:
		return message.Sentence(u.Failure.Detail)
	case u.unrendered():
		return notRenderedReason.With(u.Rendering.Failure.Detail)
	case u.Read():
		return rulesUnknownReason.With()
	}
	return stoppedReason.With()
}

var skipReasons = map[record.State]message.Code{
	record.NotDue:   notDueReason,
	record.Blocked:  leftAloneReason,
	record.OwnGroup: ownGroupReason,
	record.Excluded: excludedReason,
	record.OffSite:  offSiteReason,
	record.Limited:  limitedReason,
	record.Trapped:  trappedReason,
	record.Acts:     actsReason,
	record.TooFar:   tooFarReason,
	record.Attached: attachedReason,
}

// hop describes the URL's own redirect.
func (u *URL) hop() message.Message {
	switch {
	case u.Redirect == nil:
		return nowhereHop.With(plainNumber(u.Status))
	case u.redirectsByScript():
		return scriptHop.WithText(u.Redirect.Address)
	case u.Refreshes:
		return refreshHop.WithText(u.Redirect.Address)
	}
	return statusHop.WithText(strconv.Itoa(u.Status), u.Redirect.Address)
}

// answered gives a status with its name in HTTP, which is the same in every language.
func answered(status int) message.Message {
	return statusReason.WithText(strings.TrimSpace(strconv.Itoa(status) + " " + http.StatusText(status)))
}
