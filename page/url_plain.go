package page

import (
	"net/netip"
	"strconv"
	"strings"
)

// plain resolves a reference that needs no escaping or normalising, as most do,
// at a small part of the library's cost. It declines whatever it is unsure of.
// The reference is trimmed and has no fragment.
func (r *resolver) plain(ref string) (prefix, rest string, ok bool) {
	switch {
	case strings.HasPrefix(ref, "https://"), strings.HasPrefix(ref, "http://"):
		origin := Origin(ref)
		if origin != r.origin && !isPlainOrigin(origin) {
			return "", "", false
		}
		if origin == ref {
			return origin, "/", true
		}
		return "", ref, isPlainPath(ref[len(origin):])
	case r.base == "", ref == "", strings.HasPrefix(ref, "//"):
		return "", "", false
	case ref[0] == '/':
		return r.origin, ref, isPlainPath(ref)
	case ref[0] == '?', strings.Contains(ref, ":"):
		return "", "", false
	}
	dir := r.dir
	ref = strings.TrimPrefix(ref, "./")
	for strings.HasPrefix(ref, "../") {
		ref = ref[len("../"):]
		if len(dir) > len(r.origin)+1 {
			dir = dir[:strings.LastIndexByte(dir[:len(dir)-1], '/')+1]
		}
	}
	return dir, ref, isPlainPath(ref)
}

// plainBytes marks the bytes that stand for themselves in both path and query.
var plainBytes = func() (set [256]bool) {
	for c := byte('!'); c <= '~'; c++ {
		set[c] = !strings.ContainsRune("\"#'<>\\^`{}", rune(c))
	}
	return set
}()

// isPlainPath reports whether a path and query hold only plain bytes and no possible dot segment.
func isPlainPath(path string) bool {
	previous := byte('/')
	for i := range len(path) {
		c := path[i]
		if !plainBytes[c] || previous == '/' && (c == '.' || c == '%' && hasPrefixFold(path[i:], "%2e")) {
			return false
		}
		previous = c
	}
	return true
}

func isPlainOrigin(origin string) bool {
	scheme, authority, _ := strings.Cut(origin, "://")
	host, port, hasPort := strings.Cut(authority, ":")
	if hasPort {
		n, err := strconv.ParseUint(port, 10, 16)
		if err != nil || port[0] == '0' || scheme == "http" && n == 80 || scheme == "https" && n == 443 {
			return false
		}
	}
	var last string
	for last = range strings.SplitSeq(host, ".") {
		if last == "" || strings.HasPrefix(last, "xn--") {
			return false
		}
		for _, c := range []byte(last) {
			if (c < 'a' || c > 'z') && !isDigit(c) && c != '-' {
				return false
			}
		}
	}
	if isDigit(last[0]) { // an IPv4 address has many spellings, and netip accepts only the normal one
		_, err := netip.ParseAddr(host)
		return err == nil
	}
	return true
}
