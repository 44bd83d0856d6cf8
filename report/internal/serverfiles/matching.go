package serverfiles

import (
	"strings"

	"seoaudit/message"
	"seoaudit/report/internal/words"
)

var (
	staysTheSame = message.Fixed("redirects.why.same-address",
		"the address stays the same, or changes only its scheme or port, which is a setting of the server")
	leadsBack   = message.Fixed("redirects.why.loop", "it leads back to itself")
	contradicts = message.Define("redirects.why.contradiction", "it contradicts row %[1]s")
	asMatched   = message.Define("redirects.why.on-this-platform", "as this platform matches addresses, %[1]s")
)

// A matching is a platform's way of finding the rule for a request.
type matching struct {
	ignoresCase, ignoresLastSlash bool
	// anyQuery is set where a rule without a query also answers requests that have one.
	anyQuery bool
	// anyCampaign is set where it answers those whose query holds only campaign tags.
	anyCampaign bool
}

var (
	exactly = matching{}
	// inOwnServer is how the files for nginx and Apache match.
	inOwnServer = matching{anyCampaign: true}
)

// key is equal for addresses that the platform cannot tell apart.
func (m matching) key(a address) address {
	a.path = oneSpelling(a.path)
	if m.ignoresCase {
		a.path = strings.ToLower(a.path)
	}
	if m.ignoresLastSlash {
		path := a.withoutQuery().path
		a.path = strings.TrimSuffix(path, "/") + a.path[len(path):]
	}
	return a
}

// settle keeps one of the rules that repeat each other, and none of those that contradict each other or loop.
func (m matching) settle(rules []rule) (kept []rule, leftOut []remark) {
	rules, contradicting := m.dropContradictions(rules)
	looping := m.loops(rules)
	kept, leftOut = sift(rules, func(r rule) message.Message {
		switch {
		case !looping[r.from]:
			return noReason
		case r.from == r.to:
			return staysTheSame
		}
		return m.here(leadsBack)
	})
	return kept, append(leftOut, contradicting...)
}

func (m matching) dropContradictions(rules []rule) (kept []rule, leftOut []remark) {
	first := map[address]rule{}
	rival := map[address]rule{}
	for _, r := range rules {
		key := m.key(r.from)
		if earlier, seen := first[key]; !seen {
			first[key] = r
		} else if !sameTarget(earlier, r) {
			rival[key] = r
		}
	}
	written := map[address]bool{}
	for _, r := range rules {
		key := m.key(r.from)
		other, contradicted := rival[key]
		if contradicted {
			if sameTarget(other, r) {
				other = first[key]
			}
			leftOut = append(leftOut, remark{r.row, m.here(contradicts.With(words.Digits(other.row.Row)))})
			continue
		}
		// Rules that are only alike all stay, as a platform's settings may tell them apart.
		if exact := exactly.key(r.from); !written[exact] {
			written[exact] = true
			kept = append(kept, r)
		}
	}
	return kept, leftOut
}

// here lays a reason to the platform's way of matching, if it has its own.
func (m matching) here(why message.Message) message.Message {
	if m == exactly {
		return why
	}
	return asMatched.With(why)
}

func sameTarget(a, b rule) bool { return oneSpelling(a.target) == oneSpelling(b.target) }

// loops returns the old addresses that lead back to themselves. It visits each rule once.
func (m matching) loops(rules []rule) map[address]bool {
	byKey := map[address]*rule{}
	for i := range rules {
		byKey[m.key(rules[i].from)] = &rules[i]
	}
	next := func(r *rule) *rule {
		if r.row.Retired() {
			return nil
		}
		found := byKey[m.key(r.to)]
		switch {
		case found == nil && m.anyQuery:
			return byKey[m.key(r.to.withoutQuery())]
		case found == nil && m.anyCampaign:
			return m.followCampaign(r.to, byKey)
		}
		return found
	}
	onLoop := map[address]bool{}
	reachedFrom := map[*rule]*rule{}
	for _, start := range byKey {
		r := start
		for r != nil && reachedFrom[r] == nil {
			reachedFrom[r] = start
			r = next(r)
		}
		for r != nil && reachedFrom[r] == start && !onLoop[m.key(r.from)] {
			onLoop[m.key(r.from)] = true
			r = next(r)
		}
	}
	looping := map[address]bool{}
	for _, r := range rules {
		if onLoop[m.key(r.from)] {
			looping[r.from] = true
		}
	}
	return looping
}
