package accesslog

import (
	"cmp"
	"maps"
	"math"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"seoaudit/page"
	"seoaudit/record"
	"seoaudit/robots"
)

// A tally adds up the site's lines.
type tally struct {
	ranges *Ranges
	agents *agents
	limits limits
	watch  proxyWatch
	// own is the token of the audit's crawler.
	own   string
	tiers tiers
	// stretches is for the file in hand.
	stretches stretches
	// countedLast says that the last of counts is the previous hit alone.
	countedLast bool

	lines, withHost int
	from, to        int64
	days            map[record.Day]bool
	lastDay         record.Day

	urls map[urlKey]uint32
	// urlBytes and unlistedURLs keep long URLs and forged hits from using up the room.
	urlBytes, unlistedURLs int
	// counts has repeats until it is merged, when it reaches mergeAt.
	counts  []count
	merged  int
	mergeAt int
	// followed counts the first URLs of the audit's crawler, which outlast the limit on counts. Their ids are below followedBelow.
	followed      int
	followedBelow uint32

	lostURLs [record.Unlisted + 1]bool // by proof
	requests map[uint64]bool
}

// A urlKey is a crawler and a URL: the host, if any, and the target.
type urlKey struct {
	crawler int
	url     string
}

type count struct {
	url uint32
	record.LogHits
}

func newTally(ranges *Ranges, own string, limits limits) *tally {
	return &tally{
		ranges: ranges, own: own, agents: newAgents(), limits: limits, from: math.MaxInt64, mergeAt: min(1<<16, limits.counts),
		days: map[record.Day]bool{}, urls: map[urlKey]uint32{}, requests: map[uint64]bool{},
		watch: proxyWatch{browsers: map[netip.Addr]bool{}, hitsFrom: map[netip.Addr]int{}},
	}
}

func (t *tally) add(e *entry) {
	t.lines++
	if e.host != "" {
		t.withHost++
	}
	t.from = min(t.from, e.time)
	t.to = max(t.to, e.time)
	day := record.DayOf(time.Unix(e.time, 0))
	if day != t.lastDay {
		t.days[day] = true
		t.lastDay = day
	}
	agent := t.agents.recognise(e.agent)
	if agent.isBrowser && t.watch.browserLines < watchedLines {
		_, sender := t.ranges.prove(e, nil)
		t.watch.addBrowser(sender)
	}
	if agent.crawler < 0 || t.isRepeat(e) {
		return
	}
	if t.stretches.repeatsPair(e) {
		t.takeBackLast()
		return
	}
	t.countedLast = false
	proof, sender := t.ranges.prove(e, t.ranges.byCrawler[t.agents.crawlers[agent.crawler].Name])
	other := t.tiers.pair(e, agent.crawler, sender)
	if other != nil && other.layout.format != e.format {
		return
	}
	t.watch.addHit(sender, proof)
	hits := record.LogHits{Day: day, Count: 1, Status: e.status, Proof: proof, Get: e.method == "GET"}
	if len(t.counts) >= t.mergeAt {
		t.merge()
	}
	counted := count{t.urlID(agent.crawler, e, proof), hits}
	if other != nil {
		t.tiers.addEcho(counted)
		return
	}
	t.counts = append(t.counts, counted)
	t.countedLast = true
}

// takeBackLast is for the first hit of a copied stretch, which only the second shows to be one.
func (t *tally) takeBackLast() {
	if t.countedLast {
		t.counts = t.counts[:len(t.counts)-1]
	}
	t.countedLast = false
}

// isRepeat reports whether a request had an earlier record. Vercel writes one for each line that a function prints.
func (t *tally) isRepeat(e *entry) bool {
	const remembered = 200_000
	if isBlank(e.id) {
		return false
	}
	id := xxhash.Sum64String(e.id + " " + e.target)
	if t.requests[id] {
		return true
	}
	if len(t.requests) == remembered {
		clear(t.requests)
	}
	t.requests[id] = true
	return false
}

