package words

import (
	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/page"
)

var (
	mapRows = message.DefinePlural("map.headline.subject",
		"%[2]d of %[1]d row of the redirect map", "%[2]d of %[1]d rows of the redirect map")
	mapWorks  = message.DefinePlural("map.headline", "%[2]s works.", "%[2]s work.")
	mapCovers = message.DefinePlural("map.headline.clicks",
		"%[2]s works, covering %[3]s of clicks.", "%[2]s work, covering %[3]s of clicks.")
	rowsUntested = Counted(message.DefinePlural("map.untested", "%[1]d row could not be tested.", "%[1]d rows could not be tested."))
	moreUntested = Counted(message.DefinePlural("map.untested.more",
		"%[1]d more row could not be tested.", "%[1]d more rows could not be tested."))
	rowsRetired = Counted(message.DefinePlural("map.headline.retired",
		"That includes %[1]d address that is retired, not redirected.", "That includes %[1]d addresses that are retired, not redirected."))
	rowsHidden = Counted(message.DefinePlural("map.headline.hidden",
		"%[1]d other leads where it should, but the site's noindex hides that page.",
		"%[1]d others lead where they should, but the site's noindex hides those pages."))
	unmapped = Counted(message.DefinePlural("map.unmapped",
		"%[1]d old page has no row in the map.", "%[1]d old pages have no row in the map."))
	unmappedWithClicks = message.DefinePlural("map.unmapped.clicks",
		"%[1]d old page with %[2]s has no row in the map.", "%[1]d old pages with %[2]s have no row in the map.")

	mapResultLabels = map[check.MapResult]message.Message{
		check.MapMissing:     message.Fixed("map.result.no-redirect", "Does not redirect"),
		check.MapWrongTarget: message.Fixed("map.result.other-page", "Leads to the wrong page"),
		check.MapBadTarget:   message.Fixed("map.result.bad-target", "Leads to a page that cannot be indexed"),
		check.MapBlocked:     message.Fixed("map.result.blocked", "Hidden by robots.txt"),
		check.MapTemporary:   message.Fixed("map.result.temporary", "Only temporary"),
		check.MapChain:       message.Fixed("map.result.chain", "Takes more than one redirect"),
		check.MapUnverified:  message.Fixed("map.result.untested", "Not tested"),
		check.MapOK:          message.Fixed("map.result.works", "Works"),
	}
	noReplacement = message.Fixed("map.result.no-replacement", "Leads as mapped, but to no replacement")
	notRetired    = message.Fixed("map.result.unretired", "Not retired")
	retiredTarget = message.Fixed("map.target.retired", "Nowhere: it is retired")

	rowIsPattern     = message.Fixed("map.evidence.pattern", "It is a pattern, and only single addresses can be tested.")
	rowIsBlocked     = message.Fixed("map.evidence.blocked", "robots.txt keeps search engines from seeing the redirect.")
	rowUnread        = message.Define("map.evidence.unread", "It could not be read: %[1]s.")
	rowTargetUnread  = message.Fixed("map.evidence.target-unread", "It redirects to an address that could not be read.")
	rowAnswers       = message.Define("map.evidence.status", "It answers %[1]s.")
	rowEndless       = message.Fixed("map.evidence.endless", "Its redirects never reach a page.")
	severalRedirects = Counted(message.DefinePlural("map.evidence.subject", "%[1]d redirect", "%[1]d redirects"))
	rowLeadsTo       = message.DefinePlural("map.evidence.leads-to", "%[2]s leads to %[3]s", "%[2]s lead to %[3]s")
	rowLeadsHome     = message.DefinePlural("map.evidence.leads-home", "%[2]s leads to the home page.", "%[2]s lead to the home page.")
	rowNotPermanent  = message.Define("map.evidence.not-permanent", "%[1]s, and not all are permanent.")

	oldPageKept    = message.Fixed("map.old-page.kept", "Still at the old address")
	onlyPathMapped = message.Define("map.old-page.path-mapped", "%[1]s. The map has this path, but only for the new domain")
)

// A MapTally counts the rows of a map.
type MapTally struct {
	// Working counts the Tested rows that do as the map says, and Retired those of them that lead nowhere.
	Tested, Working, Retired int
	Untested                 int
	// Hidden counts the rows that fail only because a noindex hides the whole site.
	Hidden int
	// Covered counts the clicks of the working rows that lead to a page. Clicks is 0 if their share is unknown.
	Covered, Clicks int
}

