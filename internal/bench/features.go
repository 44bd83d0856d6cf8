package main

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The folders that the command and the Go API write to.
const (
	commandOut = "by-command"
	apiOut     = "by-api"
)

// bothWays measures a job by the command and through the Go API, and verifies each site's newest run.
func (b *bench) bothWays(name string, j job, want tally) error {
	j.Out = commandOut
	if err := b.measure(name, "audit", j.arguments()...); err != nil {
		return err
	}
	if err := b.verifyJob(j, want); err != nil {
		return err
	}
	j.Out, j.Profile = apiOut, b.profileTo
	if err := b.measureAPI("  through the Go API", j); err != nil {
		return err
	}
	return b.verifyJob(j, want)
}

func (b *bench) verifyJob(j job, want tally) error {
	for _, origin := range j.Sites {
		runs := b.runsOf(origin, j.Out)
		if len(runs) == 0 {
			return fmt.Errorf("%s has no run in %s", origin, j.Out)
		}
		if err := want.verify(slices.Max(runs)); err != nil {
			return fmt.Errorf("%s: %w", j.Out, err)
		}
	}
	return nil
}

// plan gives each of many folders three pages with one fault, and a healthy page that links to them.
func (b *bench) plan() error {
	folders := 800 * b.scale
	checks := []string{
		"sitemap-url-noindex", "sitemap-url-broken", "sitemap-url-redirect", "sitemap-url-canonicalised", "sitemap-url-blocked",
	}
	// The missing pages are one step more, beside a step for each folder's links to them.
	want := tally{"plan": folders + 1}
	s := serveSmall(b.seed, func(s *smallSite) {
		var rules strings.Builder
		for i := range folders {
			folder := fmt.Sprintf("%s-%d", s.word(), i)
			hub, check := "/"+folder+"/all", checks[i%len(checks)]
			links := ""
			for range 3 {
				path, title := s.newName(folder)
				links += `<a href="` + path + `">` + title + "</a>"
				s.list(path, smallPage{title: title})
				switch check {
				case "sitemap-url-noindex":
					s.pages[path] = smallPage{title: title, head: `<meta name="robots" content="noindex">`}
				case "sitemap-url-broken":
					delete(s.pages, path)
				case "sitemap-url-redirect":
					s.pages[path] = smallPage{movedTo: hub}
				case "sitemap-url-canonicalised":
					s.pages[path] = smallPage{title: title, head: canonicalTag(s.URL + hub)}
				}
			}
			s.list(hub, smallPage{title: folder, body: links})
			if check == "sitemap-url-blocked" {
				fmt.Fprintf(&rules, "Disallow: /%s/*-\n", folder)
			}
			want["findings "+check] += 3
		}
		s.rules = rules.String()
	})
	defer s.Close()
	return b.bothWays(counted(folders, "causes, one in each folder"), job{Sites: []string{s.URL}}, want)
}

// redirectMap has five rows for each new page. Of ten rows, one is not redirected and one leads to the wrong page.
func (b *bench) redirectMap() error {
	rows := 10_000 * b.scale
	var file strings.Builder
	file.WriteString("Old,New\n")
	s := serveSmall(b.seed, func(s *smallSite) {
		targets := s.listMany(rows / 5)
		for i := range rows {
			target := targets[i/5]
			old := fmt.Sprintf("/old%s-%s-%d.html", target, s.word(), i%5)
			fmt.Fprintf(&file, "%s,%s\n", old, target)
			switch i % 10 {
			case 0:
			case 1:
				s.pages[old] = smallPage{movedTo: targets[(i/5+1)%len(targets)]}
			default:
				s.pages[old] = smallPage{movedTo: target}
			}
		}
	})
	defer s.Close()
	if err := b.write("map.csv", file.String()); err != nil {
		return err
	}
	want := tally{"redirect_map ok": rows * 8 / 10, "redirect_map missing": rows / 10, "redirect_map wrong-target": rows / 10}
	return b.bothWays(counted(rows, "rows of a redirect map"), job{Sites: []string{s.URL}, Redirects: "map.csv"}, want)
}

