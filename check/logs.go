package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"seoaudit/page"
	"seoaudit/record"
	"seoaudit/robots"
)

// RecentDays is how many of the logs' last days a draft robots.txt is tried on.
const RecentDays = 30

// Logs is the access logs, set beside the verdicts. Where it speaks of hits, they are those of the audit's crawler.
type Logs struct {
	*record.Logs
	// Verified is set if the hits were checked against a list. Otherwise they are only claimed.
	Verified bool
	// Hits counts them all, and Unplaced those whose address is not known.
	Hits, Unplaced int
	// Crawled holds the addresses with hits, the most crawled first.
	Crawled []*Crawled
	// Bots holds every crawler that came, the busiest first.
	Bots []Bot
	// RecentHits counts those of the last RecentDays, and DraftStops those of them that a draft would newly block.
	RecentHits, DraftStops int

	refusals refusals
	// unproven is the hits that bear the crawler's name, and could not be verified.
	unproven unprovenHits
}

type unprovenHits struct {
	// served counts those that got a page, and proxied those of which the logs have only a proxy's address.
	served, proxied int
	lastProxied     record.Day
}

// Crawls is what the logs say of the crawler's visits to one URL.
type Crawls struct {
	Hits int
	// days is in order.
	days []crawlDay
	// unproven is set if hits that could not be verified name the URL.
	unproven bool
}

// A crawlDay counts one day's hits on a URL, or on many.
type crawlDay struct {
	day                   record.Day
	hits, served, refused int32
	// status is that of a refusal if there was one, else a success if there was one, else any.
	status uint16
}

// Last returns the day of the latest hit, and is zero without one.
func (c *Crawls) Last() time.Time {
	if len(c.days) == 0 {
		return time.Time{}
	}
	return c.days[len(c.days)-1].day.Time()
}

// A Crawled is an address with hits. The audit may never have met it.
type Crawled struct {
	// URL is one blank value for all the addresses that the audit never met, as logs hold very many. Row gives each its own.
	*URL
	Address string
	Crawls  *Crawls
	// Outcome is the URL's verdict. For one that was not read, it is what robots.txt or the logs' own statuses show.
	Outcome Verdict
	// File is set for a style sheet, an image, a sitemap and the like.
	File bool
}

// Row returns the URL with its address and hits, even if the audit never met it.
func (c *Crawled) Row() *URL {
	if c.URL.Address != "" {
		return c.URL
	}
	u := c.clone()
	u.Address, u.ownDetails().Crawls = c.Address, c.Crawls
	return u
}

// A Bot is one crawler's totals.
type Bot struct {
	Crawler robots.Crawler
	// Hits is all that bear its name. Verified and Unlisted are those from inside and outside its published list.
	Hits, Verified, Unlisted int
	// Checked is set if its hits could be checked against a list. Only the verified ones then count below.
	Checked bool
	// Taken counts its successful hits that can be tested against robots.txt, and Disallowed those that the live file forbids it today.
	Taken, Disallowed int
	// ByDay counts its hits, and RefusedByDay those that got 401, 403, 429 or 5xx.
	ByDay, RefusedByDay map[record.Day]int

	// failedByDay counts those that got 5xx.
	failedByDay map[record.Day]int
}

// ownBot returns the totals of the audit's crawler, or nil if it never came.
func (s *Site) ownBot() *Bot {
	i := slices.IndexFunc(s.Logs.Bots, func(b Bot) bool { return b.Crawler.Token == s.Crawler.Token })
	if i < 0 {
		return nil
	}
	return &s.Logs.Bots[i]
}

// OnlyLogged reports whether nothing but the access logs led the audit to the URL.
func (u *URL) OnlyLogged() bool { return u.onlyLogged }

func (s *Site) markLogged() {
	for _, id := range s.Run.Logged {
		u := &s.byID[id]
		u.onlyLogged = !u.Listed() && u.Given == nil
	}
}

// setAsideLoggedFile reports whether an address from the logs has turned out to be no web page, and then makes it none.
func (s *Site) setAsideLoggedFile(seen *record.Page) bool {
	u := &s.byID[seen.URL]
	if !u.onlyLogged || seen.Failure != nil || seen.Status >= 300 || seen.HTML {
		return false
	}
	u.State = record.NotDue
	return true
}

func isRefusal(status uint16) bool {
	return status == 401 || status == 403 || status == 429 || status >= 500
}