// MapHeadline says how many of a map's rows work. A row that was not tested counts neither way.
func MapHeadline(t MapTally) message.Message {
	if t.Tested == 0 {
		return rowsUntested(t.Untested)
	}
	subject := mapRows.With(message.Number(t.Tested), message.Number(t.Working))
	// The verb is singular in "0 of 1 row works" too.
	count := message.Number(t.Working)
	if t.Tested == 1 {
		count = 1
	}
	headline := mapWorks.With(count, subject)
	if t.Clicks > 0 {
		headline = mapCovers.With(count, subject, Percent(t.Covered, t.Clicks))
	}
	if t.Retired > 0 {
		headline = message.Join(headline, rowsRetired(t.Retired))
	}
	if t.Hidden > 0 {
		headline = message.Join(headline, rowsHidden(t.Hidden))
	}
	if t.Untested > 0 {
		headline = message.Join(headline, moreUntested(t.Untested))
	}
	return headline
}

// MapOmissions tells of the old pages that a map lacks, if there are any.
func MapOmissions(pages, clicks int) message.Message {
	switch {
	case pages == 0:
		return nothing
	case clicks == 0:
		return unmapped(pages)
	}
	return unmappedWithClicks.With(message.Number(pages), Clicks(clicks))
}

// MapResultOrder has the worst result first.
var MapResultOrder = []check.MapResult{
	check.MapMissing, check.MapWrongTarget, check.MapBadTarget, check.MapBlocked, check.MapTemporary, check.MapChain,
	check.MapUnverified, check.MapOK,
}

// MapResult names how a row fared.
func MapResult(row *check.MapRow) message.Message {
	failed := row.Result == check.MapMissing || row.Result == check.MapWrongTarget
	if failed && row.Retired() {
		return notRetired
	}
	if row.NoReplacement {
		return noReplacement
	}
	return mapResultLabels[row.Result]
}

// MapOld returns a row's old address, or its pattern.
func MapOld(row *check.MapRow) string {
	if row.From == nil {
		return row.Old
	}
	return row.From.Address
}

// MapExpected says where a row should lead.
func MapExpected(row *check.MapRow) message.Message {
	switch {
	case row.Expected != nil:
		return message.Literal(row.Expected.Address)
	case row.Retired():
		return retiredTarget
	}
	return message.Literal(row.New)
}

// MapEvidence says what happens at a row's old address.
func MapEvidence(row *check.MapRow) message.Message {
	switch from, end := row.From, row.EndsAt; {
	case row.Pattern || from == nil:
		return rowIsPattern
	case row.Result == check.MapBlocked:
		return rowIsBlocked
	case row.Result == check.MapUnverified && from.Redirect == nil:
		return rowUnread.With(WhyUnchecked(from))
	case row.Result == check.MapUnverified:
		return rowTargetUnread
	case from.Redirect == nil && from.Status > 0:
		return rowAnswers.With(Digits(from.Status))
	case from.Redirect == nil:
		return from.Reason()
	case end == nil || end.Redirect != nil:
		return rowEndless
	}
	hops, subject := message.Number(max(1, row.Hops)), pointer(row.From)
	if hops > 1 {
		subject = severalRedirects(row.Hops)
	}
	leads := rowLeadsTo.With(hops, subject, message.Text(row.EndsAt.Address))
	switch {
	case row.Result == check.MapBadTarget:
		return FullStop(Aside(leads, WhyLost(row.EndsAt)))
	case page.Path(row.EndsAt.Address) == "/" && (row.Result == check.MapWrongTarget || row.NoReplacement):
		return rowLeadsHome.With(hops, subject)
	case row.Result == check.MapTemporary && hops > 1:
		return rowNotPermanent.With(leads)
	}
	return leads
}

// OldPageState says what has become of a page that nobody mapped.
func OldPageState(p check.OldPage) message.Message {
	var state message.Message
	switch p.Fate {
	case check.PageKept:
		state = oldPageKept
	case check.PageUnknown:
		state = Labelled(NotChecked, WhyUnchecked(p.URL))
	default:
		state = WhyLost(p.URL)
	}
	if p.PathMapped {
		return onlyPathMapped.With(state)
	}
	return state
}