// urlID numbers a hit's URL, or else the crawler's row for hits without one.
func (t *tally) urlID(crawler int, e *entry, proof record.Proof) uint32 {
	const bytesPerURL = 128
	key := urlKey{crawler: crawler}
	if target := e.url(); target != "" && len(target) <= page.MaxURLLength {
		key.url = percentEncode(e.host) + target
	}
	id, isKnown := t.urls[key]
	isOwn := t.agents.crawlers[crawler].Token == t.own
	room := t.limits
	if !isOwn {
		// The second half is kept for the audit's crawler, on whose hits the checks rest.
		room.urls /= 2
		room.counts /= 2
	}
	hasRoom := len(t.urls) < room.urls && t.urlBytes < room.urls*bytesPerURL &&
		(proof != record.Unlisted || t.unlistedURLs < room.urls/10)
	isFull := t.merged >= room.counts
	// The first URLs are followed to the end, so that a refusal in the logs' last days still shows.
	isFollowed := isOwn && isKnown && id < t.followedBelow
	if key.url != "" && (isFull && !isFollowed || !isKnown && !hasRoom) {
		t.lostURLs[proof] = true
		key.url = ""
		id, isKnown = t.urls[key]
	}
	if isKnown {
		return id
	}
	if proof == record.Unlisted {
		t.unlistedURLs++
	}
	key.url = strings.Clone(key.url)
	t.urlBytes += len(key.url)
	id = uint32(len(t.urls))
	t.urls[key] = id
	if isOwn && t.followed < t.limits.urls/100 {
		t.followed++
		t.followedBelow = id + 1
	}
	return id
}

// merge sorts the counts, and adds up those that are alike.
func (t *tally) merge() {
	slices.SortFunc(t.counts, func(a, b count) int {
		if a.url != b.url {
			return cmp.Compare(a.url, b.url)
		}
		return compareHits(a.LogHits, b.LogHits)
	})
	merged := t.counts[:0]
	for _, c := range t.counts {
		last := len(merged) - 1
		if last >= 0 && merged[last].url == c.url && compareHits(merged[last].LogHits, c.LogHits) == 0 {
			merged[last].Count += c.Count
		} else {
			merged = append(merged, c)
		}
	}
	t.merged = len(merged)
	t.mergeAt = max(t.mergeAt, len(merged)+min(len(merged)/2, t.limits.counts/4))
	t.counts = slices.Grow(merged, t.mergeAt-len(merged))
}

// compareHits orders hits by all but their count.
func compareHits(a, b record.LogHits) int {
	order := func(h record.LogHits) int64 {
		key := int64(h.Day)<<32 | int64(h.Status)<<16 | int64(h.Proof)<<8
		if h.Get {
			key++
		}
		return key
	}
	return cmp.Compare(order(a), order(b))
}

func (t *tally) finish(logs *record.Logs) {
	t.counts = append(t.counts, t.tiers.chanceEchoes()...)
	logs.Lines = t.lines + logs.Unreadable
	logs.From = time.Unix(t.from, 0).UTC()
	logs.To = time.Unix(t.to, 0).UTC()
	logs.Days = slices.Sorted(maps.Keys(t.days))
	logs.NamesHosts = t.withHost*2 > t.lines
	logs.ProxyOnly = t.watch.onlyProxies()
	logs.Lists = t.ranges.lists
	if t.lostURLs[record.Verified] || t.lostURLs[record.Claimed] || t.lostURLs[record.Unlisted] && logs.ProxyOnly {
		logs.URLLimit = t.limits.urls
	}
	for i, urls := range t.urlsByCrawler(logs.ProxyOnly) {
		if len(urls) == 0 {
			continue
		}
		crawler := record.LogCrawler{Name: t.agents.crawlers[i].Name, URLs: mergeURLs(urls)}
		if list := t.ranges.byCrawler[crawler.Name]; list != nil {
			crawler.List = list.Name
		}
		logs.Crawlers = append(logs.Crawlers, crawler)
	}
}

