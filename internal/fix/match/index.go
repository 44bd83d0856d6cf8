package match

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// These bound the work for one lost address.
const (
	mostVisited  = 600 // entries of the index, those of the rarest terms first
	mostCompared = 24
	mostKept     = 8
)

// A word counts in full, and these count beside it.
const (
	stemWeight   = 2.0
	pairWeight   = 0.8
	folderWeight = 0.65
	// crossWeight discounts the likeness of a path to a title.
	crossWeight = 0.8
	// otherKindWeight discounts the likeness of a page to a file.
	otherKindWeight = 0.8
	// stemLength is how many letters stand for a word's other forms.
	stemLength = 5
	// lostUse is how far a lost address counts towards making a term common. A page counts 1.
	lostUse = 0.2
)

// A term is a word, a stem or a pair of words, with its weight in one text.
type term struct {
	id     int32
	weight float32
}

// A vector holds a text's terms by id. Once weighed, its length is 1.
type vector []term

type document struct {
	path, title vector
	// soleWord is the page's name in its path, if that is one word.
	soleWord string
	isFile   bool
}

// A candidate is a page that resembles a lost address.
type candidate struct {
	page     int32
	clue     clue
	likeness float64
}

// An index finds pages by their terms.
type index struct {
	pages, lost []document
	ids         map[string]int32
	// telling is set for each term that is a word, or a word's stem, and no boilerplate.
	telling     []bool
	boilerplate boilerplate
	// holders lists the pages that have each term.
	holders [][]posting
	// tally is all zero between searches.
	tally []float32
}

type posting struct {
	page   int32
	weight float32
}

func newIndex(s Site, lost []Page) *index {
	var newTitles []string
	for _, p := range s.Pages {
		newTitles = append(newTitles, p.Title)
	}
	names := siteNames{}
	names.learn(newTitles)
	names.learn(s.OldTitles)

	var titles [][]string
	for _, p := range slices.Concat(s.Pages, lost) {
		titles = append(titles, names.ownWords(p.Title))
	}
	x := &index{ids: map[string]int32{}, boilerplate: newBoilerplate(), tally: make([]float32, len(s.Pages))}
	x.boilerplate.learn(titles[:len(s.Pages)])
	var all []document
	for i, p := range slices.Concat(s.Pages, lost) {
		name, folders := splitPath(p.Path)
		d := document{path: x.vector(name, folders), title: x.vector(titles[i], nil), isFile: isFile(p.Path)}
		if len(name) == 1 {
			d.soleWord = name[0]
		}
		all = append(all, d)
	}
	weighByRarity(all, len(x.ids), len(s.Pages))
	x.pages, x.lost = all[:len(s.Pages)], all[len(s.Pages):]
	x.holders = make([][]posting, len(x.ids))
	for i, d := range x.pages {
		for _, t := range d.terms() {
			x.holders[t.id] = append(x.holders[t.id], posting{int32(i), t.weight})
		}
	}
	return x
}

func (x *index) vector(words, folders []string) vector {
	v := make(vector, 0, 3*len(words)+2*len(folders))
	add := func(text string, weight float64, telling bool) {
		id, ok := x.ids[text]
		if !ok {
			id = int32(len(x.ids))
			x.ids[strings.Clone(text)] = id
			x.telling = append(x.telling, false)
		}
		x.telling[id] = x.telling[id] || telling
		v = append(v, term{id, float32(weight)})
	}
	addWord := func(word string, weight float64) {
		if !isSmallNumber(word) {
			telling := !x.boilerplate.has(word)
			add(word, weight, telling)
			add(stem(word)+"*", weight*stemWeight, telling)
		}
	}
	for i, word := range words {
		addWord(word, 1)
		if i > 0 {
			add(stem(words[i-1])+" "+stem(word), pairWeight, false)
		}
	}
	for _, word := range folders {
		addWord(word, folderWeight)
	}
	return v.distinct()
}

// isSmallNumber reports whether a word is one that unrelated pages share by chance. It counts only beside its neighbour.
func isSmallNumber(word string) bool { return len(word) < 3 && isNumber(word) }

// stem cuts a word short. A code or a number has no other forms.
func stem(word string) string {
	letters := []rune(word)
	if len(letters) <= stemLength || strings.ContainsAny(word, "0123456789") {
		return word
	}
	return string(letters[:stemLength])
}

