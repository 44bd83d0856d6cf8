package check

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"seoaudit/message"
)

var (
	inSitemapsLabel = message.Define("label.in-sitemaps", "%[1]s in %[2]s")
	topLevelLabel   = message.Define("label.top-level", "%[1]s at the top level")
	inFolderLabel   = message.Define("label.in-folder", "%[1]s in %[2]s")
	atPlaceLabel    = message.Define("label.at-place", "%[1]s: %[2]s")
	linesLabel      = message.DefinePlural("label.lines", "%[2]s line %[3]s", "%[2]s lines %[3]s")
)

// A Finding is one check's evidence about one subject.
type Finding struct {
	Cause *Cause
	URL   *URL
	// Line is in robots.txt where a rule is behind the finding, else in the sitemap that is its subject, else 0.
	Line     int
	Evidence message.Message
}

// RepeatsRoot reports whether the evidence says no more than the cause's label.
func (f Finding) RepeatsRoot() bool { return f.Evidence == f.Cause.Root.What }

// Clicks returns what is at stake. A fault may have cost the later of two periods its clicks, so the better one counts.
func (f Finding) Clicks() int {
	if f.Cause.Check.Needs&(EarlierPages|MapRows) != 0 {
		return f.URL.mostClicks(f.URL.Known)
	}
	return f.URL.Given.MostClicks()
}

// A Cause is a check's findings that share a root.
type Cause struct {
	// ID is the same from run to run. Users' notes are filed under it.
	ID    string
	Check *Check
	Root  Root
	// Label names the root for a reader: "robots.txt line 3: Disallow: /shop/".
	Label    message.Message
	Fix      message.Message
	Findings []Finding
	// Reach counts the URLs affected, and Clicks their clicks in the user's list.
	Reach, Clicks int
	// FromDraft counts the findings that a draft robots.txt brings. It is 0 if the live file could not be read.
	FromDraft int

	// sitemaps holds the names of the files that the findings are in, if the root is a family of them.
	sitemaps map[string]bool
}

// SiteWide reports whether the cause ranks above all others of its severity.
func (c *Cause) SiteWide() bool { return c.Check.SiteWide || c.Root.SiteWide }

// Findings yields every finding, worst cause first.
func (s *Site) Findings() iter.Seq[*Finding] {
	return func(yield func(*Finding) bool) {
		for _, c := range s.Causes {
			for i := range c.Findings {
				if !yield(&c.Findings[i]) {
					return
				}
			}
		}
	}
}

func (s *Site) rankCauses() {
	for _, o := range s.Outcomes {
		for _, c := range o.causes {
			c.finish(s.Origin)
			o.Findings += len(c.Findings)
			s.Causes = append(s.Causes, c)
		}
		o.causes = nil
	}
	order := map[*Check]int{}
	for i, c := range catalogue {
		order[c] = i
	}
	slices.SortFunc(s.Causes, func(a, b *Cause) int {
		return cmp.Or(cmp.Compare(b.Check.Severity, a.Check.Severity), compareBools(a.Check.OnPage(), b.Check.OnPage()),
			compareBools(b.SiteWide(), a.SiteWide()),
			cmp.Compare(b.Clicks, a.Clicks), cmp.Compare(b.Reach, a.Reach), cmp.Compare(order[a.Check], order[b.Check]),
			strings.Compare(a.ID, b.ID))
	})
}

func compareBools(a, b bool) int { return oneIf(a) - oneIf(b) }

func oneIf(ok bool) int {
	if ok {
		return 1
	}
	return 0
}

func (c *Cause) finish(home string) {
	slices.SortFunc(c.Findings, func(a, b Finding) int {
		if a.URL.Address != b.URL.Address {
			return strings.Compare(a.URL.Address, b.URL.Address)
		}
		if a.Line != b.Line {
			return cmp.Compare(a.Line, b.Line)
		}
		return message.Compare(a.Evidence, b.Evidence)
	})
	c.Findings = slices.Compact(c.Findings)
	c.Root.Line = c.Findings[0].Line // whatever the order in which they were found
	subjects := 0
	for i, f := range c.Findings {
		if i == 0 || f.URL != c.Findings[i-1].URL {
			subjects++
			c.Clicks += f.Clicks()
		}
	}
	c.Reach = cmp.Or(c.Reach, subjects)

	c.ID = causeID(c.Check, c.Root)
	c.Fix = cmp.Or(c.Root.Fix, c.Check.Wording.Fix)
	c.Label = c.label(home)
}

// longestID keeps an id well within what a spreadsheet's cell holds.
const longestID = 2000

// causeID is made of codes and the site's own text, and so of no count, flag, line number or wording.
func causeID(k *Check, root Root) string {
	var parts []string
	if !root.What.IsZero() {
		parts = append(parts, root.What.ID())
	}
	if root.In != "" {
		parts = append(parts, "in", message.Text(root.In).ID())
	}
	name := strings.Join(parts, " ")
	if len(name) > longestID {
		name = fmt.Sprintf("%s...%x", name[:longestID], sha256.Sum256([]byte(name)))
	}
	return strings.TrimSpace(k.ID + " " + root.Origin + " " + name)
}

func (c *Cause) label(home string) message.Message {
	what := cmp.Or(c.Root.label, c.Root.What)
	switch {
	case c.Root.InRobots:
		return c.robotsLabel(home, what)
	case c.sitemaps != nil:
		files := few(slices.Sorted(maps.Keys(c.sitemaps)))
		if what.IsZero() {
			return files
		}
		return inSitemapsLabel.With(what, files)
	case c.Root.In == "/":
		return topLevelLabel.With(what)
	case c.Root.In != "":
		return inFolderLabel.With(what, message.Text(c.Root.In))
	}
	return what
}

func (c *Cause) robotsLabel(home string, what message.Message) message.Message {
	if what.IsZero() {
		return c.RobotsPlace(home)
	}
	return atPlaceLabel.With(c.RobotsPlace(home), what)
}

// RobotsPlace names the file and lines of a cause in robots.txt: "robots.txt line 3". Home is the site's origin.
func (c *Cause) RobotsPlace(home string) message.Message {
	file := "robots.txt"
	if c.Root.Origin != home {
		file = c.Root.Origin + "/robots.txt"
	}
	if lines := c.lines(); len(lines) > 0 {
		return linesOf(file, lines...)
	}
	return message.Literal(file)
}

func linesOf(file string, lines ...string) message.Message {
	return linesLabel.With(message.Number(len(lines)), message.Text(file), few(lines))
}

// lines returns the distinct line numbers of the findings, in order.
func (c *Cause) lines() []string {
	numbers := map[int]bool{}
	for _, f := range c.Findings {
		if f.Line > 0 {
			numbers[f.Line] = true
		}
	}
	var lines []string
	for _, n := range slices.Sorted(maps.Keys(numbers)) {
		lines = append(lines, strconv.Itoa(n))
	}
	return lines
}
