package check

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/robots"
)

const (
	// A pattern is wasteful with at least fewestWasted, and over one in wastedOneIn of all.
	fewestWasted = 100
	wastedOneIn  = 10
	// wasteSample is how many addresses, none of them indexable, speak for the unread ones of their pattern.
	wasteSample = 20
)

// wastedHits leaves out the hits that got a page where there is now an error or a redirect, as in logs from before a relaunch.
func (u *Crawled) wastedHits() int {
	hits := u.Crawls.Hits
	if u.Status >= 300 || u.Outcome == Broken {
		for _, d := range u.Crawls.days {
			hits -= int(d.served)
		}
	}
	return hits
}

// A waste is the addresses of one pattern that cannot be indexed, the most crawled first.
type waste struct {
	pattern string
	urls    []*Crawled
	hits    int
	// unread counts those of urls that are judged by the others.
	unread int
}

var digits = regexp.MustCompile(`\d+`)

// parameterPatterns returns a pattern for each parameter of an address.
func parameterPatterns(address string) (patterns []string) {
	_, query, _ := strings.Cut(address, "?")
	for pair := range strings.SplitSeq(query, "&") {
		if name, _, hasValue := strings.Cut(pair, "="); hasValue {
			patterns = append(patterns, "/*?*"+digits.ReplaceAllString(name, "*")+"=")
		}
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// folderPattern returns the pattern of an address's folder. At the top level, only a name that differs by its numbers is alike.
func folderPattern(address string) []string {
	if folder := Folder(address); folder != "/" {
		return []string{folder + "*"}
	}
	path, _, _ := strings.Cut(page.Path(address), "?")
	return []string{digits.ReplaceAllString(path, "*")}
}

// wastes returns the wasteful patterns. An address counts once, and for a parameter rather than for its folder.
func (s *Site) wastes() (all []waste) {
	l := s.Logs
	taken := map[*Crawled]bool{}
	// A draft that blocks addresses would end their hits, and has wasted none.
	for _, u := range l.Crawled {
		if u.Outcome == Blocked && s.HomeRobots().Draft {
			taken[u] = true
		}
	}
	for _, patternsOf := range []func(string) []string{parameterPatterns, folderPattern} {
		members := map[string][]*Crawled{}
		for _, u := range l.Crawled {
			if !u.File {
				for _, pattern := range patternsOf(u.Address) {
					members[pattern] = append(members[pattern], u)
				}
			}
		}
		var candidates []waste
		for _, pattern := range slices.Sorted(maps.Keys(members)) {
			if w := s.newWaste(pattern, members[pattern], taken); l.isWasteful(w) {
				candidates = append(candidates, w)
			}
		}
		slices.SortStableFunc(candidates, func(a, b waste) int { return cmp.Compare(b.hits, a.hits) })
		for _, candidate := range candidates {
			w := s.newWaste(candidate.pattern, members[candidate.pattern], taken)
			if !l.isWasteful(w) {
				continue
			}
			all = append(all, w)
			for _, u := range w.urls {
				taken[u] = true
			}
		}
	}
	return all
}

func (l *Logs) isWasteful(w waste) bool { return len(w.urls) > 1 && l.isLargeShare(w.hits) }

func (l *Logs) isLargeShare(hits int) bool { return hits >= fewestWasted && hits*wastedOneIn > l.Hits }

func (s *Site) newWaste(pattern string, members []*Crawled, taken map[*Crawled]bool) waste {
	read, wanted := 0, 0
	for _, u := range members {
		// An error or a redirect says nothing of the addresses that answered 200.
		read += oneIf(u.Outcome == Noindex || u.Outcome == Canonicalised)
		wanted += oneIf(s.wantsIndexed(u.URL))
	}
	sampled := read >= wasteSample && wanted == 0
	w := waste{pattern: pattern}
	for _, u := range members {
		if taken[u] || s.wantsIndexed(u.URL) || !u.Outcome.Known() && !sampled || u.wastedHits() == 0 {
			continue
		}
		w.urls = append(w.urls, u)
		w.hits += u.wastedHits()
		w.unread += oneIf(!u.Outcome.Known())
	}
	return w
}

// wantsIndexed reports whether a page can be indexed, or is meant to be. Other checks advise bringing such a page back,
// so the hits on it are no waste, whatever its verdict is today.
func (s *Site) wantsIndexed(u *URL) bool {
	if u.variant {
		return u.Verdict == Indexable
	}
	if u.Verdict == Indexable || u.Listed() || u.Known != nil || u.Given.MostClicks() > 0 {
		return true
	}
	hiddenWithHome := u.Verdict == Noindex && !u.Canonicalised() && s.Home.Noindex != ""
	blockedWithHome := u.Blocked() && u.Rule == s.Home.Rule
	return hiddenWithHome || blockedWithHome || u.namesFirstPage || s.wronglyNamesHome(u) && !hasQuery(u)
}

// wasteAdvice is what the owner can do about a pattern without harm to a wanted page. It says nothing if the check's own advice fits.
func (s *Site) wasteAdvice(w waste) message.Message {
	blocked, gone := 0, 0
	for _, u := range w.urls {
		blocked += oneIf(u.Outcome == Blocked)
		gone += oneIf(u.Outcome == Redirect || u.Outcome == Broken)
	}
	rule := robots.NewPattern(w.pattern)
	linked, hasWanted := false, false
	for _, u := range s.sorted {
		if u.OnSite && rule.Match(page.Path(u.Address)) {
			wanted := s.wantsIndexed(u)
			hasWanted = hasWanted || wanted
			linked = linked || !wanted && u.linked()
		}
	}
	switch {
	case 2*blocked > len(w.urls):
		return wasteBlockedFix.With()
	case linked:
		return when(hasWanted, wasteMixedFix)
	case hasWanted || 2*gone > len(w.urls):
		return wasteElsewhereFix.With()
	}
	return wasteUnlinkedFix.WithText(quote(w.pattern))
}
