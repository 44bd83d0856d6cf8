package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/report/internal/words"
)

// shownFolders is the most folders that have a share of their own.
const shownFolders = 8

// Logs is what the access logs show.
type Logs struct {
	*check.Logs
	Lead, LeftOut message.Message
	// ByVerdict and ByFolder share out the hits of the audit's crawler, the largest share first.
	ByVerdict, ByFolder []HitShare
	// Never holds the listed pages without a hit, and AboutNever counts them or says why they are unknown.
	Never      []*check.URL
	AboutNever message.Message
}

// A HitShare is some of the crawler's hits.
type HitShare struct {
	Label message.Message
	// Key is a verdict's id, or "files".
	Key  string
	Hits int
	// Parts splits a folder's hits by verdict.
	Parts []HitShare
}

// A shareName is the Label and Key of a HitShare.
type shareName struct {
	label message.Message
	key   string
}

type hitsByVerdict map[shareName]int

func (h hitsByVerdict) shares() (shares []HitShare) {
	for name, hits := range h {
		shares = append(shares, HitShare{Label: name.label, Key: name.key, Hits: hits})
	}
	return largestFirst(shares)
}

func largestFirst(shares []HitShare) []HitShare {
	slices.SortFunc(shares, func(a, b HitShare) int { return cmp.Or(b.Hits-a.Hits, cmp.Compare(a.Key, b.Key)) })
	return shares
}

func shareOf(u *check.Crawled) shareName {
	if u.File {
		return shareName{words.LogsFiles, "files"}
	}
	return shareName{words.CrawledOutcome(u), u.Outcome.String()}
}

func newLogs(site *check.Site) *Logs {
	if site.Logs == nil {
		return nil
	}
	l := &Logs{Logs: site.Logs, Lead: words.LogsLead(site), LeftOut: words.LogsLeftOut(site.Logs)}
	l.shareOut()
	l.findNever(site)
	return l
}

func (l *Logs) shareOut() {
	folders := map[string]bool{}
	for _, u := range l.Crawled {
		folders[check.Folder(u.Address)] = true
	}
	// A folder's own page, such as /shop/?sort=price, counts with the pages in it.
	folderOf := func(u *check.Crawled) string {
		if path, _, _ := strings.Cut(page.Path(u.Address), "?"); folders[path] {
			return path
		}
		return check.Folder(u.Address)
	}
	folderHits := map[string]int{}
	for _, u := range l.Crawled {
		folderHits[folderOf(u)] += u.Crawls.Hits
	}
	byHits := func(a, b string) int { return cmp.Or(folderHits[b]-folderHits[a], cmp.Compare(a, b)) }
	named := slices.SortedFunc(maps.Keys(folderHits), byHits)
	named = named[:min(len(named), shownFolders)]

	const others = ""
	all, byFolder := hitsByVerdict{}, map[string]hitsByVerdict{}
	add := func(folder string, name shareName, hits int) {
		if !slices.Contains(named, folder) {
			folder = others
		}
		if byFolder[folder] == nil {
			byFolder[folder] = hitsByVerdict{}
		}
		byFolder[folder][name] += hits
		all[name] += hits
	}
	for _, u := range l.Crawled {
		add(folderOf(u), shareOf(u), u.Crawls.Hits)
	}
	if l.Unplaced > 0 {
		add(others, shareOf(&check.Crawled{Outcome: check.NotFetched}), l.Unplaced)
	}
	l.ByVerdict = all.shares()
	labels := map[string]message.Message{"/": words.LogsTopLevel, others: words.LogsOtherFolders}
	for _, folder := range append(named, others) {
		share := HitShare{Label: cmp.Or(labels[folder], message.Literal(folder)), Parts: byFolder[folder].shares()}
		for _, part := range share.Parts {
			share.Hits += part.Hits
		}
		if share.Hits > 0 {
			l.ByFolder = append(l.ByFolder, share)
		}
	}
}

func (l *Logs) findNever(site *check.Site) {
	for f := range site.Findings() {
		if f.Cause.Check.Uncrawled {
			l.Never = append(l.Never, f.URL)
		}
	}
	l.AboutNever = words.LogsNeverNone.With()
	if len(l.Never) > 0 {
		l.AboutNever = words.LogsNeverSome.With(message.Number(len(l.Never)), message.Text(site.Crawler.Name))
	}
	l.AboutNever = message.Join(l.AboutNever, site.NewerThanLogs())
	for _, o := range site.Outcomes {
		if o.Check.Uncrawled && o.Status() == check.NotRun {
			l.AboutNever = message.Join(words.LogsNeverUnknown.With(), o.Skipped)
		}
	}
}

// Line sums up the logs. It says nothing for nil.
func (l *Logs) Line() message.Message {
	if l == nil {
		return nothing
	}
	return message.Join(l.Lead, l.LeftOut)
}

// refusal is a sentence on the pages that turn the crawler away, if any do. Accepted causes do not count.
func (r *Report) refusal() (sentence message.Message, wholeSite bool) {
	pages := 0
	for _, c := range r.Causes {
		if c.Check.Refusal && !r.Notes.Accepts(c.ID) {
			pages += len(c.Findings)
			wholeSite = wholeSite || c.SiteWide()
		}
	}
	if pages == 0 {
		return nothing, false
	}
	return words.Refusal(r.site, pages, wholeSite), wholeSite
}

// headline gives no good news of pages that the crawler cannot fetch.
func (r *Report) headline() message.Message {
	tally := r.Funnel.Tally
	verdicts := words.Headline(r.site, tally, r.Funnel.Listed)
	refusal, wholeSite := r.refusal()
	if !refusal.IsZero() && (wholeSite || tally[check.Indexable] == r.Funnel.Checked()) {
		return refusal
	}
	return verdicts
}

// withLogs adds to an opening the refusals that it does not tell of yet, and what a draft would do to the crawler's hits.
func (r *Report) withLogs(o Opening) Opening {
	refusal, wholeSite := r.refusal()
	switch {
	case r.HomeRobots.Draft:
		if stops := words.DraftOnHits(r.site); !stops.IsZero() {
			o.Points = append(o.Points, stops)
		}
	case refusal.IsZero() || o.Lead == refusal:
	case wholeSite:
		others := slices.DeleteFunc(o.Points, func(point message.Message) bool { return point == refusal })
		return Opening{Lead: refusal, Points: append([]message.Message{o.Lead}, others...)}
	case !slices.Contains(o.Points, refusal):
		o.Points = append(o.Points, refusal)
	}
	return o
}

// withOutage adds to an opening the days on which the server failed the crawler. They are no part of a draft's story.
func (r *Report) withOutage(o Opening) Opening {
	if outage := r.site.Outage(); !outage.IsZero() && !r.HomeRobots.Draft {
		o.Points = append(o.Points, outage)
	}
	return o
}
