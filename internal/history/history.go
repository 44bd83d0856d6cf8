// Package history keeps what a site's runs have in common: their summaries and comparison, the notes and the gate.
//
// All that outlives a run is in one file in the site's folder. Prepare brings it up to date before a run's reports
// are written, and Edition.Record adds how that went.
package history

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"time"

	"seoaudit/check"
	"seoaudit/message"
)

// WhatIfDir is the folder, in a run's folder, of reports by another robots.txt or for another crawler.
const WhatIfDir = "what-if"

// A Site is a site's history as one of its runs sees it.
type Site struct {
	// Dir is the site's folder. It is empty for a run that keeps its history to itself.
	Dir string
	// Run is the folder of the run that is being reported.
	Run string
	// Runs holds the folders of all the site's runs, newest first. Run is among them.
	Runs []string
	// Judge judges the finished run in a folder. An empty crawler is the run's own.
	Judge func(dir, crawler string) (*check.Site, error)
	// Notice hears what the user should know.
	Notice func(string)
	// Gate is the one that the run is to be put through, if any.
	Gate Gate
	// Language is that of the reports, and nil for English.
	Language *message.Language

	readAhead *keptRun
}

func (s Site) notice(format string, args ...any) { s.Notice(fmt.Sprintf(format, args...)) }

// sharers returns the folders of the runs that share the history file, newest first.
func (s Site) sharers() []string {
	if s.Dir == "" {
		return []string{s.Run}
	}
	return s.Runs
}

// An Edition is one writing of a run's reports.
type Edition struct {
	Notes Notes
	// Issue goes into the workbook, so that its edits can be told from what it was written with.
	Issue string
	// Trend holds the earlier runs that are comparable, oldest first.
	Trend []Point

	past
	judged *check.Site
	// folder is WhatIfDir, or empty for the run's own reports.
	folder string
	pages  *PageCounts
	// lastWritten is the checksum of the workbook that this edition replaces, as it was written.
	lastWritten string

	// lastTolerated is file.Tolerated. The gate fills in tolerated, for Record.
	lastTolerated, tolerated []string
}

// Prepare takes in what was typed in the site's workbooks, and returns what the run's reports are to show.
// The folder is WhatIfDir, or empty for the run's own reports. It splits the judged run's causes that were accepted only in part.
func (s Site) Prepare(ctx context.Context, judged *check.Site, folder string) (*Edition, error) {
	earlier := past{site: s, run: judged.Run, crawler: judged.Crawler.Token, compared: cmp.Or(s.readAhead, &keptRun{})}
	e := &Edition{past: earlier, judged: judged, folder: folder}
	err := s.update(ctx, func(f *file) error {
		in := newImporter(f, e)
		if err := in.importAll(ctx); err != nil {
			return err
		}
		if folder == "" {
			run := summarise(filepath.Base(s.Run), judged)
			run.Gate.FailOn = s.Gate.FailOn // it has not passed until Record says so
			f.putRun(run)
		}
		f.keepPaceLimits(judged.Run)
		f.followMoves(judged)
		f.Notes.rejoinUntied(judged)
		f.Notes.mergeJoined()
		notes := f.notesFor(e.workbookName())
		if words := wordsIn(s.Language); len(words) > 0 {
			notes.spellStatuses()
			f.keepWords(words)
		}
		splitAccepted(judged, notes, f.Runs)
		e.lastTolerated = f.Tolerated
		e.Notes = show(notes, judged, s.Language)
		if f.takesPagesOf(e) {
			carried := judged.CarriedPages()
			f.watch(e, carried)
			if err := s.keepInventory(judged, carried); err != nil {
				return err
			}
		}
		e.Issue = f.addIssue(issue{Workbook: e.workbookName(), Origin: judged.Origin}, fingerprints(notes))
		e.Trend = f.trendBefore(filepath.Base(s.Run), judged.Run.Started, time.Now())
		e.runs = f.Runs
		e.lastWritten = f.Workbooks[e.workbookName()].Written
		return nil
	})
	return e, err
}

func (e *Edition) workbookName() string { return path.Join(filepath.Base(e.site.Run), e.folder) }

// Record notes the gate's result, and the Checksum of the workbook. That is empty if it may not have been written.
func (e *Edition) Record(ctx context.Context, gate GateResult, checksum string) error {
	return e.site.update(ctx, func(f *file) error {
		if checksum != "" {
			f.Workbooks[e.workbookName()] = workbook{Issue: e.Issue, Written: checksum, LastRead: checksum}
		}
		run := findRun(f.Runs, filepath.Base(e.site.Run))
		if run != nil && e.pages != nil {
			run.Pages = e.pages
		}
		if run != nil && e.folder == "" && gate.FailOn > 0 {
			e.recordGate(f, run, gate)
		}
		return nil
	})
}
