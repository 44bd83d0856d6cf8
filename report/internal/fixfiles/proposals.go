package fixfiles

import (
	"strings"

	"seoaudit/check"
	"seoaudit/internal/fix"
	"seoaudit/message"
	"seoaudit/report/internal/model"
	"seoaudit/report/internal/words"
)

var (
	proposalFiles = message.Define("fixes.robots.files", "%[1]s.txt, with its changes in %[1]s.diff")
	aboutSafe     = message.Fixed("fixes.robots.safe",
		"Right whether or not the blocked pages should rank: no known page becomes indexable by it.")
	aboutRanking = message.Fixed("fixes.robots.if-ranking",
		"Only if the blocked sitemap URLs should rank. Rename it to robots.txt to use it.")
	vanishOrder = message.Fixed("fixes.robots.vanish",
		"If those pages should vanish instead, the order matters: give them a noindex and take them out of the sitemap,\n"+
			"then lift the block as in that file, and block them again only once\n"+
			"they have dropped out of the index. Which it should be is the owner's choice.")
	vanishOnPlatform = message.Define("fixes.robots.vanish.on-platform",
		"If those pages should vanish instead, the order matters: give them a noindex and hide them in %[1]s,\n"+
			"then lift the block as in that file, and block them again only once\n"+
			"they have dropped out of the index. Which it should be is the owner's choice.")
	noProposal = message.Fixed("fixes.robots.none", "No edit is proposed. See the report for any finding that needs a person's judgement.")

	replayed = message.Define("fixes.robots.replayed",
		"Replayed against every known URL and resource for %[3]s, it newly blocks %[1]s and opens %[2]s.")
	itClears     = message.Fixed("fixes.robots.clears", "It clears:")
	itAlsoOpens  = message.Fixed("fixes.robots.also-opens", "It also opens:")
	itAlsoCloses = message.Fixed("fixes.robots.also-closes", "It also closes:")
	itDeletes    = message.Fixed("fixes.robots.deletes",
		"It deletes these rules, which also opens any URL under them that the audit never met:")
	nothingElse = message.Fixed("fixes.robots.nothing-else", "It opens and closes no other known URL.")
	reaches     = message.Define("fixes.robots.crawlers", "The change reaches %[1]s.")
	reachesMore = message.DefinePlural("fixes.robots.more-crawlers",
		"The change reaches %[2]s and %[1]d other crawler.", "The change reaches %[2]s and %[1]d other crawlers.")
)

const (
	safeRobots    = "robots"
	rankingRobots = "robots-if-pages-should-rank"
	// These keep the guide readable. The diff and the workbook have the rest.
	mostNamed    = 20
	mostCrawlers = 5
)

// addProposals takes the name of the platform that writes the sitemaps, if one does.
func (f *folder) addProposals(platform string) {
	f.heading(words.RobotsLabel)
	safe, ifRanking := f.Proposals()
	f.propose(safeRobots, safe, aboutSafe)
	f.propose(rankingRobots, ifRanking, aboutRanking)
	switch {
	case ifRanking != nil && platform != "":
		f.line(0, vanishOnPlatform.WithText(platform))
	case ifRanking != nil:
		f.line(0, vanishOrder)
	case safe == nil:
		f.line(0, noProposal)
	}
}

func (f *folder) propose(name string, p *fix.Proposal, about message.Message) {
	if p == nil {
		return
	}
	f.writeText(name+".txt", string(p.Text))
	f.writeText(name+".diff", p.Diff)
	f.line(0, proposalFiles.WithText(name))
	f.line(1, about)
	f.line(1, words.Effect(replayed, p.Effect, f.Crawler.Name))
	closes := fix.Total(p.Effect.Blocks).URLs
	list(f, itClears, model.ByCause(p.Clears), func(c model.Change) message.Message {
		return words.Aside(words.Commas(c.Cause.Check.Wording.Title, c.Cause.Label), words.Findings(len(c.Findings)))
	})
	list(f, itAlsoOpens, p.AlsoOpens, func(u *check.URL) message.Message {
		return words.Aside(message.Literal(u.Address), f.WhatIsThere(u))
	})
	list(f, itAlsoCloses, closes, func(u *check.URL) message.Message { return message.Literal(u.Address) })
	list(f, itDeletes, p.Removed, message.Literal)
	if len(p.Effect.Opens) > 0 && len(p.AlsoOpens)+len(closes) == 0 {
		f.line(1, nothingElse)
	}
	var crawlers []string
	for _, c := range p.Effect.Crawlers {
		crawlers = append(crawlers, c.Crawler.Name)
	}
	named := message.Text(strings.Join(crawlers[:min(len(crawlers), mostCrawlers)], ", "))
	if more := len(crawlers) - mostCrawlers; more > 0 {
		f.line(1, reachesMore.With(message.Number(more), named))
	} else if named != "" {
		f.line(1, reaches.With(named))
	}
	f.blank()
}

// list adds the first few of some items to the guide.
func list[T any](f *folder, heading message.Message, items []T, describe func(T) message.Message) {
	if len(items) == 0 {
		return
	}
	f.line(1, heading)
	for _, item := range items[:min(len(items), mostNamed)] {
		f.line(2, describe(item))
	}
	if more := len(items) - mostNamed; more > 0 {
		f.line(2, words.AndMore(more))
	}
}
