package words

import (
	"seoaudit/check"
	"seoaudit/message"
)

// The labels of the access logs' section and sheets.
var (
	LogsByDay        = message.Fixed("logs.by-day", "Hits by day")
	LogsBots         = message.Fixed("logs.bots", "Crawlers in the logs")
	LogsCrawled      = message.Fixed("logs.crawled", "Crawled URLs")
	LogsCrawler      = message.Fixed("logs.crawler", "Crawler")
	LogsPurpose      = message.Fixed("logs.purpose", "Purpose")
	LogsDay          = message.Fixed("logs.day", "Day (UTC)")
	LogsHits         = message.Fixed("logs.hits", "Hits")
	LogsCrawls       = message.Fixed("logs.crawls", "Crawls")
	LogsLastCrawled  = message.Fixed("logs.last-crawled", "Last crawled")
	LogsVerified     = message.Fixed("logs.verified", "Verified")
	LogsUnlisted     = message.Fixed("logs.unlisted", "Not in the published list")
	LogsRefused      = message.Fixed("logs.refused", "Refused (401, 403, 429, 5xx)")
	LogsDisallowed   = message.Fixed("logs.disallowed", "Served, but disallowed today")
	LogsFiles        = message.Fixed("logs.files", "Files, not pages")
	LogsNotRead      = message.Fixed("logs.not-read", "Not read by the audit")
	LogsOtherFolders = message.Fixed("logs.other-folders", "Other folders")
	LogsTopLevel     = message.Fixed("logs.top-level", "Top level")
	LogsBotsNote     = message.Fixed("logs.bots-note",
		"Published lists age, so a hit from outside one may still be the crawler's. robots.txt may have changed since a hit.")
	LogsCrawledAbout = message.Fixed("logs.crawled-about", "Every address that the crawler asked for, the most crawled first")
	LogsByDayAbout   = message.Fixed("logs.by-day-about", "Each crawler's hits by day, verified where there is a list")
)

// The sentences on access logs.
var (
	LogsNeverSome = message.DefinePlural("logs.never-some", "%[1]d listed page that can be indexed had no hit by %[2]s.",
		"%[1]d listed pages that can be indexed had no hit by %[2]s.")
	LogsNeverNone    = message.Define("logs.never-none", "No listed page that can be indexed is known to have gone without a hit.")
	LogsNeverUnknown = message.Define("logs.never-unknown", "These logs cannot show it.")

	logsLead = message.DefinePlural("logs.lead", "The logs cover %[1]d day, from %[2]s to %[3]s.",
		"The logs cover %[1]d days, from %[2]s to %[3]s.")
	logsVerifiedHits = message.DefinePlural("logs.verified-hits", "They hold %[1]d verified hit by %[2]s.",
		"They hold %[1]d verified hits by %[2]s.")
	logsClaimedHits = message.DefinePlural("logs.claimed-hits", "They hold %[1]d hit that claims to be by %[2]s.",
		"They hold %[1]d hits that claim to be by %[2]s.")
	logsBlameNobody = message.Define("logs.blame-nobody", "No finding rests on them.")
	logsUnreadable  = message.DefinePlural("logs.unreadable", "%[1]d of %[2]d lines could not be read: line %[4]s of %[3]s.",
		"%[1]d of %[2]d lines could not be read. The first is line %[4]s of %[3]s.")
	logsOtherHosts = message.DefinePlural("logs.other-hosts", "%[1]d line of another host was left out.",
		"%[1]d lines of other hosts were left out.")
	logsSkipped = message.Define("logs.skipped", "Left out, as no usable access log: %[1]s.")
	logsCut     = message.Define("logs.cut", "Read only in part: %[1]s.")
	logsLimit   = message.Define("logs.limit", "Past %[1]d distinct addresses, hits were counted without their address.")
	logsDraft   = message.DefinePlural("logs.draft", "The draft would stop %[1]d of %[2]s's %[3]d hits in the logs' last %[4]d days.",
		"The draft would stop %[1]d of %[2]s's %[3]d hits in the logs' last %[4]d days.")
	logsDraftClaimed = message.Define("logs.draft-claimed", "Those hits are only claimed.")
	refusedSite      = message.Define("logs.refused-site", "The logs to %[2]s show the whole site turning %[1]s away.")
	refusedPages     = message.DefinePlural("logs.refused-pages", "The logs to %[3]s show %[1]d page turning %[2]s away.",
		"The logs to %[3]s show %[1]d pages turning %[2]s away.")
)

