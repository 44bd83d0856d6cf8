package check

import (
	"slices"
	"time"

	"seoaudit/message"
	"seoaudit/record"
)

var (
	refusedEverywhere = message.Define("root.crawler-refused-site", "The crawler is refused on the whole site")
	refusedPages      = message.Define("root.crawler-refused", "Pages at which the crawler is refused")
	wastedOn          = message.Define("root.crawl-wasted", "Addresses like %[1]s")
	withoutHits       = message.Define("root.never-crawled", "Pages without a hit")

	refusedTimes = message.DefinePlural("evidence.refused-times",
		"%[2]s was refused %[1]d time from %[3]s to %[4]s, lately with %[5]s. The audit got 200.",
		"%[2]s was refused %[1]d times from %[3]s to %[4]s, lately with %[5]s. The audit got 200.")
	wastedShare = message.Define("evidence.wasted-share",
		"From %[1]s to %[2]s, %[3]d such addresses took %[4]d of %[5]s's %[6]d hits, and this one took %[7]d.")
	wastedUnread = message.DefinePlural("evidence.wasted-unread",
		"%[1]d of them was not read, and is judged by the others.", "%[1]d of them were not read, and are judged by the others.")
	noHitInLogs = message.Define("evidence.no-hit",
		"No hit by %[1]s in the logs from %[2]s to %[3]s. A newer page, or one that a cache served, would have none either.")
	logsAreOld = message.DefinePlural("evidence.logs-old",
		"The logs end %[1]d day before the audit.", "The logs end %[1]d days before the audit.")

	refusedSiteFix = message.Define("fix.crawler-refused-site",
		"Find what turns the crawler away in the CDN, firewall or server, and let verified search crawlers through. "+
			"On Cloudflare, the setting that blocks AI training also stops search crawlers with mixed purposes.")
	wasteMixedFix = message.Define("fix.waste-mixed",
		"Stop linking to addresses like those in the findings. "+
			"Do not disallow the whole pattern, as it also has pages that should be found.")
	wasteUnlinkedFix = message.Define("fix.waste-unlinked",
		"No page that the audit read links to these addresses, so scripts may make them. "+
			"Unless other sites link to them or a page needs them for its content, add “Disallow: %[1]s” to robots.txt.")
	wasteElsewhereFix = message.Define("fix.waste-elsewhere",
		"No page that the audit read links to these addresses. "+
			"Look for them in scripts, feeds and advertisements, and correct them there. "+
			"Do not disallow the pattern, as the crawler must see what its addresses answer.")
	wasteBlockedFix = message.Define("fix.waste-blocked",
		"robots.txt now blocks most of these addresses. If that rule is newer than the logs, nothing more is needed.")
)

const (
	// oldLogsDays is the age at which a finding says how old the logs are.
	oldLogsDays = 30
	// mostWasteFindings keeps one pattern from outnumbering the site's other findings. The list of crawled URLs has all its addresses.
	mostWasteFindings = 20
)

var logChecks = topic("Access logs",
	Check{Needs: Response | VerifiedLogs, Owner: Developer,
		Source:  Source{"Google: Optimize your crawl budget", crawlingDocs + "crawl-budget"},
		Confirm: "Audit again with logs from after the change."},
	&Check{
		ID: "crawler-refused", Severity: Error, Owner: Hosting, Source: statusGuide, Refusal: true,
		Title: "Pages that refuse the crawler but not the audit",
		Step:  "Stop turning the crawler away from %[1]s",
		When: "The verified crawler keeps getting 401, 403, 429 or 5xx where the audit got 200: for most hits on its last three days " +
			"there, or five times on two, and in the logs' last two weeks. If that is so on four pages in five, or robots.txt keeps " +
			"giving it 429 or 5xx, it is one cause for the whole site.",
		Why:  "Search engines drop a page that keeps refusing them, however well it works for visitors.",
		Fix:  "Find the firewall, rate limit or server rule that turns the crawler away, and let its published addresses through.",
		Site: reportRefusals,
	},
	&Check{
		ID: "crawl-wasted", Severity: Warning, Needs: Response | VerifiedLogs | ReadHits,
		Title: "Crawling spent on addresses that cannot be indexed",
		Step:  "Stop the crawler spending its visits on %[1]s",
		When: "Addresses that share a parameter or a folder, and cannot be indexed, take over a tenth of the verified crawler's hits, " +
			"and at least 100. If 20 were read and none can be indexed, the unread ones count too. " +
			"A page that is listed, could be indexed before, has clicks, or is hidden by a plain mistake never counts.",
		Why: "A crawler has only so much time for a site. What it spends here delays new and changed pages.",
		Fix: "Stop linking to these addresses. If they are endless, as filters and searches are, disallow them in robots.txt. " +
			"Leave redirects open.",
		Site: reportWaste,
	},
	&Check{
		ID: "listed-never-crawled", Severity: Notice, Needs: Listings | Response | VerifiedLogs | LongLogs, Owner: SEO, Uncrawled: true,
		Title: "Listed pages that the crawler did not visit",
		Step:  "Lead the crawler to %[1]s",
		When: "An indexable, listed page had no hit in logs of at least 14 days that cover the site. " +
			"One that is new since the last audit, or whose lastmod is in or after the logs' last 14 days, is left out.",
		Why: "A search engine cannot index a page, or see its changes, until it fetches it.",
		Fix: "If the pages are older than the logs and no cache serves them, link to them from pages that are crawled often.",
		Site: func(s *Site, about func(*URL) Report) {
			evidence := s.dated(
				noHitInLogs.With(message.Text(s.Crawler.Name), message.Day(s.Logs.From.UTC()), message.Day(s.Logs.To.UTC())),
			)
			old, _ := s.pagesWithoutHits()
			for _, u := range old {
				about(u)(inFolder(withoutHits.With(), u), evidence)
			}
		},
	},
)