// urlsByCrawler gives each count the form of its URL that may be kept. A URL may come more than once.
func (t *tally) urlsByCrawler(proxyOnly bool) [][]record.LogURL {
	keys := make([]urlKey, len(t.urls))
	for key, id := range t.urls {
		keys[id] = key
	}
	t.urls = nil
	slices.SortFunc(t.counts, func(a, b count) int { return cmp.Or(cmp.Compare(a.url, b.url), cmp.Compare(a.Proof, b.Proof)) })
	byCrawler := make([][]record.LogURL, len(t.agents.crawlers))
	for rest := t.counts; len(rest) > 0; {
		first := rest[0]
		length := 1
		for length < len(rest) && rest[length].url == first.url && rest[length].Proof == first.Proof {
			length++
		}
		proof := first.Proof
		if proxyOnly {
			proof = record.Claimed
		}
		key := keys[first.url]
		url := keptURL(key.url, t.agents.crawlers[key.crawler], proof)
		url.Hits = make([]record.LogHits, length)
		for i := range url.Hits {
			url.Hits[i] = rest[i].LogHits
			url.Hits[i].Proof = proof
		}
		byCrawler[key.crawler] = append(byCrawler[key.crawler], url)
		rest = rest[length:]
	}
	t.counts = nil
	return byCrawler
}

// keptURL decides how much of a URL leaves this package. Anybody can claim to be a crawler, a user-triggered fetcher
// asks for what a person gave it, and even a real crawler follows leaked links with an email address in them.
func keptURL(url string, crawler robots.Crawler, proof record.Proof) record.LogURL {
	slash := strings.IndexByte(url, '/')
	if proof == record.Unlisted || slash < 0 {
		return record.LogURL{}
	}
	kept := record.LogURL{Host: url[:slash], Target: url[slash:]}
	if proof == record.Claimed || crawler.Purpose == robots.AIUser || mayHoldEmail(kept.Target) {
		masked := record.MaskTarget(kept.Target)
		kept.Masked = masked != kept.Target
		kept.Target = masked
	}
	return kept
}

// emailInPath leaves out a profile such as /@name, a version such as lib@1.2 and an image such as logo@2x.png.
var emailInPath = regexp.MustCompile(`[^/](@|%40)[[:alpha:]][\w-]*\.[[:alpha:]]{2}`)

func mayHoldEmail(target string) bool {
	hasAt := func(text string) bool { return strings.Contains(text, "@") || strings.Contains(text, "%40") }
	path, query := cutByte(target, '?')
	return hasAt(query) || hasAt(path) && emailInPath.MatchString(path)
}

// mergeURLs sorts a crawler's URLs and their hits, and joins those that are alike.
func mergeURLs(urls []record.LogURL) []record.LogURL {
	compare := func(a, b record.LogURL) int {
		return cmp.Or(strings.Compare(a.Host, b.Host), strings.Compare(a.Target, b.Target))
	}
	slices.SortFunc(urls, compare)
	merged := urls[:0]
	for _, url := range urls {
		last := len(merged) - 1
		if last < 0 || compare(merged[last], url) != 0 {
			merged = append(merged, url)
			continue
		}
		merged[last].Hits = append(merged[last].Hits, url.Hits...)
		merged[last].Masked = merged[last].Masked || url.Masked
	}
	for i := range merged {
		merged[i].Hits = mergeHits(merged[i].Hits)
	}
	return merged
}

func mergeHits(hits []record.LogHits) []record.LogHits {
	slices.SortFunc(hits, compareHits)
	merged := hits[:0]
	for _, h := range hits {
		if last := len(merged) - 1; last >= 0 && compareHits(merged[last], h) == 0 {
			merged[last].Count += h.Count
		} else {
			merged = append(merged, h)
		}
	}
	return merged
}
