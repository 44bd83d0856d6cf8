package check

import (
	"cmp"
	"maps"
	"net/http"
	"slices"

	"seoaudit/record"
)

const (
	// A refusal lasts if it is on lastingDays, or on two days and at least lastingHits times.
	lastingDays = 3
	lastingHits = 5
	// staleDays is how long before the logs' end a page's last refusal may be.
	staleDays = 14
	// fewestForSite is how many refused pages can stand for a site whose home page was not asked for.
	fewestForSite = 3
)

// A streak is the refusals with which a series of days ends.
type streak struct {
	days, hits  int
	first, last record.Day
	status      uint16
}

func (d crawlDay) mostlyRefused() bool { return d.refused > d.served }

// answeredDays leaves out the days on which the crawler was neither served nor refused.
func answeredDays(days []crawlDay) []crawlDay {
	return slices.DeleteFunc(slices.Clone(days), func(d crawlDay) bool { return d.served+d.refused == 0 })
}

// lastStreak is zero if the refusals have stopped.
func lastStreak(days []crawlDay) (s streak) {
	days = answeredDays(days)
	// Hits have no order within a day, so the first success after days without one is taken for the end.
	if n := len(days); n > 1 && days[n-1].served > 0 && days[n-2].served == 0 {
		return s
	}
	for _, d := range slices.Backward(days) {
		if !d.mostlyRefused() {
			break
		}
		s.days++
		s.hits += int(d.refused)
		s.first, s.last, s.status = d.day, max(s.last, d.day), cmp.Or(s.status, d.status)
	}
	return s
}

func (l *Logs) lasts(s streak) bool {
	enough := s.days >= lastingDays || s.days >= min(2, len(l.Days)) && s.hits >= lastingHits
	return enough && s.last >= record.DayOf(l.To)-staleDays
}

// refusals holds the URLs at which the crawler is still turned away, though the audit got 200.
type refusals struct {
	urls map[*URL]streak
	// site is zero unless the whole site is closed to it.
	site streak
}

// A refusalDay is one kind of refusal on one day.
type refusalDay struct {
	day    record.Day
	status uint16
}

func (s *Site) findRefusals() refusals {
	l := s.Logs
	found := refusals{urls: map[*URL]streak{}}
	var pages []*URL
	// recovered counts the pages refused on a day that have been served since, less those that were refused again.
	recovered := map[refusalDay]int{}
	for _, u := range l.Crawled {
		if u.Address == s.HomeRobots().URL.Address && s.HomeRobots().Live.Status == http.StatusOK {
			// Google reads a 401 or 403 here as "no rules", but stops crawling on the other refusals.
			if last := lastStreak(u.Crawls.days); l.lasts(last) && last.status >= http.StatusTooManyRequests {
				found.urls[u.Row()], found.site = last, last
			}
		}
		if !u.Read() || u.Status != http.StatusOK || u.File || u.variant {
			continue
		}
		pages = append(pages, u.URL)
		last, days := lastStreak(u.Crawls.days), answeredDays(u.Crawls.days)
		for i, d := range days {
			if d.mostlyRefused() && i+1 < len(days) {
				recovered[refusalDay{d.day, d.status}] += 1 - 2*oneIf(last.days > 0)
			}
		}
	}
	whole := s.siteStreak(pages)
	found.site = cmp.Or(whole, found.site)
	for _, u := range pages {
		last := lastStreak(u.Crawls.days)
		withSite := whole.days > 0 && last.days > 0
		if withSite || l.lasts(last) && recovered[refusalDay{last.last, last.status}] <= 0 {
			found.urls[u] = last
		}
	}
	return found
}

// siteStreak is zero unless a lasting refusal covers four in five of the pages that were asked for, and the home page if that was.
func (s *Site) siteStreak(pages []*URL) streak {
	byDay := map[record.Day]crawlDay{}
	for _, u := range pages {
		for _, d := range u.Crawls.days {
			sum := byDay[d.day]
			if d.refused > 0 {
				sum.status = cmp.Or(sum.status, d.status)
			}
			byDay[d.day] = crawlDay{day: d.day, served: sum.served + d.served, refused: sum.refused + d.refused, status: sum.status}
		}
	}
	whole := lastStreak(slices.SortedFunc(maps.Values(byDay), func(a, b crawlDay) int { return cmp.Compare(a.day, b.day) }))
	asked, refused, homeRefused := 0, 0, false
	for _, u := range pages {
		days := answeredDays(u.Crawls.days)
		// The first day of the streak may have begun well.
		if len(days) == 0 || days[len(days)-1].day < min(whole.first+1, whole.last) {
			continue
		}
		isRefused := lastStreak(days).days > 0
		if u == s.Home && !isRefused {
			return streak{}
		}
		asked++
		refused += oneIf(isRefused)
		homeRefused = homeRefused || u == s.Home
	}
	if !s.Logs.lasts(whole) || 5*refused < 4*asked || refused < fewestForSite && !homeRefused {
		return streak{}
	}
	return whole
}
