package check

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/record"
	"seoaudit/robots"
)

var (
	utf16Body    = message.Define("body.utf16", "UTF-16 text")
	binaryBody   = message.Define("body.binary", "binary data")
	richTextBody = message.Define("body.rich-text", "a rich text document")
	webPageBody  = message.Define("body.web-page", "a web page")
)

// Robots is one origin's robots.txt, with what it does to the origin's URLs.
type Robots struct {
	Origin string
	URL    *URL
	Answer *record.Robots
	File   *robots.File
	// Rules is what the crawler obeys.
	Rules *robots.Rules
	// Known is false when the file could not be read, so that its rules are unknown.
	Known bool
	// Draft is set where Answer is a draft that stands in for Live, the server's own.
	Draft bool
	Live  *record.Robots
	// Repeats is set where a twin serves the home origin's file.
	Repeats bool
	// NotText says what the body is instead of text, if it is not text.
	NotText message.Message
	// Deciding holds, by line, the rules that decide for at least one URL.
	Deciding map[int]*Rule

	site         *Site
	urls, listed []*URL
	access       map[*robots.Rules]*access
}

// A Rule is an Allow or Disallow line.
type Rule struct {
	Origin string
	Line   int
	// Text is "Disallow: /shop/", and Label "robots.txt line 3: Disallow: /shop/".
	Text  string
	Label message.Message
	Allow bool
	// Listed and Met count the URLs that it decides: those in sitemaps, and all that the run met.
	Listed, Met int

	quoted message.Message // Text, made once for all its findings
}

func (r *Rule) root() Root {
	return Root{Origin: r.Origin, What: r.quoted, Line: r.Line, InRobots: true}
}

func newRobots(s *Site, answer *record.Robots) *Robots {
	r := &Robots{Origin: answer.Origin, URL: s.url(answer.Origin + "/robots.txt"), Answer: answer, File: robots.Parse(answer.Body),
		Known: answer.Known(), Deciding: map[int]*Rule{}, site: s, access: map[*robots.Rules]*access{}}
	r.Rules = r.File.For(s.Crawler)
	r.NotText = NotText(answer.Body)
	return r
}

var markup = regexp.MustCompile(`(?im)^[^#\r\n]*<(!doctype|html|head|body|\?xml|script|style|meta|iframe|title|h1|div)\b`)

// NotText returns what the body of a robots.txt is if it is not plain text, such as "a web page".
func NotText(body []byte) message.Message {
	start := body[:min(len(body), 4096)]
	text := bytes.TrimLeft(start, "\xef\xbb\xbf \t\r\n")
	nuls := bytes.Count(start, []byte{0})
	switch {
	case bytes.HasPrefix(start, []byte("\xff\xfe")), bytes.HasPrefix(start, []byte("\xfe\xff")), nuls > len(start)/3:
		return utf16Body.With()
	case nuls > 2 && len(bytes.TrimRight(start, "\x00")) > len(start)-nuls, bytes.HasPrefix(start, []byte("\x1f\x8b")):
		return binaryBody.With()
	case bytes.HasPrefix(text, []byte(`{\rtf`)):
		return richTextBody.With()
	case bytes.HasPrefix(text, []byte("<")) && markup.Match(start):
		return webPageBody.With()
	}
	return nothing
}

func (r *Robots) apply(u *URL) {
	u.robots = r
	if line := r.Rules.Match(page.Path(u.Address)).Line; line > 0 {
		if r.Deciding[line] == nil {
			r.Deciding[line] = r.RuleAt(line)
		}
		u.Rule = r.Deciding[line]
		u.Rule.Met++
	}
}

// RuleAt returns the Allow or Disallow on a line, without its counts.
func (r *Robots) RuleAt(number int) *Rule {
	line := r.line(number)
	text := quote(line.Rule())
	quoted := message.Literal(text)
	label := atPlaceLabel.With(linesOf("robots.txt", strconv.Itoa(number)), quoted)
	return &Rule{Origin: r.Origin, Line: number, Text: text, Label: label, quoted: quoted,
		Allow: line.Kind != robots.Disallow || line.Value == ""}
}

func (r *Robots) line(number int) robots.Line { return r.File.Lines[number-1] }

// Remark returns the evidence for showing beside the finding's line, and so without its quote of that line.
func (f Finding) Remark() message.Message {
	if f.Evidence.Code() == lineFault {
		if fault, ok := f.Evidence.Args()[1].(message.Message); ok {
			return fault
		}
	}
	return f.Evidence
}

// hasRows reports whether the file governs any page that the report shows, other than by redirecting it.
func (r *Robots) hasRows() bool {
	served := func(u *URL) bool { return u.Read() && u.Status < 300 }
	return r.Origin == r.site.Origin || len(r.listed) > 0 || slices.ContainsFunc(r.urls, served)
}

// Distinct reports whether the file deserves findings, and a place in the report, of its own.
func (r *Robots) Distinct() bool { return !r.Repeats && r.hasRows() }

// lines yields the lines that are worth linting: none of a file that is not text, and none that Google cuts off.
func (r *Robots) lines() iter.Seq[robots.Line] {
	return func(yield func(robots.Line) bool) {
		for _, line := range r.File.Lines {
			if r.NotText.IsZero() && !line.Cut && line.Kind != robots.Blank && !yield(line) {
				return
			}
		}
	}
}

// only returns a matcher for the crawler's rules of one kind, with their patterns rewritten, that answers with the original line.
func (r *Robots) only(kind robots.Kind, rewrite func(string) string) func(path string) int {
	var text strings.Builder
	text.WriteString("User-agent: *\n")
	numbers := []int{0, 0}
	for _, n := range r.Rules.Lines {
		if line := r.line(n); line.Kind == kind {
			text.WriteString("Disallow:" + rewrite(line.Value) + "\n")
			numbers = append(numbers, n)
		}
	}
	rules := robots.Parse([]byte(text.String())).For(anyCrawler)
	return func(path string) int {
		if d := rules.Match(path); !d.Allowed {
			return numbers[d.Line]
		}
		return 0
	}
}

// atLine is the root of a fault that one edit of robots.txt clears, however many lines have it.
func atLine(number int) Root { return Root{Line: number, InRobots: true} }

// ofLine is the root of a fault that is one line's own.
func ofLine(line robots.Line, reach int) Root {
	return Root{What: message.Literal(quote(line.Rule())), Line: line.Number, InRobots: true, Reach: reach}
}

// anyCrawler has no group of its own anywhere, and so obeys "*".
var anyCrawler = robots.Crawler{Token: "no-such-crawler"}