// lostPages audits a site, and again once every page has another folder and one other word in its name, with no redirect.
func (b *bench) lostPages() error {
	pages := 2000 * b.scale
	s := serveSmall(b.seed, func(s *smallSite) { s.listMany(pages) })
	defer s.Close()
	j := job{Sites: []string{s.URL}, Out: commandOut}
	if err := b.measure(counted(pages, "small pages"), "audit", j.arguments()...); err != nil {
		return err
	}
	if err := os.CopyFS(filepath.Join(b.dir, apiOut), os.DirFS(filepath.Join(b.dir, commandOut))); err != nil {
		return err
	}
	s.change(func(s *smallSite) {
		old := s.listed
		s.listed = nil
		for _, path := range old {
			name := strings.Fields(s.pages[path].title)
			name[s.random.IntN(len(name))] = s.word()
			delete(s.pages, path)
			s.list("/new"+filepath.Dir(path)+"/"+strings.Join(name, "-"), smallPage{title: strings.Join(name, " ")})
		}
	})
	return b.bothWays(counted(pages, "lost pages"), j, tally{"findings page-lost": pages, "suggestions": pages})
}

// crawledURLs reads a month of Googlebot's hits. Half are on 1,000 pages, and the rest on addresses that are each hit twice.
func (b *bench) crawledURLs() error {
	lines := 100_000 * b.scale
	var paths []string
	s := serveSmall(b.seed, func(s *smallSite) { paths = s.listMany(1000) })
	defer s.Close()
	file, err := os.Create(filepath.Join(b.dir, "access.log"))
	if err != nil {
		return err
	}
	const line = `66.249.66.%d - - [%s] "GET %s HTTP/1.1" 200 900 "-" "Mozilla/5.0 (compatible; Googlebot/2.1)"` + "\n"
	const month = 30 * 24 * time.Hour
	log, start := bufio.NewWriter(file), time.Now().Add(-month)
	for i := range lines {
		path := paths[s.random.IntN(len(paths))]
		if i%2 == 1 {
			n := i / 2 % (lines / 4)
			path = fmt.Sprintf("%s?colour=%s&page=%d", paths[n%len(paths)], words[n%37], n)
		}
		when := start.Add(month / time.Duration(lines) * time.Duration(i)).Format("02/Jan/2006:15:04:05 -0700")
		fmt.Fprintf(log, line, 1+i%30, when, path)
	}
	if err := cmp.Or(log.Flush(), file.Close(), b.write("googlebot.json", `{"prefixes": [{"ipv4Prefix": "66.249.66.0/27"}]}`)); err != nil {
		return err
	}
	// The other addresses repeat the pages, and so are no rows of their own.
	want := tally{"crawls": lines / 2, "verified hits": lines}
	return b.bothWays(counted(lines, "lines, ")+counted(lines/4+len(paths), "URLs"), job{Sites: []string{s.URL}, Logs: "access.log"}, want)
}

// sharedTitles makes a scenario in which title gives each page its title, and no page's is its own.
func sharedTitles(what string, title func(page int) string) func(*bench) error {
	return func(b *bench) error {
		pages := 5000 * b.scale
		s := serveSmall(b.seed, func(s *smallSite) {
			for i, path := range s.listMany(pages) {
				s.pages[path] = smallPage{title: title(i)}
			}
		})
		defer s.Close()
		return b.bothWays(counted(pages, what), job{Sites: []string{s.URL}}, tally{"findings title-duplicate": pages})
	}
}

// render has a script add a noindex to every fifth page. The browser's cost is counted only as far as it waits for its own processes.
func (b *bench) render() error {
	const hide = `<script>document.head.insertAdjacentHTML("beforeend", '<meta name="robots" content="noindex">')</script>`
	pages := 10 * b.scale
	s := serveSmall(b.seed, func(s *smallSite) {
		for i, path := range s.listMany(pages) {
			body := `<script>document.querySelector("main").append("Drawn by a script")</script>`
			if i%5 == 0 {
				body = hide
			}
			s.pages[path] = smallPage{title: s.pages[path].title, body: body}
		}
	})
	defer s.Close()
	want := tally{"rendered": pages + 1, "findings render-adds-noindex": pages / 5}
	return b.bothWays(counted(pages, "pages, --render"), job{Sites: []string{s.URL}, Render: true}, want)
}

// smallBatch audits sites of 50 pages, of which five are gone.
func (b *bench) smallBatch() error {
	var j job
	for i := range uint64(10 * b.scale) {
		s := serveSmall(b.seed+i, func(s *smallSite) {
			for _, path := range s.listMany(50)[:5] {
				delete(s.pages, path)
			}
		})
		defer s.Close()
		j.Sites = append(j.Sites, s.URL)
	}
	if err := b.write(sitesFile, strings.Join(j.Sites, "\n")); err != nil {
		return err
	}
	return b.bothWays(counted(len(j.Sites), "sites of 50 small pages"), j, tally{"findings sitemap-url-broken": 5, "urls indexable": 46})
}
