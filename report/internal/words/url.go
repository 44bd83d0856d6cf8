package words

import (
	"cmp"
	"strings"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/page"
)

var (
	blockedByLine  = message.Define("fact.robots.blocked", "Blocked by line %[1]s: %[2]s")
	allowedByLine  = message.Define("fact.robots.allowed", "Allowed by line %[1]s: %[2]s")
	noRuleMatches  = message.Fixed("fact.robots.no-rule", "Allowed; no rule matches")
	selfCanonical  = message.Fixed("fact.canonical.self", "The page itself")
	moreAlternates = message.DefinePlural("fact.hreflang.more", "%[2]s, %[1]d more", "%[2]s, %[1]d more")

	hidesError     = message.Fixed("fact.behind-block.error", "An error page")
	hidesRedirect  = message.Fixed("fact.behind-block.redirect", "A redirect")
	hidesNoindex   = message.Fixed("fact.behind-block.noindex", "A noindex")
	hidesCanonical = message.Fixed("fact.behind-block.canonical", "A canonical to another page")
	hidesPage      = message.Fixed("fact.behind-block.indexable", "An indexable page")
	notLookedAt    = message.Fixed("fact.behind-block.unknown", "Not looked at")

	rawNoindex     = message.Fixed("fact.raw.noindex", "Raw noindex")
	rawCanonical   = message.Fixed("fact.raw.canonical", "Raw canonical")
	rawTitle       = message.Fixed("fact.raw.title", "Raw title")
	rawWords       = message.Fixed("fact.raw.words", "Raw words")
	rawLinks       = message.Fixed("fact.raw.links", "Raw links")
	rawAndRendered = message.Define("fact.raw.and-rendered", "%[1]s → rendered: %[2]s")
	renderedAway   = message.Define("fact.raw.and-none-rendered", "%[1]s → rendered: none")
	blockedFiles   = message.Fixed("fact.blocked-files", "Blocked files")
	orMore         = Counted(message.Define("count.or-more", "%[1]d+"))

	notRendered     = message.Define("fact.scripts.failed", "Not rendered: %[1]s")
	scriptsRedirect = message.Define("fact.scripts.redirect", "Redirect to %[1]s")
	scriptsLeave    = message.Fixed("fact.scripts.no-change", "No change to noindex, canonical, title or number of links")
	scriptsChange   = message.Fixed("fact.scripts.change", "Change the page")
)

// shownAlternates keeps a shop with fifty markets from making the page fifty times as large.
const shownAlternates = 4

// Signals returns all that is known of a URL beyond its verdict, status and title.
func Signals(u *check.URL) []Fact {
	facts := make([]Fact, 0, 4)
	add := func(name, value message.Message) {
		if !value.IsZero() {
			facts = append(facts, Fact{name, value})
		}
	}
	add(RobotsLabel, robotsRuling(u))
	add(NoindexLabel, message.Literal(u.Noindex))
	switch {
	case u.Canonical == nil:
	case u.Canonicalised():
		add(CanonicalLabel, message.Literal(u.Canonical.Address))
	default:
		add(CanonicalLabel, selfCanonical)
	}
	if u.Redirect != nil {
		add(RedirectsLabel, u.Chain().Describe())
	}
	add(HreflangLabel, alternateCodes(u))
	if u.Rendering != nil {
		facts = append(facts, renderingFacts(u.Rendering)...)
	}
	add(ListedIn, message.Literal(SitemapOf(u)))
	facts = append(facts, crawlFacts(u)...)
	if u.Depth >= 0 {
		add(DepthLabel, Count(int(u.Depth)))
	}
	if u.Given != nil {
		add(GoogleReason, message.Literal(u.Given.Reason))
		if u.Given.Clicks > 0 {
			add(GoogleClicks, Count(u.Given.Clicks))
		}
		if u.Given.EarlierClicks > 0 {
			add(GoogleEarlierClicks, Count(u.Given.EarlierClicks))
		}
	}
	return append(facts, googleFacts(u)...)
}

