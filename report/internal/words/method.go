package words

import (
	"slices"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/record"
	"seoaudit/robots"
)

var (
	crawledLabel      = message.Fixed("method.label.crawled", "Crawled")
	crawlerLabel      = message.Fixed("method.label.crawler", "Verdicts for")
	pagesReadLabel    = message.Fixed("method.label.pages-read", "Pages read")
	blockedLabel      = message.Fixed("method.label.blocked", "Blocked URLs")
	hostsLabel        = message.Fixed("method.label.hosts", "Other hosts")
	includeLabel      = message.Fixed("method.label.included-paths", "Only")
	excludeLabel      = message.Fixed("method.label.excluded-paths", "Left out")
	accessLabel       = message.Fixed("method.label.access", "Access")
	certificatesLabel = message.Fixed("method.label.certificates", "Certificates")
	userAgentLabel    = message.Fixed("method.label.user-agent", "Requests sent as")
	toolLabel         = message.Fixed("method.label.tool", "Tool")

	crawledIn       = message.Define("method.date-and-duration", "%[1]s, in %[2]s")
	sitemapsListing = message.DefinePlural("method.sitemaps", "%[1]d file, listing %[2]s", "%[1]d files, listing %[2]s")
	linksRecorded   = message.Fixed("method.links.recorded", "Recorded and tested against robots.txt, but not followed")
	linksFollowed   = message.Fixed("method.links.followed", "Followed from the home page and the listed pages")
	scriptsNotRun   = message.Fixed("method.scripts.not-run", "Not run; pages were read as the server sent them, up to 2 MiB")
	scriptsRun      = Counted(message.DefinePlural("method.scripts.run",
		"Run in Chrome, as on a phone, after reading the HTML; %[1]d page rendered",
		"Run in Chrome, as on a phone, after reading the HTML; %[1]d pages rendered"))
	withCredentials = message.Fixed("method.credentials", "With credentials, which search engines do not have")
	notVerified     = message.Fixed("method.certificates", "Not verified")

	blockedPolicies = map[record.FetchBlocked]message.Message{
		record.FetchListed: message.Fixed("method.blocked.listed",
			"Those in a sitemap or in a list given to the audit were fetched, to see what the block hides"),
		record.FetchAll:  message.Fixed("method.blocked.all", "All that were found were fetched, to see what the block hides"),
		record.FetchNone: message.Fixed("method.blocked.none", "None was fetched"),
	}

	robotsDraft    = message.Fixed("method.robots.draft", "A draft was used in place of the live file")
	robotsSetAside = message.Fixed("method.robots.set-aside", "Not staging's own file, which was set aside")
	robotsUnread   = message.Fixed("method.robots.unread", "Could not be read, so its rules are unknown")
	robotsMissing  = message.Define("method.robots.missing", "Answers %[1]s, so there are no rules")
	robotsNotText  = message.DefinePlural("method.robots.not-text",
		"Is %[2]s, with %[1]d rule for %[3]s", "Is %[2]s, with %[1]d rules for %[3]s")
	robotsRead = message.DefinePlural("method.robots.read", "%[2]s, with %[1]d rule for %[3]s", "%[2]s, with %[1]d rules for %[3]s")
)

// A Fact is a named value, such as one line of the method.
type Fact struct{ Name, Value message.Message }

// Method says how the audit was made. It is the one place where a report names this tool.
func Method(site *check.Site) []Fact {
	run, settings := site.Run, site.Run.Settings
	links, scripts := linksRecorded, scriptsNotRun
	if run.FollowedLinks {
		links = linksFollowed
	}
	if settings.Render {
		scripts = scriptsRun(site.Coverage.Rendered)
	}
	var access, certificates message.Message
	if len(run.Credentials) > 0 {
		access = withCredentials
	}
	if settings.Insecure {
		certificates = notVerified
	}
	facts := []Fact{
		{SiteLabel, message.Literal(SiteAddress(site))},
		{crawledLabel, crawledIn.With(message.Moment(run.Started.UTC()), duration(run.Finished.Sub(run.Started)))},
		{crawlerLabel, message.Literal(site.Crawler.Name)},
		{RobotsLabel, RobotsState(site.HomeRobots(), site.Crawler)},
		{SitemapsLabel, sitemapsListing.With(message.Number(len(site.Sitemaps)), URLs(site.Listed.Total()))},
		{pagesReadLabel, Count(site.Coverage.Read)},
		{LinksLabel, links},
		{ScriptsLabel, scripts},
		{blockedLabel, blockedPolicies[settings.FetchBlocked]},
		{paceLabel, paceUsed(run.Pace)},
		{hostsLabel, texts(settings.Hosts)},
		{includeLabel, texts(settings.Include)},
		{excludeLabel, texts(settings.Exclude)},
		{accessLabel, access},
		{certificatesLabel, certificates},
		{userAgentLabel, message.Literal(settings.UserAgent)},
		{toolLabel, message.Literal("SEO Audit " + run.Version)},
	}
	return slices.DeleteFunc(facts, func(f Fact) bool { return f.Value.IsZero() })
}

// SiteAddress is the site's origin, with the folder that it may live in.
func SiteAddress(site *check.Site) string {
	if site.InFolder() {
		return site.Origin + site.Folder()
	}
	return site.Origin
}

// RobotsState says in a few words what was found at a robots.txt's address.
func RobotsState(file *check.Robots, crawler robots.Crawler) message.Message {
	switch {
	case file.Draft:
		return robotsDraft
	case file.FromElsewhere():
		return robotsSetAside
	case !file.Known:
		return robotsUnread
	case file.Answer.Status >= 300:
		return robotsMissing.With(Digits(file.Answer.Status))
	}
	rules, name := message.Number(len(file.Rules.Lines)), message.Text(crawler.Name)
	if !file.NotText.IsZero() {
		return robotsNotText.With(rules, file.NotText, name)
	}
	return robotsRead.With(rules, Lines(len(file.File.Lines)), name)
}
