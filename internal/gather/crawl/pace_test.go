package crawl_test

import (
	"context"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"seoaudit/audit"
	"seoaudit/check"
)

// autoOptions leaves the pace at the Go API's zero value.
func (w *web) autoOptions() audit.Options {
	o := w.options(shop)
	o.Rate = nil
	return o
}

// busiestSecond returns the most requests that came within a second, from the given time on.
func (w *web) busiestSecond(from time.Time) (most int) {
	asked, first := w.asked(shop), 0
	for i, r := range asked {
		for r.at.Sub(asked[first].at) >= time.Second {
			first++
		}
		if !asked[first].at.Before(from) {
			most = max(most, i-first+1)
		}
	}
	return most
}

func withHeader(name, value string, h http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(name, value)
		h(w, r)
	}
}

// counting counts the requests that h answers.
func counting(n *atomic.Int64, h http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		n.Add(1)
		h(w, r)
	}
}

func TestAutoPaceRisesOnlyWhileAnswersCostLittle(t *testing.T) {
	const pages, dear = 600, 300 * time.Millisecond
	quick := slowly(latency, site(pages))
	robots := func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte("User-agent: *\nCrawl-delay: 0.25\nSitemap: " + shop + "/sitemap.xml\n"))
	}
	everyTenth := func(r *http.Request) bool { return number(r)%10 == 3 }
	for name, tt := range map[string]struct {
		site        http.HandlerFunc
		least, most int
	}{
		"20 ms":               {quick, 48, 50},
		"no time":             {site(pages), 50, 50},
		"50 ms":               {slowly(50*time.Millisecond, site(pages)), 19, 20},
		"300 ms":              {slowly(dear, site(pages)), 10, 10},
		"300 ms past a cache": {slowly(dear, withHeader("Age", "0", site(pages))), 10, 10},
		"60 ms from a cache":  {slowly(3*latency, withHeader("X-Cache", "HIT", site(pages))), 50, 50},
		"a Crawl-delay":       {at("/robots.txt", robots, quick), 4, 5},
		"true 404s":           {when(everyTenth, status(404), quick), 48, 50},
		"true 403s":           {when(everyTenth, status(403), quick), 40, 50},
		"one true 500":        {at("/p/301", status(500), quick), 48, 50},
		"one slow page":       {at("/p/301", slowly(3*time.Second, quick), quick), 48, 50},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, w *web) {
				w.serve(shop, tt.site)
				start := time.Now()
				r := w.run(w.autoOptions())
				if got := w.busiestSecond(start); got < tt.least || got > tt.most || r.Run.PaceLimits != nil {
					t.Errorf("up to %d requests a second, want %d to %d; limits = %v", got, tt.least, tt.most, r.Run.PaceLimits)
				}
				if early := w.asked(shop)[19].at.Sub(start); early < 1900*time.Millisecond {
					t.Errorf("the first 20 requests took %s", early)
				}
				if stated := int(time.Second / r.Run.Pace.Interval); stated < tt.least-1 || stated > tt.most {
					t.Errorf("the run states %d a second", stated)
				}
			})
		})
	}
}

func TestAutoPaceReadsAQuickSiteSoon(t *testing.T) {
	const pages = 3000
	simulate(t, func(t *testing.T, w *web) {
		w.serve(shop, slowly(latency, site(pages)))
		start := time.Now()
		wantHealthy(t, w.run(w.autoOptions()), pages)
		// This is the simulated clock, so the load on the machine does not count.
		took := time.Since(start)
		t.Log(took)
		if took > 70*time.Second {
			t.Errorf("the audit took %s", took)
		}
	})
}

func TestAutoPaceBacksOffFromALimiter(t *testing.T) {
	const pages = 1000
	for name, tt := range map[string]struct {
		code, burst int // a window of a second without a burst
	}{
		"429 by the second": {429, 0}, "429 after a burst": {429, 100}, "503 by the second": {503, 0},
		"503 with no burst": {503, 1}, "403 by the second": {403, 0}, "403 after a burst": {403, 15},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, w *web) {
				over := overWindow(15, time.Second)
				if tt.burst > 0 {
					over = overBucket(15, tt.burst)
				}
				var refused atomic.Int64
				w.serve(shop, slowly(latency, when(over, counting(&refused, status(tt.code)), site(pages))))
				r := w.run(w.autoOptions())
				wantHealthy(t, r, pages)
				if n := refused.Load(); n == 0 || n >= pages*2/100 || r.Run.Pace.HeldTo < 10 || r.Run.Pace.HeldTo > 15 {
					t.Errorf("%d requests were refused; pace = %+v", n, r.Run.Pace)
				}
			})
		})
	}
}

func TestAutoPaceStaysDownAfterASlowdown(t *testing.T) {
	simulate(t, func(t *testing.T, w *web) {
		// Even these slower answers would keep less than one request busy.
		var slowedAt atomic.Pointer[time.Time]
		over := overBucket(20, 1)
		var strainedUntil atomic.Int64
		strained := func(r *http.Request) bool {
			now := time.Now()
			if over(r) {
				slowedAt.CompareAndSwap(nil, &now)
				strainedUntil.Store(now.Add(100 * time.Millisecond).UnixNano())
			}
			return now.UnixNano() < strainedUntil.Load()
		}
		w.serve(shop, when(strained, slowly(30*time.Millisecond, site(800)), slowly(5*time.Millisecond, site(800))))
		r := w.run(w.autoOptions())
		if got := w.busiestSecond(slowedAt.Load().Add(3 * time.Second)); got < 15 || got > 20 || r.Run.Pace.HeldTo == 0 {
			t.Errorf("up to %d requests a second after the slowdown; pace = %+v", got, r.Run.Pace)
		}
	})
}

