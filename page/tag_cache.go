package page

import (
	"bytes"
	"hash/maphash"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	// cachedTags holds a large site's menus and layout, and still fits the processor's cache.
	cachedTags = 2048
	// A tag longer than maxCachedTagBytes seldom comes again.
	maxCachedTagBytes = 256
)

// A tag is what was read of a start tag or an end tag.
type tag struct {
	kind       html.TokenType
	name       atom.Atom // 0 unless HTML knows it
	attrs      attributes
	attrsKnown bool
}

// A tagCache holds recent tags by their text. A site's templates repeat most of theirs, within a page and
// from page to page, and the same text is always the same tag. A tag takes the place of any other with its hash.
type tagCache [cachedTags]cachedTag

type cachedTag struct {
	text []byte
	tag
}

var tagSeed = maphash.MakeSeed()

// find returns the text of markup up to its first >, and the place for a tag with that text. Both are nil if the text is too long.
func (c *tagCache) find(markup []byte) (text []byte, place *cachedTag) {
	end := bytes.IndexByte(markup[:min(len(markup), maxCachedTagBytes)], '>')
	if end < 0 {
		return nil, nil
	}
	text = markup[:end+1]
	return text, &c[maphash.Bytes(tagSeed, text)%cachedTags]
}