func robotsRuling(u *check.URL) message.Message {
	switch {
	case u.Rule != nil && u.Blocked():
		return blockedByLine.With(Digits(u.Rule.Line), message.Text(u.Rule.Text))
	case u.Rule != nil:
		return allowedByLine.With(Digits(u.Rule.Line), message.Text(u.Rule.Text))
	case u.RulesKnown():
		return noRuleMatches
	}
	return nothing
}

func alternateCodes(u *check.URL) message.Message {
	var codes []string
	for _, a := range u.Alternates[:min(len(u.Alternates), shownAlternates)] {
		codes = append(codes, a.Code())
	}
	if more := len(u.Alternates) - len(codes); more > 0 {
		return moreAlternates.With(message.Number(more), texts(codes))
	}
	return texts(codes)
}

// texts lists what is not the audit's own, such as addresses.
func texts(all []string) message.Message { return message.Literal(strings.Join(all, ", ")) }

// Hidden says what a crawler would find at a blocked URL if it could look: a short kind, and the evidence.
func Hidden(u *check.URL) (kind, evidence message.Message) {
	switch u.Unblocked() {
	case check.Broken, check.ServerError:
		return hidesError, Status(u.Status)
	case check.Redirect:
		return hidesRedirect, message.Literal(Address(u.Redirect))
	case check.Noindex:
		return hidesNoindex, message.Literal(u.Noindex)
	case check.Canonicalised:
		return hidesCanonical, message.Literal(u.Canonical.Address)
	case check.Indexable:
		return hidesPage, nothing
	}
	return notLookedAt, nothing
}

// Address returns a URL's address, or "" for nil.
func Address(u *check.URL) string {
	if u == nil {
		return ""
	}
	return u.Address
}

// SitemapOf returns the address of the sitemap that lists a URL, or "".
func SitemapOf(u *check.URL) string {
	if u.Sitemap == nil {
		return ""
	}
	return u.Sitemap.URL.Address
}

// renderingFacts sets a page's HTML against what scripts made of it, where the two differ.
func renderingFacts(r *check.Rendering) []Fact {
	facts := []Fact{{ScriptsLabel, RenderingState(r)}}
	compare := func(name, raw, rendered message.Message) {
		switch {
		case raw == rendered:
		case rendered.IsZero():
			facts = append(facts, Fact{name, renderedAway.With(raw)})
		default:
			facts = append(facts, Fact{name, rawAndRendered.With(cmp.Or(raw, None), rendered)})
		}
	}
	if after := RenderedReading(r); after != nil {
		compare(rawNoindex, message.Literal(r.Raw.Noindex), message.Literal(after.Noindex))
		compare(rawCanonical, message.Literal(r.Raw.Canonical), message.Literal(after.Canonical))
		compare(rawTitle, message.Literal(r.Raw.Title), message.Literal(after.Title))
		compare(rawWords, wordCount(r.Raw), wordCount(*after))
		compare(rawLinks, Count(r.Raw.Links), Count(after.Links))
	}
	if len(r.Blocked) > 0 {
		facts = append(facts, Fact{blockedFiles, texts(r.Blocked)})
	}
	return facts
}

// RenderedReading returns nil where there is no rendered page to compare.
func RenderedReading(r *check.Rendering) *check.Reading {
	if r.Failure != nil || r.Redirect != "" {
		return nil
	}
	return &r.Rendered
}

// RenderingState says in a few words what scripts did to a page.
func RenderingState(r *check.Rendering) message.Message {
	switch {
	case r.Failure != nil:
		return notRendered.With(r.Failure.Detail)
	case r.Redirect != "":
		return scriptsRedirect.WithText(r.Redirect)
	case r.Raw == r.Rendered:
		return scriptsLeave
	}
	return scriptsChange
}

func wordCount(r check.Reading) message.Message {
	if r.Words >= page.MaxWords {
		return orMore(r.Words)
	}
	return Count(r.Words)
}
