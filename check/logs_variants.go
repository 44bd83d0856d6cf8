package check

import (
	"slices"
	"strings"

	"seoaudit/record"
)

// readPages yields the record's pages. Those that only the logs name come last and by address,
// so that a variant follows the page that it repeats.
func (s *Site) readPages(r *record.Record, yield func(*record.Page)) error {
	var logged []*record.Page
	err := r.Pages(func(seen *record.Page) {
		if s.byID[seen.URL].onlyLogged {
			logged = append(logged, seen)
			return
		}
		yield(seen)
	})
	if err != nil {
		return err
	}
	slices.SortFunc(logged, func(a, b *record.Page) int { return strings.Compare(s.byID[a.URL].Address, s.byID[b.URL].Address) })
	for _, seen := range logged {
		yield(seen)
	}
	return nil
}

// isVariant reports whether an address that only the logs name repeats a page that was read, as /a?_rsc=1 repeats /a.
// That page speaks for both: the variant is no row of the audit, and counts only among the logs' addresses.
func (s *Site) isVariant(u *URL) bool {
	claimsToBeOriginal := u.Canonical == u
	if !u.onlyLogged || !u.Read() || claimsToBeOriginal || s.links.linkedBy[u.id].count > 0 {
		return false
	}
	if u.Canonicalised() && u.Canonical.Read() && u.Canonical.textHash == u.textHash {
		return true
	}
	bare := s.url(fileOf(u))
	if bare == u || !bare.Read() || bare.Status != u.Status {
		return false
	}
	if u.Redirects() {
		return u.Redirect != nil && bare.Redirect != nil && fileOf(u.Redirect) == fileOf(bare.Redirect)
	}
	namesSameOriginal := u.Canonicalised() && (u.Canonical == bare || u.Canonical == bare.Canonical)
	return namesSameOriginal || bare.textHash == u.textHash
}