func isServed(status uint16) bool { return status/100 == 2 || status == 304 }

// counts reports whether hits are taken to be the crawler's.
func counts(hits record.LogHits, checked bool) bool { return hits.Proof == record.Verified || !checked }

func (s *Site) applyLogs(stored *record.Logs) {
	if stored == nil {
		return
	}
	s.Logs = &Logs{Logs: stored}
	crawls := make([]Crawls, len(s.byID))
	for id := range s.byID {
		s.byID[id].ownDetails().Crawls = &crawls[id]
	}
	live := map[string]*robots.File{}
	for origin, r := range s.byOrigin {
		if r.Live.Known() {
			live[origin] = robots.Parse(r.Live.Body)
		}
	}
	addressOf := s.loggedAddresses()
	for i := range stored.Crawlers {
		s.Logs.Bots = append(s.Logs.Bots, s.countBot(&stored.Crawlers[i], live, addressOf))
	}
	slices.SortStableFunc(s.Logs.Bots, func(a, b Bot) int { return cmp.Compare(b.Hits, a.Hits) })
	if own := stored.Crawler(s.Crawler.Token); own != nil {
		s.Logs.Verified = own.List != "" && !stored.ProxyOnly
		s.placeHits(own, addressOf)
		s.tryDraftOnHits(live[s.Origin])
		s.Logs.refusals = s.findRefusals()
	}
}

func (s *Site) countBot(logged *record.LogCrawler, live map[string]*robots.File, addressOf func(record.LogURL) string) Bot {
	crawler, _ := robots.Lookup(logged.Name) // an unknown name has no group of its own
	crawler.Name = logged.Name
	bot := Bot{Crawler: crawler, Checked: logged.List != "" && !s.Logs.ProxyOnly,
		ByDay: map[record.Day]int{}, RefusedByDay: map[record.Day]int{}, failedByDay: map[record.Day]int{}}
	rules := map[string]*robots.Rules{}
	for origin, file := range live {
		rules[origin] = file.For(crawler)
	}
	for _, u := range logged.URLs {
		served := 0
		for _, hits := range u.Hits {
			n := int(hits.Count)
			bot.Hits += n
			bot.Verified += n * oneIf(hits.Proof == record.Verified)
			bot.Unlisted += n * oneIf(hits.Proof == record.Unlisted)
			if counts(hits, bot.Checked) {
				bot.ByDay[hits.Day] += n
				bot.RefusedByDay[hits.Day] += n * oneIf(isRefusal(hits.Status))
				bot.failedByDay[hits.Day] += n * oneIf(hits.Status >= 500)
				served += n * oneIf(isServed(hits.Status))
			}
		}
		address := addressOf(u)
		if address == "" || u.Target == "/robots.txt" || rules[page.Origin(address)] == nil {
			continue
		}
		bot.Taken += served
		bot.Disallowed += served * oneIf(!rules[page.Origin(address)].Match(page.Path(address)).Allowed)
	}
	return bot
}

// placeHits gives each of the crawler's hits to its URL.
func (s *Site) placeHits(own *record.LogCrawler, addressOf func(record.LogURL) string) {
	l := s.Logs
	hasGet := func(u record.LogURL) bool {
		return slices.ContainsFunc(u.Hits, func(h record.LogHits) bool { return h.Get })
	}
	namesMethods := slices.ContainsFunc(own.URLs, hasGet)
	unmet := Unmet("", true)
	byAddress := map[string]*Crawled{}
	for _, logged := range own.URLs {
		address := addressOf(logged)
		u := byAddress[address]
		if u == nil {
			u = &Crawled{URL: unmet, Address: address, Crawls: &Crawls{}}
			if met := s.Find(address); met != nil {
				u.URL, u.Crawls = met, met.Crawls
			}
			byAddress[address] = u
		}
		added := u.Crawls.add(logged.Hits, l.Verified, namesMethods)
		l.unproven.add(logged.Hits, l.Verified)
		l.Hits += added
		l.Unplaced += added * oneIf(address == "")
	}
	for _, address := range slices.Sorted(maps.Keys(byAddress)) {
		if u := byAddress[address]; address != "" && u.Crawls.Hits > 0 {
			row := u.Row()
			u.Outcome, u.File = s.crawledOutcome(row), s.isFile(row)
			l.Crawled = append(l.Crawled, u)
		}
	}
	slices.SortStableFunc(l.Crawled, func(a, b *Crawled) int { return cmp.Compare(b.Crawls.Hits, a.Crawls.Hits) })
}

