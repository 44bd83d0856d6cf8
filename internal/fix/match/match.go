// Package match finds the page that has most likely replaced a lost address.
//
// It goes by the patterns that working redirects show, and else by the words of paths and titles.
// It needs to know no language, and does a bounded amount of work for each address.
package match

import (
	"cmp"
	"slices"

	"seoaudit/message"
)

var (
	byPattern = message.DefinePlural("suggest.pattern",
		"It follows the pattern of %[1]d working redirect: %[2]s became %[3]s",
		"It follows the pattern of %[1]d working redirects, as in %[2]s, which became %[3]s")
	byTitle     = message.Define("suggest.title", "The old title, “%[1]s”, resembles this page's, “%[2]s”")
	byPath      = message.Define("suggest.path", "The two addresses share telling words")
	byPathTitle = message.Define("suggest.path-in-title", "The old address shares words with this page's title, “%[1]s”")
	byTitlePath = message.Define("suggest.title-in-path", "The old title, “%[1]s”, shares words with this page's address")
	hasRival    = message.Define("suggest.rival", "%[1]s; %[2]s fits nearly as well")
	nothingFits = message.Define("suggest.none", "No page resembles it")
)

// A Page is a path with any query, and a title if one is known.
type Page struct{ Path, Title string }

// A Move is a redirect that works, from one path to another.
type Move struct{ From, To string }

// A Site is what lost addresses are matched against.
type Site struct {
	// Pages may be suggested. Of two that fit equally well, the first is.
	Pages []Page
	Moves []Move
	// OldTitles are all that the old site had. They show which part of a title is the site's name.
	OldTitles []string
}

// A Confidence says how far a match can be trusted.
type Confidence string

// The confidences.
const (
	Sure  Confidence = "sure"
	Guess Confidence = "guess"
	None  Confidence = "none"
)

// A Match is the answer for one lost address.
type Match struct {
	// Page is an index into Site.Pages. It means nothing if the confidence is None.
	Page       int
	Confidence Confidence
	Why        message.Message
}

// Likeness runs from 0 to 1.
const (
	leastLikeness = 0.1
	sureLikeness  = 0.62
	// sureLead is the share of its score by which a sure match leads the next.
	sureLead = 0.25
	// folderBonus is what a score gains, as a share, if all the address's neighbours went to the page's folder.
	folderBonus = 0.6
)

// Find returns a match for each lost address, in their order.
func (s Site) Find(lost []Page) []Match {
	words := newIndex(s, lost)
	known := learnPatterns(s)
	trends := newTrends(s.Moves)
	shortlists := make([][]candidate, len(lost))
	for i, old := range lost {
		shortlists[i] = words.shortlist(i)
		if len(shortlists[i]) > 0 && shortlists[i][0].likeness >= leastLikeness {
			trends.add(old.Path, s.Pages[shortlists[i][0].page].Path)
		}
	}
	matches := make([]Match, len(lost))
	for i, old := range lost {
		matches[i] = s.choose(old, shortlists[i], trends)
		patterned, fits := known.apply(old.Path)
		if fits && (patterned.Confidence == Sure || matches[i].Confidence != Sure) {
			matches[i] = patterned
		}
	}
	return matches
}

// choose picks from a shortlist, favouring the folders that the address's neighbours went to.
func (s Site) choose(old Page, shortlist []candidate, trends trends) Match {
	neighbours := trends.nearest(old.Path)
	score := func(c candidate) float64 {
		return c.likeness * (1 + folderBonus*neighbours.share(s.Pages[c.page].Path))
	}
	slices.SortStableFunc(shortlist, func(a, b candidate) int { return cmp.Compare(score(b), score(a)) })
	if len(shortlist) == 0 || shortlist[0].likeness < leastLikeness {
		return Match{Confidence: None, Why: nothingFits.With()}
	}
	best := shortlist[0]
	found := s.Pages[best.page]
	m := Match{Page: int(best.page), Confidence: Guess, Why: best.clue.explain(old, found)}
	for _, next := range shortlist[1:] {
		rival := s.Pages[next.page]
		if score(next) > score(best)*(1-sureLead) && !best.clue.numbersDecide(old, found, rival) {
			m.Why = hasRival.With(m.Why, message.Text(rival.Path))
			return m
		}
	}
	if best.likeness >= sureLikeness && !best.clue.numbersDiffer(old, found) && !mayBeAttachment(old, found) {
		m.Confidence = Sure
	}
	return m
}

// fewestNaming is how many words make a name that a page and a file would not share by chance.
const fewestNaming = 5

// mayBeAttachment reports whether a page and a file share only a short name. The file often belongs to the page that is wanted.
func mayBeAttachment(old, found Page) bool {
	name, _ := splitPath(old.Path)
	return isFile(old.Path) != isFile(found.Path) && len(name) < fewestNaming
}

// A clue is the pair of texts in which a lost address and a page are most alike.
type clue uint8

const (
	paths clue = iota
	titles
	pathInTitle
	titleInPath
)

func (c clue) explain(old, found Page) message.Message {
	switch c {
	case titles:
		return byTitle.WithText(old.Title, found.Title)
	case pathInTitle:
		return byPathTitle.WithText(found.Title)
	case titleInPath:
		return byTitlePath.WithText(old.Title)
	}
	return byPath.With()
}

// numbersDiffer tells the report of 2019 from that of 2020, however much else they share.
func (c clue) numbersDiffer(old, found Page) bool {
	before, after := c.words(old, found)
	return hasOwnNumber(before, after) && hasOwnNumber(after, before)
}

// numbersDecide reports whether a page and its rival differ only in their numbers, as the parts of a series do,
// and the page has those of the lost address.
func (c clue) numbersDecide(old, found, rival Page) bool {
	before, after := c.words(old, found)
	_, rivals := c.words(old, rival)
	isSeries := slices.Equal(withoutNumbers(after), withoutNumbers(rivals)) && !slices.Equal(after, rivals)
	numbers := numbersIn(before)
	return isSeries && len(numbers) > 0 && slices.Equal(numbers, numbersIn(after))
}

// words returns those of the two texts that the clue compares.
func (c clue) words(old, found Page) (before, after []string) {
	before, _ = splitPath(old.Path)
	after, _ = splitPath(found.Path)
	if c == titles || c == titleInPath {
		before = splitWords(old.Title)
	}
	if c == titles || c == pathInTitle {
		after = splitWords(found.Title)
	}
	return before, after
}
