// Package platform knows the systems that sites run on: the marks that they leave in headers and markup,
// where their owners make each kind of edit, and the robots.txt rules that they come with.
package platform

import (
	"regexp"
	"slices"
	"strings"

	"seoaudit/message"
)

// A Set holds some platforms. Its values are stored on disk, so a new platform goes last.
type Set uint32

// The platforms.
const (
	WordPress Set = 1 << iota
	Yoast
	RankMath
	AIOSEO
	WooCommerce
	Shopify
	NextJS
	Wix
	Squarespace
	Webflow
	Magento
	Drupal
	Joomla
	PrestaShop
	Shopware
	Nuxt
	Hugo
	Docusaurus
	Ghost
	Hydrogen
	Cloudflare
)

// A Part is something of a site that is edited in one place. It is part of a message's code.
type Part string

// The parts.
const (
	Robots    Part = "robots"
	Sitemap   Part = "sitemap"
	Noindex   Part = "noindex"
	Canonical Part = "canonical"
	Hreflang  Part = "hreflang"
	Redirects Part = "redirects"
	Template  Part = "template"
	Content   Part = "content"
	Headers   Part = "headers"
	Server    Part = "server"
)

// places says, in English, where each part is edited.
type places map[Part]string

// A Platform is one row of the table.
type Platform struct {
	// ID is in lower case, for report.json. Name is as its makers write it.
	ID, Name string

	is Set
	// on is the platform that it is a plugin of, if any.
	on    Set
	marks []mark
	where places
	// fixed holds the parts that the platform writes itself, and that its owner cannot edit.
	fixed []Part
	// stock holds the paths of its own Allow and Disallow rules, with spaces between them.
	stock string
}

// All returns the set's platforms, each before its plugins.
func (s Set) All() []*Platform {
	var all []*Platform
	for _, p := range table {
		if s&p.is != 0 {
			all = append(all, p)
		}
	}
	return all
}

// Base returns the set without its plugins.
func (s Set) Base() Set { return s &^ plugins }

var plugins = func() (all Set) {
	for _, p := range table {
		if p.on != 0 {
			all |= p.is
		}
	}
	return all
}()

var whereCodes = func() map[*Platform]map[Part]message.Code {
	codes := map[*Platform]map[Part]message.Code{}
	for _, p := range append(slices.Clone(table), unknown) {
		codes[p] = map[Part]message.Code{}
		for part, text := range p.where {
			codes[p][part] = message.Define(message.Code("where."+p.ID+"."+string(part)), text)
		}
	}
	return codes
}()

// Where says where a part is edited. A plugin's place comes before its platform's, and that before a general one.
func (s Set) Where(part Part) message.Message {
	for _, p := range slices.Backward(s.All()) {
		if code, ok := whereCodes[p][part]; ok {
			return code.With()
		}
		// Whoever runs the servers sets the headers too.
		if code, ok := whereCodes[p][Server]; ok && part == Headers {
			return code.With()
		}
	}
	return whereCodes[unknown][part].With()
}

// Writer returns the platform that keeps its owner from editing a part, or nil.
func (s Set) Writer(part Part) *Platform {
	for _, p := range s.All() {
		if slices.Contains(p.fixed, part) {
			return p
		}
	}
	return nil
}

// anyFolder matches what stock rules put in front of a path: a wildcard for languages, a shop's number, or Drupal's script.
var anyFolder = regexp.MustCompile(`^(/?\*|/\d+|/index\.php)/`)

// IsStock reports whether one of the platforms comes with a robots.txt rule for this path.
func (s Set) IsStock(path string) bool {
	bare := anyFolder.ReplaceAllString(path, "/")
	for _, p := range s.All() {
		for rule := range strings.FieldsSeq(p.stock) {
			if rule == path || rule == bare {
				return true
			}
		}
	}
	return false
}
