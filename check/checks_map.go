package check

import "seoaudit/message"

var (
	noRedirectMap = message.Define("skipped.no-redirect-map", "No redirect map was given.")
	noRowTested   = message.Define("skipped.no-row-tested", "No row of the redirect map could be tested.")
	rowsCaveat    = message.DefinePlural("caveat.map-rows",
		"%[1]d row of the redirect map not tested.",
		"%[1]d rows of the redirect map not tested.")

	oldAddressesFail  = message.Define("root.map-old-fail", "Old addresses that answer an error")
	oldAddressesServe = message.Define("root.map-old-serve", "Old addresses that answer without leading anywhere")
	notRetired        = message.Define("root.map-not-retired", "Retired addresses that do not answer 410 or 404")
	mappedLoops       = message.Define("root.map-loops", "Redirects that never arrive")
	mappedToHome      = message.Define("root.map-to-home", "Redirects to the home page")
	mappedElsewhere   = message.Define("root.map-elsewhere", "Redirects to other pages than those in the map")
	mappedTemporarily = message.Define("root.map-temporary", "Redirects that are not marked as permanent")
	retireFix         = message.Define("fix.map-retire",
		"Make each address answer 410. If it is meant to stay or to move, correct the map.")

	mapNames    = message.Define("evidence.map-names", "%[1]s; row %[2]s of the map names %[3]s")
	mapRetires  = message.Define("evidence.map-retires", "%[1]s; row %[2]s of the map retires it")
	targetIsOut = message.Define("evidence.map-target-out", "Row %[1]s of the map names %[2]s, which cannot be indexed: %[3]s")
)

var siteMoveGuide = Source{"Google: Site moves with URL changes", googleDocs + "crawling-indexing/site-move-with-url-changes"}

var mapChecks = topic("The redirect map",
	Check{Needs: MapRows, Owner: Developer, Source: siteMoveGuide,
		Confirm: "Open one of the old addresses with the browser's network panel on: one 301 should lead to the page that the map names."},
	&Check{
		ID: "map-not-redirected", Severity: Error, Signs: OfFailure,
		Title: "Old addresses whose redirect is missing",
		Step:  "Do as the redirect map says for %[1]s",
		When:  "The old address of a row in the redirect map does not redirect. If the row retires it, it answers neither 410 nor 404.",
		Why:   "Visitors and search engines never reach the new page, so what the old address had earned in search does not pass to it.",
		Fix:   "Redirect each old address with 301 to the page that the map names.",
		Site: eachRow(MapMissing, func(_ *Site, row *MapRow) (Root, message.Message) {
			switch {
			case row.Retired():
				return Root{What: notRetired.With(), Fix: retireFix.With()}, row.evidence()
			case row.From.Fails():
				return Root{What: oldAddressesFail.With()}, row.evidence()
			}
			return Root{What: oldAddressesServe.With()}, row.evidence()
		}),
	},
	&Check{
		ID: "map-wrong-target", Severity: Error, Signs: OfRedirect,
		Title: "Old addresses that lead to the wrong page",
		Step:  "Correct the redirect from %[1]s to match the map",
		When: "The old address of a row in the redirect map redirects, but ends elsewhere or nowhere. " +
			"The target may itself redirect to another spelling, or as another row says.",
		Why: "Visitors do not find what they came for, and search engines may treat a redirect to an unrelated page as an error.",
		Fix: "Redirect each old address straight to the page that the map names; a more general rule may be catching it first. " +
			"If the redirect is right, correct the map.",
		Site: eachRow(MapWrongTarget, func(s *Site, row *MapRow) (Root, message.Message) {
			switch {
			case row.Retired():
				return Root{What: notRetired.With(), Fix: retireFix.With()}, row.evidence()
			case row.EndsAt == nil:
				return Root{What: mappedLoops.With()}, row.evidence()
			case s.isHomePage(row.EndsAt) && !hasQuery(row.EndsAt):
				return Root{What: mappedToHome.With()}, row.evidence()
			}
			return Root{What: mappedElsewhere.With()}, row.evidence()
		}),
	},
	&Check{
		ID: "map-target-bad", Severity: Error, Signs: OfRedirect,
		Title: "Mapped pages that cannot be indexed",
		Step:  "Give the redirect from %[1]s a destination that can appear in search",
		When:  "The old address of a row in the redirect map ends as mapped, on a page that cannot be indexed.",
		Why:   "Search engines drop the old address and cannot list the new one in its place.",
		Fix:   "Make the new page indexable, or map the old address to a page that is.",
		Site: eachRow(MapBadTarget, func(s *Site, row *MapRow) (Root, message.Message) {
			target := row.EndsAt
			if target.Canonical == row.Expected && target.Canonicalised() {
				target = row.Expected
			}
			return s.lossRoot(target), targetIsOut.With(plainNumber(row.Row), message.Text(row.Expected.Address), whyLost(target))
		}),
	},
	&Check{
		ID: "map-temporary", Severity: Warning, Signs: OfRedirect,
		Title: "Mapped redirects that are temporary",
		Step:  "Make the redirect from %[1]s permanent",
		When:  "The old address of a row in the redirect map arrives as mapped, by way of a temporary redirect.",
		Why:   "A temporary redirect asks search engines to keep the old address in their results.",
		Fix:   "Answer 301 or 308 at every step.",
		Site: eachRow(MapTemporary, func(_ *Site, row *MapRow) (Root, message.Message) {
			return Root{What: mappedTemporarily.With()}, row.From.Chain().Describe()
		}),
	},
)

// eachRow makes a check that reports the old address of each row with a result, once.
func eachRow(result MapResult, explain func(*Site, *MapRow) (Root, message.Message)) func(*Site, func(*URL) Report) {
	return func(s *Site, about func(*URL) Report) {
		reported := map[*URL]bool{}
		for i := range s.RedirectMap {
			row := &s.RedirectMap[i]
			if row.Result != result || reported[row.From] {
				continue
			}
			reported[row.From] = true
			about(row.From)(explain(s, row))
		}
	}
}

// evidence sets what the old address does beside what the row says.
func (row *MapRow) evidence() message.Message {
	way := row.From.Chain().Describe()
	if row.Retired() {
		return mapRetires.With(way, plainNumber(row.Row))
	}
	return mapNames.With(way, plainNumber(row.Row), message.Text(row.Expected.Address))
}

func (s *Site) whyNoRows() message.Message {
	if s.RedirectMap == nil {
		return noRedirectMap.With()
	}
	return unless(s.untestedRows() < len(s.RedirectMap), noRowTested)
}
