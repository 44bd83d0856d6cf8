package check

import (
	"net/http"
	"slices"

	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/record"
)

var (
	mapUnverifiedGap = message.DefinePlural("gap.map-unverified",
		"%[1]d row of the redirect map could not be verified: %[2]s (%[3]s).",
		"%[1]d rows of the redirect map could not be verified, among them %[2]s (%[3]s).")
	mapLeftOutGap = message.DefinePlural("gap.map-left-out",
		"%[1]d row of the redirect map is outside the sample or the agreed scope, and so not tested.",
		"%[1]d rows of the redirect map are outside the sample or the agreed scope, and so not tested.")
	mapPatternsGap = message.DefinePlural("gap.map-patterns",
		"%[1]d row of the redirect map names no single address that can be requested, and so was not tested: %[2]s.",
		"%[1]d rows of the redirect map name no single address that can be requested, and so were not tested: %[2]s.")
	replacePatterns = message.Define("advice.replace-patterns",
		"In the map, put a few addresses that a pattern covers in its place, or start its row with # to skip it.")
)

// judgeMap gives each row of the user's map its result.
func (s *Site) judgeMap(mappings []record.Mapping) {
	if len(mappings) == 0 {
		return
	}
	s.RedirectMap = make([]MapRow, len(mappings))
	mapped := make(map[*URL]*URL, len(mappings))
	for i, m := range mappings {
		row := &s.RedirectMap[i]
		row.Mapping, row.Result = m, MapUnverified
		if m.Pattern {
			continue
		}
		row.From = s.mappedURL(m.Old)
		row.Clicks = row.From.mostClicks(row.From.Known)
		if !m.Retired() {
			row.Expected = s.mappedURL(m.New)
			mapped[row.From] = row.Expected
		}
	}
	for i := range s.RedirectMap {
		if row := &s.RedirectMap[i]; !row.Pattern {
			row.judge(mapped)
			fate, _ := s.FateOf(row.From)
			row.NoReplacement = row.Result == MapOK && !row.Retired() && fate == PageLost
			row.AwaitsSiteNoindex = row.Result == MapBadTarget && s.HiddenSuccessor(row.From) != nil
		}
	}
}

func (s *Site) mappedURL(address string) *URL {
	if resolved, err := page.Resolve(s.Origin+"/", address); err == nil {
		return s.url(resolved)
	}
	return Unmet(s.Origin+address, false) // too long for any crawler
}

// Retired reports whether a URL is gone, as the redirect map says that it should be.
func (u *URL) Retired() bool { return u.retired }

// judge takes the target that the map gives each old address.
func (row *MapRow) judge(mapped map[*URL]*URL) {
	chain := row.From.Chain()
	row.Hops = len(chain.Hops) - 1
	if row.From.Read() && !chain.Loops {
		row.EndsAt = chain.End()
	}
	row.Result = row.result(chain, mapped)
	blocked := row.Result == MapBlocked || row.Result == MapUnverified && chain.End().Blocked()
	// Blocks and chains have no check of their own, so the checks of all redirects report them.
	row.From.startsMappedChain = row.From.startsMappedChain || blocked || row.Result == MapChain
	row.From.retired = row.From.retired || row.Retired() && row.Result == MapOK
}

func (row *MapRow) result(chain Chain, mapped map[*URL]*URL) MapResult {
	end := chain.End()
	target := finalTarget(row.Expected, mapped)
	switch {
	case !row.From.Read():
		return MapUnverified
	case chain.Loops:
		return MapWrongTarget
	case !end.Read() && (!end.Blocked() || end != target):
		return MapUnverified // nobody has seen whether it goes on to the target
	}
	fault := retirementFault(chain)
	if target != nil {
		fault = row.arrivalFault(chain, target)
	}
	redirects := chain.Hops[:row.Hops]
	switch {
	case fault != MapOK:
		return fault
	case slices.ContainsFunc(chain.Hops, (*URL).Blocked):
		return MapBlocked
	case !row.Retired() && slices.ContainsFunc(redirects, (*URL).redirectsProvisionally):
		return MapTemporary
	case slices.ContainsFunc(chain.Hops, func(hop *URL) bool { return !hop.RulesKnown() }):
		return MapUnverified
	case row.Hops > 1:
		return MapChain
	}
	return MapOK
}

