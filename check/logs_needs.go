package check

import (
	"slices"
	"strings"
	"time"

	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/record"
)

var (
	noLogs        = message.Define("skipped.no-logs", "No access logs were given.")
	logsOfProxy   = message.Define("skipped.logs-of-proxy", "The logs hold a proxy's addresses, so no hit could be verified.")
	logsUnchecked = message.Define("skipped.logs-unchecked", "Without a published list of %[1]s's addresses, its hits are only claimed.")
	noVerifiedHit = message.Define("skipped.no-verified-hit", "The logs hold no verified hit by %[1]s.")
	logsOfOther   = message.Define("skipped.logs-of-other",
		"Too few of the logs' addresses are this site's pages to be sure that they cover it.")
	logsNotOfCopy = message.Define("skipped.logs-not-of-copy", "The logs are the live site's, and the audit read staging.")
	logsTooShort  = message.DefinePlural("skipped.logs-too-short",
		"The logs cover %[1]d day, and %[2]d are needed.", "The logs cover %[1]d days, and %[2]d are needed.")
	logsInPart     = message.Define("skipped.logs-in-part", "Part of the logs could not be read or kept.")
	logsOfRefusal  = message.Define("skipped.logs-of-refusal", "The crawler is refused on the whole site.")
	logsPeriodOnly = message.Define("caveat.logs-period", "As far as the logs from %[1]s to %[2]s show.")
	crawlerGone    = message.Define("caveat.crawler-gone",
		"%[1]s came daily until %[2]s, and not since. A CDN or firewall may be turning it away before it reaches these logs.")
	logsUnproven  = message.Define("skipped.logs-unproven", "Too many of the hits in %[1]s's name could not be verified.")
	newerThanLogs = message.DefinePlural("caveat.newer-than-logs",
		"%[1]d page without a hit is left out, as it may be too new.", "%[1]d pages without a hit are left out, as they may be too new.")
	unreadHits = message.DefinePlural("caveat.unread-hits",
		"%[1]d hit was on an address that the audit did not read.", "%[1]d hits were on addresses that the audit did not read.")
)

const (
	// neverCrawledDays is how many days the logs must cover before a page without a hit is worth a notice.
	neverCrawledDays = 14
	// tellingPaths is how many of a site's listed pages a log cannot name by chance.
	tellingPaths = 20
	// unreadableOneIn is the share of lines beyond which a missing hit may be among the unreadable ones.
	unreadableOneIn = 20
	// unprovenOneIn is the same for the unverified hits that got a page, which keep no address.
	unprovenOneIn = 4
)

// WhyLogsProveNothing says why the logs can blame nobody, if so.
func (s *Site) WhyLogsProveNothing() message.Message {
	l, name := s.Logs, message.Text(s.Crawler.Name)
	switch {
	case l == nil:
		return noLogs.With()
	case l.ProxyOnly:
		return logsOfProxy.With()
	case l.Hits == 0:
		return noVerifiedHit.With(name)
	case !l.Verified:
		return logsUnchecked.With(name)
	case s.Run.Settings.Staging != "":
		return logsNotOfCopy.With()
	case l.unproven.proxied > l.Hits && len(l.refusals.urls) == 0:
		return logsUnproven.With(name)
	}
	return unless(l.NamesHosts || s.logsFitSite(), logsOfOther)
}

// logsFitSite tells whether logs that name no host are this site's, by the pages at which the crawler was served or refused.
func (s *Site) logsFitSite() bool {
	known, listed := map[string]bool{}, 0
	for _, u := range s.Logs.Crawled {
		path, _, _ := strings.Cut(page.Path(u.Address), "?")
		if u.File || path == "/" || len(answeredDays(u.Crawls.days)) == 0 {
			continue // every site has these
		}
		known[path] = known[path] || u.rank >= 0 && !u.Fails() && (u.Read() || !u.onlyLogged)
		listed += oneIf(u.Listed())
	}
	ours := 0
	for _, isKnown := range known {
		ours += oneIf(isKnown)
	}
	return len(known) == 0 || 2*ours > len(known) || listed >= tellingPaths || 2*listed > s.Listed.Total()
}

