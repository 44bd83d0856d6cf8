package serverfiles

import (
	"regexp"
	"strings"
)

// Newsletters and adverts add campaign tags to a link. They choose no page, so a rule without a query answers them too.
// Go, nginx and Apache read these expressions alike.
const (
	campaignTag = `(?:(?:utm|mtm|pk|hsa|mc|gad)_[a-z_]+|[a-z]*clid|[gw]braid|srsltid|igshid|mkt_tok|_gl|_ga|_hsenc|_hsmi)=[^&]*`
	// campaignQuery matches a query that holds nothing else.
	campaignQuery = `\?` + campaignTag + `(?:&` + campaignTag + `)*`
)

var onlyCampaignTags = regexp.MustCompile(`^[^?]*` + campaignQuery + `$`)

// withoutCampaign drops a query that holds nothing but campaign tags.
func (a address) withoutCampaign() address {
	if onlyCampaignTags.MatchString(a.path) {
		return a.withoutQuery()
	}
	return a
}

// passesCampaignOn reports whether a request's campaign tags can be added to the end of the target.
func (r rule) passesCampaignOn() bool {
	return !r.from.hasQuery() && !strings.ContainsAny(r.target, "?#")
}

// followCampaign returns the first rule that a request meets and that does not just pass its campaign tags on, or nil.
func (m matching) followCampaign(request address, byKey map[address]*rule) *rule {
	const mostHops = 20 // as in a browser
	tags := strings.TrimPrefix(request.path, request.withoutCampaign().path)
	for range mostHops {
		if r := byKey[m.key(request)]; r != nil {
			return r
		}
		r := byKey[m.key(request.withoutCampaign())]
		if r == nil || r.row.Retired() || !r.passesCampaignOn() {
			return r
		}
		request = r.to
		request.path += tags
	}
	return nil
}

// byQuery parts the rules whose old address has a query from the others. A server must try those first.
func byQuery(rules []rule) (with, without []rule) {
	for _, r := range rules {
		if r.from.hasQuery() {
			with = append(with, r)
		} else {
			without = append(without, r)
		}
	}
	return with, without
}
