package serverfiles

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"seoaudit/message"
)

var (
	aboutNginx = message.Fixed("redirects.nginx.about",
		"Include it in the site's server block, outside any location and before other rewrites.")
	aboutApache = message.Fixed("redirects.apache.about",
		"For Apache with mod_rewrite. Put its lines at the top of .htaccess in the site's root folder.\n"+
			"Apache reads that file at every request, so put thousands of rows in the site's <VirtualHost> block instead.\n"+
			"A folder with rewrite rules of its own needs \"RewriteOptions InheritBefore\".")
	strayPercent = message.Fixed("redirects.why.stray-percent",
		"the server refuses a path with %00 or a stray % before it reads any rule")
	apacheLongName = message.Fixed("redirects.why.apache-long-name",
		"Apache refuses a part of a path that is too long for a file's name before it reads any rule")
	apacheSlash = message.Fixed("redirects.why.apache-slash", "Apache refuses a path with %2F before it reads any rule")
	apacheDrops = message.Fixed("redirects.why.apache-query-end", "Apache drops the ? or & that ends the new address")
	tooLong     = message.Fixed("redirects.why.too-long", "it is too long")
	aboutExact  = message.Fixed("redirects.exact.about",
		"An old address matches only itself, with its own query or none. Campaign tags such as utm_source count as none,\n"+
			"and are passed on to a target without ? or #.\n"+
			"A row on another domain works where that domain is served by the same configuration;\n"+
			"the site's rows work on any other name, such as staging's.")

	includeInNginx = message.Fixed("redirects.nginx.comment", "Include this file in the site's server block.")
	aboutDollar    = message.Define("redirects.nginx.comment.dollar", "%[1]s stands for a dollar sign, which nginx cannot escape.")
	putInHtaccess  = message.Fixed("redirects.apache.comment", "Put these lines at the top of .htaccess in the site's root folder.")
	aboutCampaigns = message.Fixed("redirects.comment.campaigns", "From here on, a query of only campaign tags counts as none.")
	secondPass     = message.Fixed("redirects.apache.comment.error-page",
		"An error page is a second pass over the same request, which must not match again.")
)

// Both servers match the request as it was sent. Their decoded paths lose the difference between ? and %3F, and change
// when a folder's index file is served, so that a rule from /index.html to / would loop.

const (
	// A longer word or line makes the server refuse the whole file.
	longestNginxWord  = 4000
	longestApacheLine = 8000
	longestFileName   = 255
)

var nginx = format{
	name:     "nginx.conf",
	about:    aboutNginx,
	refuses:  nginxRefuses,
	matching: inOwnServer,
	write:    writeNginx,
}

var apache = format{
	name:     "htaccess",
	about:    aboutApache,
	refuses:  apacheRefuses,
	matching: inOwnServer,
	write:    writeApache,
}

// nginx has no escape for a dollar sign. This variable is the one whose value a server block can give as plain text.
const nginxDollar = "${ancient_browser}"