func (s *Site) whyLogsTooShort() message.Message {
	l := s.Logs
	if l == nil {
		return noLogs.With()
	}
	// The log of a server that only redirects, or only serves files, does not cover the pages.
	servedListed := func(u *Crawled) bool {
		return u.Listed() && u.URL != s.Home && slices.ContainsFunc(u.Crawls.days, func(d crawlDay) bool { return d.served > 0 })
	}
	switch {
	case l.DaysCovered() < neverCrawledDays:
		return logsTooShort.With(message.Number(l.DaysCovered()), message.Number(neverCrawledDays))
	case len(l.Cut) > 0 || l.URLLimit > 0 && l.Unplaced > 0 || l.Unreadable*unreadableOneIn > l.Lines:
		return logsInPart.With()
	case l.refusals.site.days > 0:
		return logsOfRefusal.With()
	case l.unproven.served*unprovenOneIn > l.Hits:
		return logsUnproven.WithText(s.Crawler.Name)
	}
	return unless(slices.ContainsFunc(l.Crawled, servedListed), logsOfOther)
}

// unreadHits counts the hits on addresses without a verdict.
func (l *Logs) unreadHits() int {
	unread := l.Unplaced
	for _, u := range l.Crawled {
		unread += u.Crawls.Hits * oneIf(!u.File && !u.Outcome.Known())
	}
	return unread
}

// whyWasteUnknown keeps crawl-wasted from passing while the unread addresses have hits enough to fail it.
func (s *Site) whyWasteUnknown() message.Message {
	if s.Logs == nil {
		return noLogs.With()
	}
	unread := s.Logs.unreadHits()
	return when(s.Logs.isLargeShare(unread) && len(s.wastes()) == 0, unreadHits, message.Number(unread))
}

func (s *Site) logsCaveat() message.Message {
	unread := s.Logs.unreadHits()
	period := logsPeriodOnly.With(message.Day(s.Logs.From.UTC()), message.Day(s.Logs.To.UTC()))
	return message.Join(period, s.CrawlerGone(), when(unread > 0, unreadHits, message.Number(unread)))
}

// NewerThanLogs counts the listed pages without a hit that may be too new to have had one.
func (s *Site) NewerThanLogs() message.Message {
	_, pages := s.pagesWithoutHits()
	return when(pages > 0, newerThanLogs, message.Number(pages))
}

// CrawlerGone tells of a crawler that came on each of a week of logged days, and then on none of the last few.
func (s *Site) CrawlerGone() message.Message {
	const week = 7
	bot := s.ownBot()
	if bot == nil || !s.Logs.Verified {
		return nothing
	}
	absent := func(day record.Day) bool { return bot.ByDay[day] == 0 }
	days := s.Logs.Days
	for len(days) > 0 && absent(days[len(days)-1]) {
		days = days[:len(days)-1]
	}
	if len(s.Logs.Days)-len(days) < lastingDays || len(days) < week || slices.ContainsFunc(days[len(days)-week:], absent) {
		return nothing
	}
	if s.Logs.unproven.lastProxied > days[len(days)-1] {
		return nothing // it may have come through a new proxy
	}
	return crawlerGone.With(message.Text(s.Crawler.Name), message.Day(days[len(days)-1].Time()))
}

// logsLagBehind reports whether this run is later than another, but its logs end no later. They cannot show what has changed since.
func (s *Site) logsLagBehind(other *Site) bool {
	return s.Logs != nil && other.Logs != nil && s.Run.Started.After(other.Run.Started) && !s.Logs.To.After(other.Logs.To)
}

// logsClear reports whether this run's logs show that an earlier run's finding from logs is over.
func (s *Site) logsClear(earlier *Finding) bool {
	if earlier.Cause.Check.ID == "crawl-wasted" {
		// A pattern's addresses come and go, so only the end of the pattern counts, in logs that could have shown it.
		remains := slices.ContainsFunc(s.Causes, func(c *Cause) bool { return c.ID == earlier.Cause.ID })
		return !remains && (s.Logs == nil || s.Logs.Hits >= fewestWasted && !s.predates(s.Logs.To, earlier))
	}
	now := s.url(earlier.URL.Address)
	if now.Crawls == nil {
		return false
	}
	days := answeredDays(now.Crawls.days)
	if len(days) == 0 {
		return false
	}
	last := days[len(days)-1]
	return !last.mostlyRefused() && !s.predates(last.day.Time(), earlier)
}

// predates reports whether a time in this run's logs is before a finding's last hit, though the run itself is not.
func (s *Site) predates(logged time.Time, f *Finding) bool {
	if f.URL.Crawls == nil {
		return false
	}
	lastHit := f.URL.Crawls.Last()
	return logged.Before(lastHit) && lastHit.Before(s.Run.Started)
}
