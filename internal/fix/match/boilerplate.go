package match

import (
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// smallWords holds the articles, prepositions and the like of English, German, French, Spanish, Italian, Portuguese and Dutch,
// without accents. A small site has too few titles to show that they are common.
var smallWords = strings.Fields(`the an and or of to in on at by as for with from into we us our my your you is are was it its
	this that what how why
	der die das den dem des ein eine einen einer und oder fur mit von vom zu zum zur im am auf aus bei ist wie ihr ihre unser unsere
	le la les un une du de et ou au aux en pour avec dans sur par est vos nos votre notre
	el los las al del una con para por que como
	il lo gli di da della delle dei degli per che nel nella
	os do dos um uma em no na com
	het een op te van voor met`)

// pagerWords stand before the number in every list's later pages.
var pagerWords = []string{"page", "seite", "pagina"}

// boilerplate holds words that unrelated pages share.
type boilerplate map[string]bool

func newBoilerplate() boilerplate {
	b := boilerplate{}
	for _, word := range slices.Concat(smallWords, pagerWords) {
		b[word] = true
	}
	return b
}

// learn adds the words that more than two, and more than half, of a site's titles have.
func (b boilerplate) learn(titles [][]string) {
	counts := map[string]int{}
	for _, words := range titles {
		for i, word := range words {
			if !slices.Contains(words[:i], word) {
				counts[word]++
			}
		}
	}
	for word, n := range counts {
		if n > 2 && 2*n > len(titles) {
			b[word] = true
		}
	}
}

// has is true of single letters too, and of the codes of languages, as in "Prices (en)".
func (b boilerplate) has(word string) bool { return len(word) == 1 || b[word] || isLanguageCode(word) }

func isLanguageCode(word string) bool {
	if len(word) != 2 {
		return false
	}
	_, err := language.ParseBase(word)
	return err == nil
}