// finalTarget goes on from a mapped target that itself redirects, to another spelling or as another row says.
func finalTarget(target *URL, mapped map[*URL]*URL) *URL {
	for range record.MaxHops {
		if target == nil || target.Redirect == nil {
			break
		}
		next := mapped[target]
		movesAsMapped := next != nil && next != target && slices.Contains(target.Chain().Hops, next)
		switch {
		case movesAsMapped:
			target = next
		case isRespelling(target, target.Redirect):
			target = target.Redirect
		default:
			return target
		}
	}
	return target
}

// isRespelling reports whether two URLs differ only in scheme, www, letter case or a trailing slash.
func isRespelling(a, b *URL) bool {
	how := difference(a, b)
	return !how.IsZero() && how != hostDiffers.With() && how != parametersDiffers.With()
}

// arrivalFault returns MapOK if the chain ends on the target, and that can be indexed.
func (row *MapRow) arrivalFault(chain Chain, target *URL) MapResult {
	end := chain.End()
	// Many servers pass on the old query, which a canonical makes harmless.
	keepsQuery := end.Verdict == Canonicalised && end.Canonical == target && difference(end, target) == parametersDiffers.With()
	switch {
	case row.Hops == 0 && end != target:
		return MapMissing
	case end != target && !keepsQuery && (target.Read() || !isRespelling(target, end)):
		return MapWrongTarget
	case !target.Verdict.Known():
		return MapUnverified
	case !target.CanRank():
		return MapBadTarget
	}
	return MapOK
}

// retirementFault returns MapOK if the address is gone, under its own or another spelling.
func retirementFault(chain Chain) MapResult {
	end := chain.End()
	if slices.ContainsFunc(chain.Hops[:len(chain.Hops)-1], func(hop *URL) bool { return !isRespelling(hop, hop.Redirect) }) {
		return MapWrongTarget
	}
	if end.Status != http.StatusGone && end.Status != http.StatusNotFound {
		return MapMissing
	}
	return MapOK
}

// obstacle returns the URL that left a row unverified, and why.
func (row *MapRow) obstacle() (*URL, message.Message) {
	urls := row.From.Chain().Hops
	if row.Expected != nil {
		urls = append(urls, row.Expected)
	}
	for _, u := range urls {
		switch {
		case u.Unblocked() == NotFetched:
			return u, skipReasons[u.State].With()
		case u.Unblocked() == Unverified, !u.RulesKnown():
			return u, u.whyUnverified()
		}
	}
	return row.From, notDueReason.With()
}

// addMapGaps names the rows that were not tested. Unless the user left them out, they keep a gate from passing.
func (c *Coverage) addMapGaps(rows []MapRow) {
	var patterns []string
	var example *MapRow
	unverified, leftOut := 0, 0
	for i := range rows {
		row := &rows[i]
		if row.Pattern {
			patterns = append(patterns, row.Old)
		}
		if row.Pattern || row.Result != MapUnverified {
			continue
		}
		if u, _ := row.obstacle(); u.State == record.Limited || u.State == record.Excluded {
			leftOut++
			continue
		}
		unverified++
		if example == nil {
			example = row
		}
	}
	if example != nil {
		u, why := example.obstacle()
		c.addUnreadable(mapUnverifiedGap.With(message.Number(unverified), message.Text(example.From.Address), why), u.Failure)
	}
	if len(patterns) > 0 {
		c.add(GapLimit, mapPatternsGap.With(message.Number(len(patterns)), few(patterns)), replacePatterns.With())
	}
	if leftOut > 0 {
		c.add(GapChosen, counted(mapLeftOutGap, leftOut), nothing)
	}
	untested := unverified+len(patterns) > 0
	c.Complete = c.Complete && !untested
	c.Unverified = c.Unverified || untested || leftOut > 0 && leftOut == len(rows)
}

func (s *Site) untestedRows() (n int) {
	for _, row := range s.RedirectMap {
		n += oneIf(row.Result == MapUnverified)
	}
	return n
}