func TestLimiterIsRemembered(t *testing.T) {
	const pages, month = 300, 30 * 24 * time.Hour
	simulate(t, func(t *testing.T, w *web) {
		var refused atomic.Int64
		w.serve(shop, slowly(latency, when(overWindow(15, time.Second), counting(&refused, status(429)), site(pages))))
		o := w.autoOptions()
		wantRefusals := func(when string, want bool) {
			t.Helper()
			if n := refused.Swap(0); n > 0 != want {
				t.Errorf("%s, %d requests were refused", when, n)
			}
		}

		ctx, interrupt := context.WithTimeout(t.Context(), 10*time.Second)
		defer interrupt()
		dir, err := audit.Start(o)
		if err != nil || audit.Crawl(ctx, dir, o) == nil {
			t.Fatal("the crawl was not interrupted: ", err)
		}
		wantRefusals("at first", true)
		if err := audit.Crawl(t.Context(), dir, o); err != nil {
			t.Fatal(err)
		}
		wantRefusals("on resuming", false)

		time.Sleep(month)
		second := w.run(o)
		wantRefusals("a month later", false)

		site, err := audit.History(second.Dir, second.Dir)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := site.Prepare(t.Context(), second.Site, ""); err != nil {
			t.Fatal(err)
		}
		for _, run := range site.Runs {
			if err := os.RemoveAll(run); err != nil {
				t.Fatal(err)
			}
		}
		time.Sleep(month)
		o.Pace = new(audit.Pace) // as a worker keeps one
		w.run(o)
		wantRefusals("with the runs deleted", false)

		time.Sleep(5 * month)
		w.run(o)
		wantRefusals("after seven months", true)
	})
}

func TestSitesOnOneHostShareTheAutoPace(t *testing.T) {
	simulate(t, func(t *testing.T, w *web) {
		w.serve(shop, site(400))
		start, pace := time.Now(), new(audit.Pace)
		var audits sync.WaitGroup
		for range 2 {
			o := w.autoOptions()
			o.Pace = pace
			audits.Go(func() {
				if r, err := audit.Run(t.Context(), o); err != nil || r.Listed[check.Indexable] != 400 {
					t.Error("the audit failed: ", err)
				}
			})
		}
		audits.Wait()
		if got := w.busiestSecond(start); got != 50 {
			t.Errorf("up to %d requests a second", got)
		}
	})
}

func TestProgressCountsPagesThatWaitForASecondTry(t *testing.T) {
	simulate(t, func(t *testing.T, w *web) {
		missing := func(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "0") }
		w.serve(shop, when(missing, status(404), site(200)))
		o := w.autoOptions()
		most := 0
		o.Progress = func(p audit.Progress) {
			most = max(most, p.Confirming)
			if p.Confirming < 0 || p.Done+p.Confirming > p.Total {
				t.Errorf("got %+v", p)
			}
		}
		w.run(o)
		if most == 0 || most > 20 {
			t.Errorf("of 20 missing pages, at most %d waited", most)
		}
	})
}

func TestProgressMovesDuringARoundOfSecondTries(t *testing.T) {
	simulate(t, func(t *testing.T, w *web) {
		missing := func(r *http.Request) bool {
			return strings.HasSuffix(r.URL.Path, "0") || strings.HasSuffix(r.URL.Path, "5")
		}
		w.serve(shop, slowly(300*time.Millisecond, when(missing, status(404), site(1000))))
		o := w.autoOptions()
		var last audit.Progress
		var largestLeap int
		halfPages := func(p audit.Progress) int { return 2*p.Done + p.Confirming + p.Repeated }
		o.Progress = func(p audit.Progress) {
			if p.Repeated < 0 || p.Repeated > p.Confirming {
				t.Errorf("got %+v", p)
			}
			if p.Stage == audit.PagesStage && last.Stage == audit.PagesStage {
				largestLeap = max(largestLeap, halfPages(p)-halfPages(last))
			}
			last = p
		}
		w.run(o)
		// Reports are a quarter of a second apart, in which at most four answers come.
		if largestLeap == 0 || largestLeap > 8 {
			t.Errorf("the progress leapt by %d half pages", largestLeap)
		}
	})
}

func TestProgressNamesEachStageAndWait(t *testing.T) {
	simulate(t, func(t *testing.T, w *web) {
		start := time.Now()
		down := func(*http.Request) bool {
			return time.Since(start) > 8*time.Second && time.Since(start) < 16*time.Second
		}
		script := func(rw http.ResponseWriter, r *http.Request) { html(`<script src="/a.js"></script>`)(rw, r) }
		w.serve(shop, slowly(300*time.Millisecond, when(down, status(503), at("/", script, site(500)))))
		o := w.autoOptions()
		o.MaxURLs = 100
		seen, waited := map[string]bool{}, false
		o.Progress = func(p audit.Progress) {
			seen[p.Stage], waited = true, waited || p.Waiting
			if p.Stage == audit.PagesStage && p.Total > 110 {
				t.Errorf("a sample of 100 is shown as %+v", p)
			}
		}
		w.run(o)
		for _, stage := range []string{
			audit.HistoryStage, audit.RobotsStage, audit.SitemapsStage, audit.PagesStage, audit.CodeStage, audit.JudgingStage,
		} {
			if !seen[stage] || !waited {
				t.Errorf("want %s and a wait; got %v and %t", stage, seen, waited)
			}
		}
	})
}
