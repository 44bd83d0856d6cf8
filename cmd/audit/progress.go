package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"

	"seoaudit/audit"
	"seoaudit/cmd/audit/internal/batch"
)

// The stages that only the command has.
const (
	logsStage    = "logs"
	listsStage   = "lists"
	browserStage = "browser"
)

var stageNames = map[string]string{
	logsStage:             "Reading logs",
	listsStage:            "Reading lists",
	browserStage:          "Starting the browser",
	audit.HistoryStage:    "Loading earlier runs",
	audit.OpeningStage:    "Opening the run",
	audit.RobotsStage:     "Reading robots.txt and the home page",
	audit.SitemapsStage:   "Reading sitemaps",
	audit.ClicksStage:     "Reading Search Console",
	audit.PlanningStage:   "Listing the pages to fetch",
	audit.PagesStage:      "Fetching pages",
	audit.CodeStage:       "Testing scripts and styles",
	audit.EndingStage:     "Confirming answers",
	audit.JudgingStage:    "Judging",
	audit.InspectionStage: "Asking Google about pages",
	batch.NotesStage:      "Reading history and notes",
	batch.ComparingStage:  "Comparing runs",
	batch.ReportsStage:    "Writing the HTML, Excel and JSON reports",
	batch.PDFStage:        "Printing the PDF",
	batch.FixesStage:      "Writing the fixes",
}

const (
	// The time left goes by the last quarter of a stage, and by at least leastMeasured of it.
	leastMeasured = 5 * time.Second
	// Without a terminal, a stage or a wait gets a line after firstLine. The next is at secondLine, and the rest lineEvery apart.
	firstLine  = 2 * time.Second
	secondLine = 20 * time.Second
	lineEvery  = time.Minute
	// A crawl with this much left at secondLine, when the automatic pace has had time to rise, is worth advice.
	longCrawl = 5 * time.Minute
)

// A meter follows one site through its stages.
type meter struct {
	audit.Progress
	started, stageBegan, waitBegan, updated time.Time
	// marks are about a second apart, oldest first.
	marks             []mark
	nextLine          time.Time
	toldWait, advised bool
}

type mark struct {
	at   time.Time
	work float64
}

// work counts each of a doubtful page's two tries as half a page. On a faulty site most need two, and few are Done until late.
func (m *meter) work() float64 { return float64(m.Done) + float64(m.Confirming+m.Repeated)/2 }

func (m *meter) update(p audit.Progress, now time.Time) {
	if p.Stage != m.Stage || p.Done < m.Done {
		m.stageBegan, m.marks, m.nextLine = now, nil, now.Add(firstLine)
		// A notice has just announced the pages.
		if p.Stage == audit.PagesStage {
			m.nextLine = now.Add(secondLine)
		}
	}
	if p.Waiting && !m.Waiting {
		m.waitBegan, m.toldWait = now, false
	}
	m.Progress, m.updated = p, now
	if len(m.marks) == 0 || now.Sub(m.marks[len(m.marks)-1].at) >= time.Second {
		m.marks = append(m.marks, mark{now, m.work()})
	}
	span := max(leastMeasured, now.Sub(m.stageBegan)/4)
	for len(m.marks) > 1 && now.Sub(m.marks[1].at) >= span {
		m.marks = m.marks[1:]
	}
}

// left returns the time that the stage will take at the pace measured of late, or 0 if that cannot be told.
func (m *meter) left() time.Duration {
	from := m.marks[0]
	span, done := m.updated.Sub(from.at), m.work()-from.work
	// Sitemaps differ too much in size.
	if span < leastMeasured || done <= 0 || m.Waiting || m.Stage == audit.SitemapsStage {
		return 0
	}
	return time.Duration(float64(span) * max(0, float64(m.Total)-m.work()) / done)
}

func (m *meter) name() string {
	if m.Waiting {
		return "Waiting for the site to recover"
	}
	return cmp.Or(stageNames[m.Stage], stripControl(m.Stage))
}

// detail gives the count, and the time left or else the time taken.
func (m *meter) detail(now time.Time) string {
	clock := now.Sub(m.stageBegan).Round(time.Second).String() + " so far"
	if left := m.left(); left > 0 {
		clock = m.expectation(left) + " left"
	}
	switch {
	case m.Total == 0:
		return clock
	case m.Stage == logsStage:
		return fmt.Sprintf("%s of %s, %s", humanize.Bytes(uint64(m.Done)), humanize.Bytes(uint64(m.Total)), clock)
	}
	return fmt.Sprintf("%s of %s, %s", humanize.Comma(int64(m.work())), humanize.Comma(int64(m.Total)), clock)
}

func (m *meter) expectation(left time.Duration) string {
	about := "about"
	if m.Growing {
		about = "at least"
	}
	switch {
	case left < 90*time.Second:
		return fmt.Sprintf("%s %.0f seconds", about, 5*math.Ceil(left.Seconds()/5))
	case left < 2*time.Hour:
		return fmt.Sprintf("%s %.0f minutes", about, left.Minutes())
	}
	return fmt.Sprintf("%s %.1f hours", about, left.Hours())
}

func (m *meter) line(now time.Time) string { return m.name() + ": " + m.detail(now) }

// lineWithBar is line with a bar, if the stage is counted and there is room for one in so many columns.
func (m *meter) lineWithBar(now time.Time, columns int) string {
	// The rest of the line takes up to this much. A fixed figure keeps the bar's width still.
	const textWidth, leastBar, mostBar = 62, 5, 30
	if m.Total == 0 || m.Waiting || columns < textWidth+leastBar {
		return m.line(now)
	}
	bar := progressbar.NewOptions(100, progressbar.OptionSetWriter(io.Discard), // the screen draws all bars together
		progressbar.OptionSetWidth(min(mostBar, columns-textWidth)), progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	_ = bar.Set(min(99, 100*int(m.work())/m.Total)) // a full bar is not drawn
	return m.name() + " " + strings.Trim(bar.String(), "\r ") + " " + m.detail(now)
}

// lineIsDue reports whether a log should get a line now, and takes it as written.
func (m *meter) lineIsDue(now time.Time) bool {
	if m.Waiting && !m.toldWait && now.Sub(m.waitBegan) >= firstLine {
		m.toldWait = true
		return true
	}
	if now.Before(m.nextLine) {
		return false
	}
	m.nextLine = now.Add(lineEvery)
	if now.Sub(m.stageBegan) < secondLine {
		m.nextLine = m.stageBegan.Add(secondLine)
	}
	return true
}

// advice returns, once, what can be done about a slow crawl.
func (m *meter) advice(now time.Time) string {
	if m.Delayed && !m.advised {
		m.advised = true
		return "The Crawl-delay in robots.txt sets the pace. With the owner's consent, --rate N sets another."
	}
	left := m.left()
	if m.advised || m.Stage != audit.PagesStage || now.Sub(m.stageBegan) < secondLine || left < longCrawl {
		return ""
	}
	m.advised = true
	return fmt.Sprintf("At this pace the pages take %s more. --max-urls audits a sample, and --rate sets a fixed pace.",
		m.expectation(left))
}
