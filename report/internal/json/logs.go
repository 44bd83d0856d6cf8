package json

import (
	"time"

	"seoaudit/check"
	"seoaudit/report/internal/model"
	"seoaudit/report/internal/words"
)

type logsHead struct {
	Lines           int       `json:"lines"`
	Unreadable      int       `json:"unreadable"`
	FirstUnreadable *fileLine `json:"first_unreadable"`
	OtherHosts      int       `json:"other_hosts"`
	From            time.Time `json:"from"`
	To              time.Time `json:"to"`
	Days            int       `json:"days"`
	ProxyOnly       bool      `json:"proxy_only"`
	SkippedFiles    []string  `json:"skipped_files"`
	CutFiles        []string  `json:"cut_files"`
	URLLimit        int       `json:"url_limit"`
	Bots            []botRow  `json:"bots"`
	Draft           *draftRow `json:"draft"`
}

type fileLine struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

type botRow struct {
	Name       string `json:"name"`
	Hits       int    `json:"hits"`
	Verified   int    `json:"verified"`
	Unlisted   int    `json:"not_in_list"`
	Disallowed int    `json:"disallowed"`
}

type draftRow struct {
	RecentHits int `json:"recent_hits"`
	Stopped    int `json:"stopped"`
}

func newLogsHead(l *model.Logs) *logsHead {
	if l == nil {
		return nil
	}
	head := &logsHead{
		Lines: l.Lines, Unreadable: l.Unreadable, OtherHosts: l.OtherHosts, From: l.From, To: l.To, Days: len(l.Days),
		ProxyOnly: l.ProxyOnly, URLLimit: l.URLLimit, Bots: []botRow{},
		SkippedFiles: append([]string{}, l.Skipped...), CutFiles: append([]string{}, l.Cut...),
	}
	if l.Unreadable > 0 {
		head.FirstUnreadable = &fileLine{l.FirstUnreadableFile, l.FirstUnreadableLine}
	}
	for _, bot := range l.Bots {
		head.Bots = append(head.Bots, botRow{bot.Crawler.Name, bot.Hits, bot.Verified, bot.Unlisted, bot.Disallowed})
	}
	if l.RecentHits > 0 {
		head.Draft = &draftRow{l.RecentHits, l.DraftStops}
	}
	return head
}

// crawlsOf returns a URL's hits, which are nil without logs of its host, and the day of the last, which is nil without one.
func crawlsOf(u *check.URL) (hits *int, last *string) {
	if u.Crawls == nil || !u.OnSite {
		return nil, nil
	}
	if u.Crawls.Hits > 0 {
		last = new(words.LastCrawled(u))
	}
	return &u.Crawls.Hits, last
}
