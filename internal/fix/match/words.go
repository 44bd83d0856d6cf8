package match

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// mostWords bounds the work on one text.
const mostWords = 40

var (
	// pageEnding is what ends a path without naming the page.
	pageEnding     = regexp.MustCompile(`(?i)(/(index|default))?(\.(s?html?|php|aspx?|jsp|cfm))?/?$`)
	fileExtension  = regexp.MustCompile(`(?i)\.[a-z][a-z0-9]{2,3}$`)
	titleSeparator = regexp.MustCompile(`\s+[-–—·•»/:]+\s+|\s*[|｜]\s*`)
)

// splitWords returns a text's words in lower case and without accents. In scripts without spaces, each character is a word.
func splitWords(text string) []string {
	var spaced strings.Builder
	for _, r := range norm.NFKD.String(text) {
		switch {
		case r == '\'', r == '’', r > unicode.MaxASCII && unicode.IsMark(r):
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r), unicode.IsDigit(r):
			spaced.WriteRune(unicode.ToLower(r))
		default:
			spaced.WriteByte(' ')
		}
	}
	words := strings.Fields(spaced.String())
	return words[:min(len(words), mostWords)]
}

// cutEnding parts a path from its closing slash, index file or extension.
func cutEnding(path string) (bare, ending string) {
	tail := max(0, len(path)-len("/default.shtml/"))
	at := tail + pageEnding.FindStringIndex(path[tail:])[0]
	return path[:at], path[at:]
}

// isFile reports whether a path names a document or an image rather than a page.
func isFile(path string) bool {
	path, _, _ = strings.Cut(path, "?")
	bare, ending := cutEnding(path)
	return ending == "" && fileExtension.MatchString(bare[max(0, len(bare)-len(".docx")):])
}

// folderOf returns the folder that a page is in, without its closing slash.
func folderOf(path string) string {
	path, _, _ = strings.Cut(path, "?")
	path, _ = cutEnding(path)
	return path[:max(0, strings.LastIndexByte(path, '/'))]
}

// splitPath returns the words that name a page, and those of the folders above it. A number alone is no name.
func splitPath(address string) (name, folders []string) {
	path, query, _ := strings.Cut(address, "?")
	path, _ = cutEnding(path)
	segments := strings.Split(unescape(path), "/")
	first := len(segments) - 1
	for first > 0 && !strings.ContainsFunc(segments[first], unicode.IsLetter) {
		first--
	}
	name = splitWords(strings.Join(segments[first:], " ") + " " + unescape(query))
	return name, splitWords(strings.Join(segments[:first], " "))
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func hasOwnNumber(words, others []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return isNumber(word) && !slices.Contains(others, word) })
}

func numbersIn(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !isNumber(word) })
}

func withoutNumbers(words []string) []string { return slices.DeleteFunc(slices.Clone(words), isNumber) }

func isNumber(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) }

// siteNames holds the parts of titles that name the site rather than the page.
type siteNames map[string]bool

// learn adds what begins or ends more than one, and at least a fifth, of a site's titles.
func (names siteNames) learn(titles []string) {
	counts := map[string]int{}
	for _, title := range titles {
		parts := titleSeparator.Split(title, -1)
		if len(parts) > 1 {
			counts[parts[0]]++
			counts[parts[len(parts)-1]]++
		}
	}
	for part, n := range counts {
		if n > 1 && n*5 >= len(titles) {
			names[part] = true
		}
	}
}

// ownWords returns the words of a title without the site's name.
func (names siteNames) ownWords(title string) []string {
	parts := slices.DeleteFunc(titleSeparator.Split(title, -1), func(part string) bool { return names[part] })
	return splitWords(strings.Join(parts, " "))
}
