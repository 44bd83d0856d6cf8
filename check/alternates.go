package check

import (
	"cmp"
	"slices"
	"strings"

	bcp47 "golang.org/x/text/language"

	"seoaudit/message"
)

var (
	relativeAddress = message.Define("hreflang.relative-address", "the address is not a full URL")
	notHyphenated   = message.Define("hreflang.not-hyphenated", "the parts must be joined by a hyphen")
	unknownLanguage = message.Define("hreflang.unknown-language", "it does not start with a two-letter language code")
	unknownScript   = message.Define("hreflang.unknown-script", "the script is unknown")
	ukForGB         = message.Define("hreflang.uk-for-gb", "the code for the United Kingdom is GB")
	unknownRegion   = message.Define("hreflang.unknown-region", "the region is not an official two-letter country code")
)

// An Alternate is one hreflang link, from a tag, a header or a sitemap.
type Alternate struct {
	Target *URL
	*language
}

// A language is an hreflang code and how it was given. Pages share them, as there may be millions of links.
type language struct {
	code     string
	relative bool
	source   Sources
	folded   string
	fault    message.Message
}

// Code returns the hreflang value as the site wrote it.
func (a Alternate) Code() string { return a.code }

// String quotes the link.
func (a Alternate) String() string { return `hreflang="` + quote(a.code) + `" ` + a.Target.Address }

func (s *Site) addAlternate(u, target *URL, key language) {
	l := s.languages[key]
	if l == nil {
		l = &language{code: key.code, relative: key.relative, source: key.source, folded: foldCode(key.code)}
		l.fault = codeFault(l.folded)
		if l.fault.IsZero() && key.relative {
			l.fault = relativeAddress.With()
		}
		s.languages[key] = l
	}
	target.pointedTo = target.pointedTo || target != u
	target.inHreflang = true
	u.ownDetails().Alternates = append(u.Alternates, Alternate{target, l})
}

func foldCode(code string) string { return strings.ToLower(strings.TrimSpace(code)) }

// mergeAlternates orders links by target, and drops those that two sources repeat.
func mergeAlternates(all []Alternate) []Alternate {
	slices.SortFunc(all, func(a, b Alternate) int {
		if a.Target != b.Target {
			return compareTargets(a, b.Target)
		}
		return cmp.Or(strings.Compare(a.folded, b.folded), compareBools(b.relative, a.relative),
			cmp.Compare(a.source, b.source), strings.Compare(a.code, b.code))
	})
	return slices.CompactFunc(all, func(a, b Alternate) bool { return a.Target == b.Target && a.folded == b.folded })
}

func compareTargets(a Alternate, target *URL) int {
	if a.Target.rank == target.rank && target.rank < 0 {
		return strings.Compare(a.Target.Address, target.Address)
	}
	return cmp.Compare(a.Target.rank, target.rank)
}

// names reports whether a URL has another among its alternates.
func (u *URL) names(other *URL) bool {
	_, found := slices.BinarySearchFunc(u.Alternates, other, compareTargets)
	return found
}

// Unreturned reports whether an indexable page's indexable alternate is known not to point back.
func (u *URL) Unreturned(a Alternate) bool {
	if u.Verdict != Indexable || a.Target.Verdict != Indexable || a.Target.names(u) {
		return false
	}
	// The link back may be in a script, among those that were dropped, or in a sitemap that the audit has not read.
	return !a.Target.partial() && !a.Target.lacksHreflang && (a.source != FromSitemap || a.Target.OnSite && u.robots.site.allSitemapsRead)
}

// codeFault says what is wrong with a lower-case hreflang value, if anything.
func codeFault(code string) message.Message {
	if code == "x-default" {
		return nothing
	}
	if strings.Contains(code, "_") {
		return notHyphenated.With()
	}
	parts := strings.Split(code, "-")
	if !isLanguage(parts[0]) {
		return unknownLanguage.With()
	}
	parts = parts[1:]
	if len(parts) > 0 && len(parts[0]) == 4 {
		if _, err := bcp47.ParseScript(parts[0]); err != nil {
			return unknownScript.With()
		}
		parts = parts[1:]
	}
	switch {
	case len(parts) == 0:
		return nothing
	case parts[0] == "uk":
		return ukForGB.With()
	case len(parts) > 1 || !isCountry(parts[0]):
		return unknownRegion.With()
	}
	return nothing
}

// isLanguage lets a three-letter code pass only where the language has no two-letter one, as with Filipino.
func isLanguage(code string) bool {
	base, err := bcp47.ParseBase(code)
	if err != nil || code == "und" {
		return false
	}
	return len(base.String()) == len(code) && len(bcp47.All.Make(code).String()) >= len(code)
}

// unassignedRegions holds the codes that x/text takes for countries, but that ISO 3166-1 has only reserved, or has withdrawn.
var unassignedRegions = strings.Fields("ac an bu cp cq cs ct dd dg dy ea eu ez fq fx hv ic jt mi nh nq nt pc pu pz rh su ta tp " +
	"uk un vd wk xk yd yu zr")

// isCountry reports whether a lower-case code is officially assigned in ISO 3166-1.
func isCountry(code string) bool {
	region, err := bcp47.ParseRegion(code)
	return err == nil && len(code) == 2 && region.IsCountry() && !slices.Contains(unassignedRegions, code)
}
