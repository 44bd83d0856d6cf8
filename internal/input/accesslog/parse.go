package accesslog

import (
	"strconv"
	"strings"
)

// An entry is one request. Its strings are parts of a line that will be overwritten, so what is kept must be cloned.
type entry struct {
	time   int64 // Unix seconds
	status uint16
	method string
	target string // as logged
	query  string // if the format has it apart
	agent  string
	id     string // of the request, if it may have several records

	host string
	// serverPort says that the host's port is the one that the server listens on, which need not be the site's.
	serverPort bool

	// client is the address that connected. It may be a list, or several lists, which then end with a proxy's writing.
	client string
	// forwarded is the X-Forwarded-For header, of which a visitor may have written all.
	forwarded     string
	proxyForwards bool

	extra  string // the fields after the user agent
	escape escaping
	format format // of its file
	line   string // as logged
}

// An escaping is how a format writes a target.
type escaping uint8

const (
	verbatim       escaping = iota
	backslashes             // \" and \xE9
	doubledPercent          // %2520
	noLeadingSlash
)

type lineKind uint8

const (
	unreadable lineKind = iota
	request
	agentless // a request in a format that has no user agent
	ignored   // a blank line, a comment, or a server's own work
)

// A parser reads lines in any format, so that files of several may have been joined.
type parser struct {
	clock   clock
	columns *columns // from the last #Fields line
}

func (p *parser) parse(line string, e *entry) lineKind {
	*e = entry{}
	line = strings.TrimPrefix(line, "\ufeff")
	for line != "" && (line[0] == ' ' || line[0] == '\t') {
		line = line[1:]
	}
	kind := p.parseFormat(line, e)
	if kind != request {
		return kind
	}
	const from1990, to2100 = 631_152_000, 4_102_444_800
	if e.time < from1990 || e.time > to2100 {
		return unreadable
	}
	if strings.HasPrefix(e.target, "http://") || strings.HasPrefix(e.target, "https://") {
		splitAbsolute(e)
	}
	return request
}

func (p *parser) parseFormat(line string, e *entry) lineKind {
	switch {
	case line == "":
		return ignored
	case line[0] == '{':
		return p.parseJSON(line, e)
	case strings.IndexByte(line, '\r') >= 0:
		// These are several lines, with another ending than the file's.
		return unreadable
	case line[0] == '#':
		if names, ok := strings.CutPrefix(line, "#Fields:"); ok {
			p.columns = newColumns(names)
		}
		return ignored
	}
	if p.columns != nil {
		if kind := p.parseColumns(line, e); kind != unreadable {
			return kind
		}
		*e = entry{}
	}
	if kind := p.parseCombined(line, e); kind != unreadable {
		return kind
	}
	*e = entry{}
	if strings.Contains(line, "|v1|") {
		return agentless // WP Engine's nginx log
	}
	return p.parseALB(line, e)
}

// splitAbsolute moves the host out of a target that is a whole URL.
func splitAbsolute(e *entry) {
	_, rest, _ := strings.Cut(e.target, "://")
	end := strings.IndexAny(rest, "/?")
	if end < 0 {
		end = len(rest)
	}
	e.host = rest[strings.LastIndexByte(rest[:end], '@')+1 : end]
	e.serverPort = false
	e.target = rest[end:]
	if !strings.HasPrefix(e.target, "/") {
		e.target = "/" + e.target
	}
}

// setRequestLine reads "GET /path HTTP/1.1". What a port scanner sends in its place leaves no target.
func (e *entry) setRequestLine(line string) {
	e.method, e.target = cutByte(line, ' ')
	if space := strings.LastIndexByte(e.target, ' '); space >= 0 && strings.HasPrefix(e.target[space:], " HTTP/") {
		e.target = e.target[:space]
	}
}

func (e *entry) setStatus(text string) bool {
	if text == "-" {
		return true
	}
	// Data tools export whole numbers with a point.
	status, err := strconv.Atoi(strings.TrimSuffix(text, ".0"))
	e.status = uint16(status)
	return err == nil && (status == 0 || status >= 100 && status <= 999)
}

// url returns the path and query with the format's escapes undone, and percent-encoded, or "" if there is none.
func (e *entry) url() string {
	target := e.target
	if e.escape == noLeadingSlash && !strings.HasPrefix(target, "/") {
		target = "/" + strings.TrimPrefix(target, "-")
	}
	if !strings.HasPrefix(target, "/") {
		return ""
	}
	// Azure's front end appends an id of its own to each query.
	query, _, isFromAzure := strings.Cut(e.query, "X-ARR-LOG-ID=")
	if isFromAzure {
		query = strings.TrimSuffix(query, "&")
	}
	if !isBlank(query) && !strings.Contains(target, "?") {
		target += "?" + strings.TrimPrefix(query, "?")
	}
	switch e.escape {
	case backslashes:
		target = undoBackslashes(target)
	case doubledPercent:
		target = strings.ReplaceAll(target, "%25", "%")
	}
	return percentEncode(target)
}

func undoBackslashes(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain []byte
	for text != "" {
		char, isRune, rest, err := strconv.UnquoteChar(text, '"')
		if err != nil || isRune {
			plain = append(plain, text[0])
			text = text[1:]
			continue
		}
		plain = append(plain, byte(char))
		text = rest
	}
	return string(plain)
}

// percentEncode encodes byte by byte, as those are what was asked for, in whatever character set.
func percentEncode(target string) string {
	isUnsafe := func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '<' || r == '>' }
	if !strings.ContainsFunc(target, isUnsafe) {
		return target
	}
	const hex = "0123456789ABCDEF"
	var encoded []byte
	for _, b := range []byte(target) {
		if isUnsafe(rune(b)) {
			encoded = append(encoded, '%', hex[b>>4], hex[b&15])
		} else {
			encoded = append(encoded, b)
		}
	}
	return string(encoded)
}

func isBlank(field string) bool { return field == "" || field == "-" }

func cutByte(text string, separator byte) (before, after string) {
	if i := strings.IndexByte(text, separator); i >= 0 {
		return text[:i], text[i+1:]
	}
	return text, ""
}