// pagesWithoutHits returns the listed, indexable pages without a hit. It only counts those that may be too new to have had one.
func (s *Site) pagesWithoutHits() (old []*URL, mayBeNew int) {
	lastOldDay := record.DayOf(s.Logs.To) - neverCrawledDays + 1
	modified := make([]bool, len(s.byID))
	for _, m := range s.Sitemaps {
		if m.Answer == nil {
			continue
		}
		for i, day := range m.Answer.Modified[:min(len(m.Answer.Modified), len(m.Answer.Listings))] {
			if day > lastOldDay {
				modified[m.Answer.Listings[i].URL] = true
			}
		}
	}
	auditedBefore := !s.Inventory.Since.IsZero() && record.DayOf(s.Inventory.Since) <= lastOldDay
	for _, u := range s.URLs {
		if !u.Listed() || !u.OnSite || !u.CanRank() || u.Crawls.Hits > 0 || u.Crawls.unproven {
			continue
		}
		isNew := len(s.Inventory.Pages) > 0 && (u.Known == nil || u.Known.Watched())
		if isNew || modified[u.id] && !auditedBefore {
			mayBeNew++
		} else {
			old = append(old, u)
		}
	}
	return old, mayBeNew
}

// LogsAge says how old the logs are, if they are old.
func (s *Site) LogsAge() message.Message {
	days := int(s.Run.Started.Sub(s.Logs.To) / (24 * time.Hour))
	return when(days >= oldLogsDays, logsAreOld, message.Number(days))
}

func (s *Site) dated(evidence message.Message) message.Message {
	return message.Join(evidence, s.LogsAge())
}

func reportRefusals(s *Site, about func(*URL) Report) {
	found := s.Logs.refusals
	for u, last := range found.urls {
		root := inFolder(refusedPages.With(), u)
		if found.site.days > 0 {
			root = Root{What: refusedEverywhere.With(), Origin: s.Origin, SiteWide: true, Fix: refusedSiteFix.With()}
		}
		about(u)(root, s.dated(refusedTimes.With(message.Number(last.hits), message.Text(s.Crawler.Name),
			message.Day(last.first.Time()), message.Day(last.last.Time()), answered(int(last.status)))))
	}
}

func reportWaste(s *Site, about func(*URL) Report) {
	l := s.Logs
	for _, w := range s.wastes() {
		root := Root{What: wastedOn.WithText(quote(w.pattern)), Origin: s.Origin, Reach: len(w.urls), Fix: s.wasteAdvice(w)}
		if root.Fix.Code() == wasteUnlinkedFix {
			root.Sources = FromRobotsFile
		}
		known := slices.DeleteFunc(slices.Clone(w.urls), func(u *Crawled) bool { return !u.Outcome.Known() })
		for _, u := range known[:min(len(known), mostWasteFindings)] {
			share := wastedShare.With(message.Day(l.From.UTC()), message.Day(l.To.UTC()), message.Number(len(w.urls)),
				message.Number(w.hits), message.Text(s.Crawler.Name), message.Number(l.Hits), message.Number(u.wastedHits()))
			about(u.Row())(root, s.dated(message.Join(share, when(w.unread > 0, wastedUnread, message.Number(w.unread)))))
			root.Reach = 0 // a cause adds up its findings' reach
		}
	}
}