// loggedAddresses returns a function that gives the address of some hits, or "" if that is unknown.
func (s *Site) loggedAddresses() func(record.LogURL) string {
	addressOf := s.Logs.Addresses(s.Origin, &s.Run.Site)
	unmasked := sync.OnceValue(s.maskedAddresses)
	return func(u record.LogURL) string {
		address := page.Identity(addressOf(&u))
		if u.Masked {
			return unmasked()[address]
		}
		return address
	}
}

// maskedAddresses returns the run's addresses by the form in which the logs keep a request that may be a person's.
func (s *Site) maskedAddresses() map[string]string {
	addresses := map[string]string{}
	for _, u := range s.sorted {
		if masked := page.Origin(u.Address) + record.MaskTarget(page.Path(u.Address)); masked != u.Address {
			addresses[masked] = u.Address
		}
	}
	return addresses
}

func (u *unprovenHits) add(all []record.LogHits, checked bool) {
	for _, hits := range all {
		if counts(hits, checked) {
			continue
		}
		u.served += int(hits.Count) * oneIf(hits.Get && isServed(hits.Status))
		if hits.Proof == record.Claimed {
			u.proxied += int(hits.Count)
			u.lastProxied = max(u.lastProxied, hits.Day)
		}
	}
}

func (c *Crawls) add(all []record.LogHits, checked, namesMethods bool) (added int) {
	for _, hits := range all {
		if !counts(hits, checked) {
			c.unproven = true
			continue
		}
		added += int(hits.Count)
		i, found := slices.BinarySearchFunc(c.days, hits.Day, func(d crawlDay, day record.Day) int { return cmp.Compare(d.day, day) })
		if !found {
			c.days = slices.Insert(c.days, i, crawlDay{day: hits.Day, status: hits.Status})
		}
		d, n := &c.days[i], int32(hits.Count)
		d.hits += n
		switch {
		case isRefusal(hits.Status) && namesMethods && !hits.Get:
			// A page's scripts may post to it, and a refusal of that keeps nothing out of search.
		case isRefusal(hits.Status):
			d.refused += n
			d.status = hits.Status
		case isServed(hits.Status):
			d.served += n
			if d.refused == 0 {
				d.status = hits.Status
			}
		}
	}
	c.Hits += added
	return added
}

func (s *Site) isFile(u *URL) bool {
	setAside := u.onlyLogged && u.State == record.NotDue
	return setAside || s.sitemapURLs[u] || !u.Listed() && !u.html && (s.Resource(u) || record.NamesFile(u.Address))
}

func (s *Site) crawledOutcome(u *URL) Verdict {
	if u.Verdict.Known() {
		return u.Verdict
	}
	if r := s.byOrigin[page.Origin(u.Address)]; r != nil && r.Known && !r.Rules.Match(page.Path(u.Address)).Allowed {
		return Blocked
	}
	// A log does not tell http from https, so a redirect counts only where the address was never served.
	switch status := u.Crawls.days[len(u.Crawls.days)-1].status; {
	case status == 404 || status == 410:
		return Broken
	case status/100 == 3 && !slices.ContainsFunc(u.Crawls.days, func(d crawlDay) bool { return d.served > 0 }):
		return Redirect
	}
	return NotFetched
}

// tryDraftOnHits takes the live robots.txt, or nil if that is unknown.
func (s *Site) tryDraftOnHits(live *robots.File) {
	if !s.HomeRobots().Draft || live == nil {
		return
	}
	liveRules, first := live.For(s.Crawler), record.DayOf(s.Logs.To)-RecentDays+1
	for _, u := range s.Logs.Crawled {
		path, r := page.Path(u.Address), s.byOrigin[page.Origin(u.Address)]
		stopped := r != nil && r.Draft && !strings.HasPrefix(path, "/robots.txt") &&
			!r.Rules.Match(path).Allowed && liveRules.Match(path).Allowed
		for _, d := range u.Crawls.days {
			if d.day >= first {
				s.Logs.RecentHits += int(d.hits)
				s.Logs.DraftStops += int(d.hits) * oneIf(stopped)
			}
		}
	}
}

// ISODay writes a date for a column, where it sorts as text.
func ISODay(t time.Time) string { return t.UTC().Format(time.DateOnly) }
