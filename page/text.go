package page

import (
	"bytes"
	"unicode"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/net/html"
)

// MaxWords is where the count of a page's words stops.
const MaxWords = 100

// Scripts that put no spaces between words are counted by the letter: a word is
// about two letters of Chinese or Japanese, or four of Thai and its neighbours.
const (
	wholeWord   = 4
	halfWord    = 2
	quarterWord = 1
)

// visibleText gathers a page's text, and counts its words.
type visibleText struct {
	text  []byte
	count wordCount
}

func (t *visibleText) reset() { *t = visibleText{text: t.text[:0]} }

// add takes one text token as written. Each line is trimmed and joined to
// the next by a space, so indentation and wrapping do not change the hash.
func (t *visibleText) add(raw []byte) {
	raw = bytes.TrimSpace(raw)
	if len(raw) == 0 {
		return
	}
	if !t.count.isFull() {
		t.count.add(html.UnescapeString(string(raw)))
	}
	for {
		end := bytes.IndexByte(raw, '\n')
		if end < 0 {
			t.text = append(t.text, raw...)
			return
		}
		t.text = append(t.text, bytes.TrimSpace(raw[:end])...)
		t.text = append(t.text, ' ')
		raw = bytes.TrimSpace(raw[end:])
	}
}

// A wordCount is in quarters of a word, and stops at MaxWords.
type wordCount int

func (c *wordCount) isFull() bool { return *c >= MaxWords*wholeWord }

func (c *wordCount) add(text string) {
	inWord := false
	for _, r := range text {
		switch {
		case c.isFull():
			return
		case unicode.IsSpace(r):
			inWord = false
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			*c += halfWord
			inWord = false
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan):
			*c += quarterWord
			inWord = false
		case !inWord && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			*c += wholeWord
			inWord = true
		}
	}
}

func (c *wordCount) words() int {
	return min((int(*c)+wholeWord-1)/wholeWord, MaxWords)
}

func (t *visibleText) hash() uint64 {
	if len(t.text) == 0 {
		return 0
	}
	return xxhash.Sum64(t.text)
}