// LogsLead sums up a site's logs, and says so if they can blame nobody.
func LogsLead(site *check.Site) message.Message {
	l := site.Logs
	period := logsLead.With(message.Number(l.DaysCovered()), message.Day(l.From.UTC()), message.Day(l.To.UTC()))
	var hits, doubt message.Message
	switch {
	case l.Hits > 0 && l.Verified:
		hits = logsVerifiedHits.With(message.Number(l.Hits), message.Text(site.Crawler.Name))
	case l.Hits > 0:
		hits = logsClaimedHits.With(message.Number(l.Hits), message.Text(site.Crawler.Name))
	}
	if why := site.WhyLogsProveNothing(); !why.IsZero() {
		doubt = message.Join(why, logsBlameNobody.With())
	}
	return message.Join(period, hits, site.CrawlerGone(), site.LogsAge(), doubt)
}

// LogsLeftOut says what of the logs was not read or not kept.
func LogsLeftOut(l *check.Logs) (notes message.Message) {
	note := func(holds bool, code message.Code, args ...message.Arg) {
		if holds {
			notes = message.Join(notes, code.With(args...))
		}
	}
	few := func(names []string) message.Message { return message.ListText(names[:min(len(names), 3)], len(names)) }
	note(l.Unreadable > 0, logsUnreadable, message.Number(l.Unreadable), message.Number(l.Lines),
		message.Text(l.FirstUnreadableFile), Digits(l.FirstUnreadableLine))
	note(l.OtherHosts > 0, logsOtherHosts, message.Number(l.OtherHosts))
	note(len(l.Skipped) > 0, logsSkipped, few(l.Skipped))
	note(len(l.Cut) > 0, logsCut, few(l.Cut))
	note(l.URLLimit > 0, logsLimit, message.Number(l.URLLimit))
	return notes
}

// DraftOnHits says how many recent hits a draft would stop. It says nothing without a draft or such hits.
func DraftOnHits(site *check.Site) message.Message {
	l := site.Logs
	if l == nil || l.RecentHits == 0 {
		return message.Message{}
	}
	stops := logsDraft.With(message.Number(l.DraftStops), message.Text(site.Crawler.Name), message.Number(l.RecentHits),
		message.Number(check.RecentDays))
	if l.Verified {
		return stops
	}
	return message.Join(stops, logsDraftClaimed.With())
}

// Refusal is a sentence on the pages that turn the crawler away.
func Refusal(site *check.Site, pages int, wholeSite bool) message.Message {
	name, end := message.Text(site.Crawler.Name), message.Day(site.Logs.To.UTC())
	if wholeSite {
		return refusedSite.With(name, end)
	}
	return refusedPages.With(message.Number(pages), name, end)
}

// LastCrawled gives the day of a URL's latest hit, or "".
func LastCrawled(u *check.URL) string {
	if u.Crawls == nil || u.Crawls.Hits == 0 {
		return ""
	}
	return check.ISODay(u.Crawls.Last())
}

func crawlFacts(u *check.URL) []Fact {
	if u.Crawls == nil || !u.OnSite {
		return nil
	}
	facts := []Fact{{LogsCrawls, Count(u.Crawls.Hits)}}
	if u.Crawls.Hits > 0 {
		facts = append(facts, Fact{LogsLastCrawled, message.Literal(LastCrawled(u))})
	}
	return facts
}

// CrawledOutcome names what the hits on an address met.
func CrawledOutcome(u *check.Crawled) message.Message {
	switch {
	case u.File:
		return LogsFiles
	case !u.Outcome.Known():
		return LogsNotRead
	}
	return Verdict(u.Outcome)
}