// distinct orders the terms, and keeps the greatest weight of each.
func (v vector) distinct() vector {
	slices.SortFunc(v, func(a, b term) int {
		if a.id != b.id {
			return cmp.Compare(a.id, b.id)
		}
		return cmp.Compare(b.weight, a.weight)
	})
	return slices.CompactFunc(v, func(a, b term) bool { return a.id == b.id })
}

func (d document) terms() vector { return slices.Concat(d.path, d.title).distinct() }

func weighByRarity(all []document, terms, pages int) {
	uses := make([]float64, terms)
	for i, d := range all {
		use := 1.0
		if i >= pages {
			use = lostUse
		}
		for _, t := range d.terms() {
			uses[t.id] += use
		}
	}
	rarity := make([]float32, terms)
	for id, n := range uses {
		rarity[id] = float32(math.Sqrt(math.Log(1 + float64(len(all))/max(1, n))))
	}
	for _, d := range all {
		d.path.weigh(rarity)
		d.title.weigh(rarity)
	}
}

func (v vector) weigh(rarity []float32) {
	for i, t := range v {
		v[i].weight *= rarity[t.id]
	}
	length := float32(math.Sqrt(v.dot(v)))
	for i := range v {
		v[i].weight /= length
	}
}

func (v vector) dot(w vector) (sum float64) {
	for len(v) > 0 && len(w) > 0 {
		switch {
		case v[0].id < w[0].id:
			v = v[1:]
		case v[0].id > w[0].id:
			w = w[1:]
		default:
			sum += float64(v[0].weight * w[0].weight)
			v, w = v[1:], w[1:]
		}
	}
	return sum
}

// shortlist returns the pages that are most like a lost address, the best first.
func (x *index) shortlist(lost int) []candidate {
	old := x.lost[lost]
	found := x.search(old.terms())
	for i, c := range found {
		found[i].likeness, found[i].clue = x.compare(old, x.pages[c.page])
	}
	return slices.Clone(best(found, mostKept))
}

// search returns the pages that share the most weight with the rarest of some terms.
func (x *index) search(terms vector) []candidate {
	slices.SortStableFunc(terms, func(a, b term) int { return len(x.holders[a.id]) - len(x.holders[b.id]) })
	var found []candidate
	left := mostVisited
	for _, t := range terms {
		holders := x.holders[t.id]
		holders = holders[:min(len(holders), left)]
		left -= len(holders)
		for _, h := range holders {
			if x.tally[h.page] == 0 {
				found = append(found, candidate{page: h.page})
			}
			x.tally[h.page] += t.weight * h.weight
		}
	}
	for i, c := range found {
		found[i].likeness = float64(x.tally[c.page])
		x.tally[c.page] = 0
	}
	return best(found, mostCompared)
}

func best(all []candidate, most int) []candidate {
	slices.SortFunc(all, func(a, b candidate) int {
		if a.likeness != b.likeness {
			return cmp.Compare(b.likeness, a.likeness)
		}
		return cmp.Compare(a.page, b.page)
	})
	return all[:min(len(all), most)]
}

// compare goes by the strongest clue, as a relaunch often keeps only one of a page's path and title.
func (x *index) compare(old, found document) (float64, clue) {
	clues := []float64{
		paths:       x.likeness(old.path, found.path),
		titles:      x.likeness(old.title, found.title),
		pathInTitle: x.likeness(old.path, found.title) * crossWeight,
		titleInPath: x.likeness(old.title, found.path) * crossWeight,
	}
	// A whole name is no boilerplate, though it may look so, as in /services/it.
	if old.soleWord != "" && old.soleWord == found.soleWord {
		clues[paths] = old.path.dot(found.path)
	}
	likeness := slices.Max(clues)
	strongest := clue(slices.Index(clues, likeness))
	if len(old.title) > 0 && len(found.title) > 0 {
		// The weaker of path and title settles a tie between pages that share the other.
		likeness = (3*likeness + min(clues[paths], clues[titles])) / 4
	}
	if old.isFile != found.isFile {
		likeness *= otherKindWeight
	}
	return likeness, strongest
}

// likeness is 0 for different texts that share only boilerplate.
func (x *index) likeness(v, w vector) float64 {
	tellsOfBoth := func(t term) bool { return x.telling[t.id] && w.has(t.id) }
	isSame := slices.EqualFunc(v, w, func(a, b term) bool { return a.id == b.id })
	if !isSame && !slices.ContainsFunc(v, tellsOfBoth) {
		return 0
	}
	return v.dot(w)
}

func (v vector) has(id int32) bool {
	_, found := slices.BinarySearchFunc(v, id, func(t term, id int32) int { return cmp.Compare(t.id, id) })
	return found
}
