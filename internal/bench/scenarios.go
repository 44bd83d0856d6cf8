package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

var scenarios = map[string]func(*bench) error{
	"peer":     (*bench).peer,
	"latency":  oneAudit("pages at 50 ms", shape{pages: 5000, latency: 50 * time.Millisecond}),
	"large":    (*bench).large,
	"million":  twoAudits("pages", shape{pages: 1_000_000}),
	"no-pages": twoAudits("URLs, --no-pages", shape{pages: 1_000_000}, "--no-pages"),
	"startup":  (*bench).startup,
	"batch":    (*bench).batch,
	"sitemaps": oneAudit("sitemaps of one URL, --no-pages", shape{pages: 5000, perSitemap: 1}, "--no-pages"),
	"robots":   oneAudit("URLs, 500 KiB of rules, --no-pages", shape{pages: 100_000, robotsSize: 500_000}, "--no-pages"),
	"hreflang": oneAudit("pages with 50 alternates", shape{pages: 10_000, alternates: 50}),
	"tls":      oneAudit("pages, TLS and HTTP/2", shape{pages: 10_000, secure: true}, "--insecure"),
	"api":      (*bench).api,
	"profile":  (*bench).profile,
	"diff":     (*bench).diff,
	"logs":     (*bench).logs,

	"plan":        (*bench).plan,
	"map":         (*bench).redirectMap,
	"lost":        (*bench).lostPages,
	"crawled":     (*bench).crawledURLs,
	"one-title":   sharedTitles("pages with one title", func(int) string { return "Our shop" }),
	"title-pairs": sharedTitles("pages with titles in pairs", func(page int) string { return fmt.Sprint("Product ", page/2) }),
	"render":      (*bench).render,
	"small-batch": (*bench).smallBatch,

	"pace":         (*bench).paceQuick,
	"pace-limited": (*bench).paceLimited,
	"pace-slow":    (*bench).paceSlow,
}

func counted(n int, what string) string { return humanize.Comma(int64(n)) + " " + what }

// oneAudit makes a scenario that audits a site once.
func oneAudit(what string, shape shape, flags ...string) func(*bench) error {
	return func(b *bench) error {
		scaled := shape
		scaled.pages *= b.scale
		s, server := serve(scaled, b.seed)
		defer server.Close()
		_, err := b.audit(counted(scaled.pages, what), s, flags...)
		return err
	}
}

// audit measures a first audit of a site, verifies it, and returns the run's folder.
func (b *bench) audit(name string, s *site, flags ...string) (string, error) {
	return b.auditWith(name, s, append([]string{"--concurrency", "16"}, flags...)...)
}

// auditWith is audit with no other flags than those given.
func (b *bench) auditWith(name string, s *site, flags ...string) (string, error) {
	out, err := os.MkdirTemp(b.dir, "out")
	if err == nil {
		err = b.measure(name, "audit", append([]string{s.origin, "--out", out}, flags...)...)
	}
	if err != nil {
		return "", err
	}
	runs, _ := filepath.Glob(filepath.Join(out, "*", "2*")) // the pattern is valid
	return runs[0], verify(s, runs[0], slices.Contains(flags, "--no-pages"))
}

func (b *bench) peer() error {
	s, server := serve(shape{pages: 10_000 * b.scale}, b.seed)
	defer server.Close()
	if _, err := b.audit(counted(s.pages, "pages"), s); err != nil {
		return err
	}
	if _, err := b.audit(counted(s.pages, "pages, --follow-links"), s, "--follow-links"); err != nil {
		return err
	}
	if err := build(b.bin, "peer", "internal/bench/peer"); err != nil {
		return err
	}
	return b.measure(counted(s.pages, "pages, colly and goquery"), "peer", "-concurrency", "16", s.origin)
}

func (b *bench) write(name, text string) error {
	return os.WriteFile(filepath.Join(b.dir, name), []byte(text), 0o666)
}

func (b *bench) large() error {
	s, server := serve(shape{pages: 100_000 * b.scale}, b.seed)
	defer server.Close()
	run, err := b.audit(counted(s.pages, "pages"), s)
	if err != nil {
		return err
	}
	if err := b.write("draft.txt", strings.Replace(s.robots(), "/archive/", "/help/", 1)); err != nil {
		return err
	}
	if err := b.measure("  audit report", "audit", "report", run); err != nil {
		return err
	}
	return b.measure("  audit report --robots", "audit", "report", run, "--robots", "draft.txt")
}

// twoAudits makes a scenario that audits a site, and again beside that run.
func twoAudits(what string, shape shape, flags ...string) func(*bench) error {
	return func(b *bench) error {
		scaled := shape
		scaled.pages *= b.scale
		s, server := serve(scaled, b.seed)
		defer server.Close()
		for _, name := range []string{counted(scaled.pages, what), "  again, with history"} {
			if err := b.measure(name, "audit", append([]string{s.origin, "--concurrency", "16"}, flags...)...); err != nil {
				return err
			}
			newest := slices.Max(b.runsOf(s.origin, "audits"))
			if err := verify(s, newest, slices.Contains(flags, "--no-pages")); err != nil {
				return err
			}
		}
		return nil
	}
}

func (b *bench) diff() error {
	s, server := serve(shape{pages: 10_000 * b.scale, faulty: true}, b.seed)
	defer server.Close()
	first, err := b.audit(counted(s.pages, "pages with five findings"), s)
	if err != nil {
		return err
	}
	site := filepath.Dir(first)
	return cmp.Or(b.measure("  again, with history", "audit", s.origin, "--concurrency", "16", "--out", filepath.Dir(site)),
		b.measure("  audit diff --json", "audit", "diff", first, site, "--json"))
}

func (b *bench) startup() error {
	return cmp.Or(b.write("robots.txt", newSite("https://example.com", shape{pages: 100}, b.seed).robots()),
		b.measure("audit demo", "audit", "demo"), b.measure("audit robots FILE URL", "audit", "robots", "robots.txt", "/archive/a"))
}

// serveSites serves many sites and writes their list.
func (b *bench) serveSites(n int, shape shape) (sites []*site, stop func(), err error) {
	var list strings.Builder
	var stops []func()
	for i := range n {
		s, server := serve(shape, b.seed+uint64(i))
		sites, stops = append(sites, s), append(stops, server.Close)
		list.WriteString(s.origin + "\n")
	}
	return sites, func() {
		for _, stop := range stops {
			stop()
		}
	}, b.write(sitesFile, list.String())
}

// runsOf returns the folders of a site's runs under out.
func (b *bench) runsOf(origin, out string) []string {
	folder := strings.NewReplacer("http://", "", ":", "_").Replace(origin)
	runs, _ := filepath.Glob(filepath.Join(b.dir, out, folder, "2*")) // the pattern is valid
	return runs
}

func (b *bench) verifyAll(sites []*site, out string) error {
	for _, s := range sites {
		runs := b.runsOf(s.origin, out)
		if len(runs) != 1 {
			return fmt.Errorf("%s has %d runs", s.origin, len(runs))
		}
		if err := verify(s, runs[0], false); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) batch() error {
	sites, stop, err := b.serveSites(200*b.scale, shape{pages: navigationLinks + 20})
	defer stop()
	if err != nil {
		return err
	}
	if err := b.measure(counted(len(sites), "sites of 120 pages"), "audit", "batch", sitesFile, "--concurrency", "16"); err != nil {
		return err
	}
	return b.verifyAll(sites, "audits")
}
