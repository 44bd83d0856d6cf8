package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"seoaudit/audit"
	"seoaudit/cmd/audit/internal/batch"
	"seoaudit/internal/history"
	"seoaudit/internal/sitetest"
)

// plainProgress returns what a log gets while work goes on, by the simulated clock.
func plainProgress(t *testing.T, work func(s status)) (printed string) {
	t.Helper()
	synctest.Test(t, func(*testing.T) {
		var log strings.Builder
		s := console{err: &log}.newStatus(audit.JudgingStage)
		work(s)
		s.close()
		printed = log.String()
	})
	return printed
}

func TestOnlySlowStagesGetAPlainLine(t *testing.T) {
	t.Parallel()
	got := plainProgress(t, func(s status) {
		time.Sleep(time.Second)
		s.begin(batch.ReportsStage)
		time.Sleep(10 * time.Second)
		s.show(audit.Progress{Stage: audit.PagesStage, Done: 5, Total: 50})
		time.Sleep(5 * time.Second)
		s.show(audit.Progress{Stage: audit.PagesStage, Done: 9, Total: 50, Waiting: true})
		time.Sleep(5 * time.Second)
	})
	want := "Writing the HTML, Excel and JSON reports: 2s so far\nWaiting for the site to recover: 9 of 50, 7s so far\n"
	if got != want {
		t.Errorf("printed %q, want %q", got, want)
	}
}

func TestTimeLeftFollowsTheMeasuredPace(t *testing.T) {
	t.Parallel()
	got := plainProgress(t, func(s status) {
		// The run is resumed half way, and its pace later rises from 10 a second to 50.
		done := 30_000
		for tenth := range 900 {
			s.show(audit.Progress{Stage: audit.PagesStage, Done: done, Total: 60_000})
			time.Sleep(time.Second / 10)
			done++
			if tenth >= 300 {
				done += 4
			}
		}
	})
	wantText(t, "the log", got, "about 50 minutes left\nAt this pace", "about 9 minutes left\n")
	if lines := strings.Count(got, "\n"); lines != 3 {
		t.Errorf("printed %d lines:\n%s", lines, got)
	}
}

func TestTimeLeftCountsPagesThatWaitForASecondTry(t *testing.T) {
	t.Parallel()
	// Nearly every page is faulty, so 600 take 1,200 requests. At 10 a second, 100 seconds are left after 20.
	got := plainProgress(t, func(s status) {
		for asked := range 300 {
			s.show(audit.Progress{Stage: audit.PagesStage, Done: asked / 100, Confirming: asked - 2*(asked/100), Total: 600})
			time.Sleep(time.Second / 10)
		}
	})
	if want := "of 600, about 2 minutes left\n"; !strings.HasSuffix(got, want) || strings.Count(got, "\n") != 1 {
		t.Errorf("printed %q, want one line that ends %q", got, want)
	}
}

func TestRateAutoAppliesOnLoopbackOnlyIfGiven(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap /a\npages /a\n"))
	intervals := map[string]time.Duration{"--insecure": 0, "--rate=auto": time.Second / 10, "--rate=62,5": 16 * time.Millisecond}
	for flag, want := range intervals {
		run, err := history.Inspect(newUser(t).audit(0, site.Origin, flag))
		if err != nil || run.Pace.Interval != want {
			t.Errorf("%s: run = %+v, %v; want requests %s apart", flag, run, err, want)
		}
	}
}