var (
	nginxText  = strings.NewReplacer(`\`, `\\`, `$`, nginxDollar)
	apacheText = strings.NewReplacer(`\`, `\\`, `$`, `\$`, `%`, `\%`, `{`, `\{`)
	// plainAddress has one spelling, and needs no escape.
	plainAddress = regexp.MustCompile(`^[\w/.?=&-]+$`)
	// notLiteral matches an escape, or a character that may mean something in a regular expression or in the file around it.
	notLiteral = regexp.MustCompile(`%[0-9A-F]{2}|[^A-Za-z0-9/_=&-]`)
)

// comment is one line, whatever a translation holds, so that none of it can become a directive.
func comment(lang *message.Language, m message.Message) string {
	return "# " + strings.Join(strings.Fields(lang.Say(m)), " ") + "\n"
}

// expression returns a regular expression for the address alone, however a client spells it.
func expression(a address) string {
	return "^" + literal(a.host+oneSpelling(a.path)) + "$"
}

func literal(text string) string {
	return notLiteral.ReplaceAllStringFunc(text, func(found string) string {
		if len(found) == 1 {
			return `\` + found
		}
		code, _ := strconv.ParseUint(found[1:], 16, 8) // notLiteral found two hex digits
		if strings.ContainsRune(eitherWay, rune(code)) {
			return fmt.Sprintf(`(?i:%s|\x%02X)`, found, code)
		}
		if strings.ContainsAny(found, "ABCDEF") {
			return "(?i:" + found + ")"
		}
		return found
	})
}

// otherHosts lists the hosts on which the site's rules must not fire: old domains, and those where they would loop.
func otherHosts(rules []rule) []string {
	old := map[address]bool{}
	hosts := map[string]bool{}
	for _, r := range rules {
		old[exactly.key(r.from)] = true
		hosts[r.from.host] = true
	}
	for _, r := range rules {
		to := address{path: r.to.path}
		if old[exactly.key(to)] || old[exactly.key(to.withoutCampaign())] {
			hosts[r.to.host] = true
		}
	}
	delete(hosts, "")
	return slices.Sorted(maps.Keys(hosts))
}

// badRequest gives the reason why a server answers with an error before it reads any rule, or nothing.
func badRequest(a address) message.Message {
	path, err := url.PathUnescape(a.withoutQuery().path)
	if err != nil || strings.Contains(path, "\x00") {
		return strayPercent
	}
	return noReason
}

func nginxRefuses(r rule) message.Message {
	if max(len(expression(r.from)), len(nginxTarget(r))) > longestNginxWord {
		return tooLong
	}
	return badRequest(r.from)
}

func writeNginx(lang *message.Language, rules []rule) (string, []remark) {
	var b strings.Builder
	b.WriteString(comment(lang, includeInNginx))
	if slices.ContainsFunc(rules, func(r rule) bool { return strings.Contains(r.target, "$") }) {
		b.WriteString(comment(lang, aboutDollar.WithText(nginxDollar)) + "ancient_browser_value \"$\";\n")
	}
	b.WriteString("set $old_address $request_uri;\n")
	for _, host := range otherHosts(rules) {
		fmt.Fprintf(&b, "if ($host = \"%s\") { set $old_address $host$request_uri; }\n", host)
	}
	withQuery, others := byQuery(rules)
	writeNginxRules(&b, withQuery)
	// nginx would escape a numbered capture a second time.
	b.WriteString("\n" + comment(lang, aboutCampaigns))
	b.WriteString(`if ($old_address ~ "^(?<old_page>[^?]*)(?<old_campaign>` + campaignQuery + `)$") { set $old_address $old_page; }` + "\n")
	writeNginxRules(&b, others)
	return b.String(), nil
}

func writeNginxRules(b *strings.Builder, rules []rule) {
	for _, r := range rules {
		answer := "410"
		if !r.row.Retired() {
			answer = `301 "` + nginxTarget(r) + `"`
		}
		fmt.Fprintf(b, "if ($old_address %s) { return %s; }\n", nginxTest(r.from), answer)
	}
}

func nginxTarget(r rule) string {
	if r.passesCampaignOn() {
		return nginxText.Replace(r.target) + "$old_campaign"
	}
	return nginxText.Replace(r.target)
}

// nginxTest compares text where it can, which is quicker than a regular expression.
func nginxTest(a address) string {
	if text := a.host + a.path; plainAddress.MatchString(text) {
		return `= "` + text + `"`
	}
	return `~ "` + expression(a) + `"`
}

func apacheRefuses(r rule) message.Message {
	path := oneSpelling(r.from.withoutQuery().path)
	decoded, _ := url.PathUnescape(path) // badRequest reports the error
	switch {
	case max(len(expression(r.from)), len(apacheText.Replace(r.target))) > longestApacheLine:
		return tooLong
	case slices.ContainsFunc(strings.Split(decoded, "/"), func(name string) bool { return len(name) > longestFileName }):
		return apacheLongName
	case strings.Contains(path, "%2F"):
		return apacheSlash
	case strings.Contains(r.target, "?") && strings.TrimRight(r.target, "?&") != r.target:
		return apacheDrops
	}
	return badRequest(r.from)
}

const apacheAddress = `RewriteCond %{ENV:REDIRECT_STATUS} ^$
RewriteCond %{THE_REQUEST} "^\S+ (?:https?://[^/]+)?(\S+)"
RewriteRule ^ - [E=OLD_ADDRESS:%{ENV:OLD_HOST}%1]
`

func writeApache(lang *message.Language, rules []rule) (string, []remark) {
	var b strings.Builder
	b.WriteString(comment(lang, putInHtaccess) + "RewriteEngine On\n")
	for _, host := range otherHosts(rules) {
		fmt.Fprintf(&b, "RewriteCond %%{HTTP_HOST} \"^%s\\.?(:\\d+)?$\" [NC]\n", regexp.QuoteMeta(host))
		fmt.Fprintf(&b, "RewriteRule ^ - [E=OLD_HOST:%s]\n", host)
	}
	b.WriteString(comment(lang, secondPass) + apacheAddress)
	withQuery, others := byQuery(rules)
	writeApacheRules(&b, withQuery)
	b.WriteString("\n" + comment(lang, aboutCampaigns))
	b.WriteString(`RewriteCond %{ENV:OLD_ADDRESS} "^([^?]*)` + campaignQuery + `$"` + "\nRewriteRule ^ - [E=OLD_ADDRESS:%1]\n")
	writeApacheRules(&b, others)
	return b.String(), nil
}

func writeApacheRules(b *strings.Builder, rules []rule) {
	for _, r := range rules {
		fmt.Fprintf(b, "\nRewriteCond %%{ENV:OLD_ADDRESS} \"%s\"\nRewriteRule ^ %s\n", expression(r.from), apacheAnswer(r))
	}
}

func apacheAnswer(r rule) string {
	target := `"` + apacheText.Replace(r.target) + `"`
	switch {
	case r.row.Retired():
		return "- [G]"
	case r.passesCampaignOn():
		return target + " [R=301,L,NE]" // Apache keeps the query unless it is told not to
	}
	return target + " [R=301,L,NE,QSD]"
}
