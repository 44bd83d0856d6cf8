package html

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/report/internal/model"
	"seoaudit/report/internal/words"
)

// The map has this many columns. It draws the largest folders, and those with most URLs that cannot be indexed.
const (
	mapDepth       = 3
	largestFolders = 12
	worstFolders   = 8
)

// The heights of the map and of its smallest part, in rem.
const (
	mapHeight  = 24.0
	partHeight = 1.6
)

const longestFolderName = 40

// The names of the part that holds what a folder's drawn subfolders do not.
var (
	otherPages      = message.Fixed("html.folders.other-pages", "Other pages")
	allPages        = message.Fixed("html.folders.all-pages", "All pages")
	restWithFolders = message.DefinePlural("html.folders.rest", "The rest, with %[1]d folder", "The rest, with %[1]d folders")
	partInFolder    = message.Define("html.folders.pages-in-folder", "%[1]s in %[2]s")
)

// A folderMap draws the funnel's URLs that are on the site, a column to each level of folders.
type folderMap struct {
	*folder
	Columns int
	// Elsewhere counts the funnel's URLs on other sites.
	Elsewhere int
}

// A folder is two or more URLs whose paths start alike, up to a slash.
type folder struct {
	// Prefix is its whole path, and Name the part that follows its parent's.
	Prefix, Name string
	Tally        check.Tally
	// Children are those that are drawn, largest first.
	Children []*folder
	// Rest tallies the URLs that are in none of the Children, and Undrawn counts the folders among them.
	Rest    check.Tally
	Undrawn int

	depth int
}

func lost(t check.Tally) int { return model.Funnel{Tally: t}.Closed() }

// A mappedURL is a URL's path, without its query, and its verdict.
type mappedURL struct {
	path    string
	verdict check.Verdict
}

// FolderMap returns the map of the site.
func (v *view) FolderMap() folderMap {
	var urls []mappedURL
	for _, u := range v.funnelURLs {
		if u.OnSite {
			path, _, _ := strings.Cut(page.Path(u.Address), "?")
			urls = append(urls, mappedURL{path, u.Verdict})
		}
	}
	root := newFolder("", "/", urls, 0)
	columns := root.keep(chooseFolders(root.descendants(nil)))
	return folderMap{root, max(1, columns), len(v.funnelURLs) - len(urls)}
}

func newFolder(parent, prefix string, urls []mappedURL, depth int) *folder {
	groups := groupByFolder(prefix, urls)
	// A folder that holds nothing but one other folder shares its part of the map.
	for depth > 0 && len(groups) == 1 {
		only := slices.Collect(maps.Keys(groups))[0]
		if len(groups[only]) < len(urls) {
			break
		}
		prefix = only
		groups = groupByFolder(prefix, urls)
	}
	f := &folder{Prefix: prefix, Name: prefix, depth: depth}
	if depth > 1 {
		f.Name = prefix[len(parent):]
	}
	for _, u := range urls {
		f.Tally[u.verdict]++
	}
	for child, members := range groups {
		if len(members) > 1 && depth < mapDepth {
			f.Children = append(f.Children, newFolder(prefix, child, members, depth+1))
		}
	}
	slices.SortFunc(f.Children, largestFirst)
	return f
}

// groupByFolder sorts URLs by the next folder of their paths. It leaves out those that have none.
func groupByFolder(prefix string, urls []mappedURL) map[string][]mappedURL {
	groups := map[string][]mappedURL{}
	for _, u := range urls {
		if name, _, found := strings.Cut(strings.TrimPrefix(u.path, prefix), "/"); found {
			child := u.path[:len(prefix)+len(name)+1]
			groups[child] = append(groups[child], u)
		}
	}
	return groups
}

// largestFirst puts a folder before those within it.
func largestFirst(a, b *folder) int {
	return cmp.Or(cmp.Compare(b.Tally.Total(), a.Tally.Total()), cmp.Compare(a.depth, b.depth), strings.Compare(a.Prefix, b.Prefix))
}

func (f *folder) descendants(list []*folder) []*folder {
	for _, child := range f.Children {
		list = child.descendants(append(list, child))
	}
	return list
}

// chooseFolders never picks a folder without its parent, which comes before it in both orders.
func chooseFolders(all []*folder) map[*folder]bool {
	chosen := map[*folder]bool{}
	slices.SortFunc(all, largestFirst)
	for _, f := range cut(all, largestFolders).Items {
		chosen[f] = true
	}
	all = slices.DeleteFunc(all, func(f *folder) bool { return lost(f.Tally) == 0 || chosen[f] })
	slices.SortStableFunc(all, func(a, b *folder) int { return cmp.Compare(lost(b.Tally), lost(a.Tally)) })
	for _, f := range cut(all, worstFolders).Items {
		chosen[f] = true
	}
	return chosen
}

// keep drops the folders that were not chosen, and returns the depth of the deepest one that is left.
func (f *folder) keep(chosen map[*folder]bool) int {
	all := len(f.Children)
	f.Children = slices.DeleteFunc(f.Children, func(child *folder) bool { return !chosen[child] })
	f.Undrawn = all - len(f.Children)
	f.Rest = f.Tally
	deepest := f.depth
	for _, child := range f.Children {
		deepest = max(deepest, child.keep(chosen))
		for verdict, n := range child.Tally {
			f.Rest[verdict] -= n
		}
	}
	return deepest
}

// A mapPart is one box of the map, with the boxes to its right.
type mapPart struct {
	// Name is its label, and Title says the same without the help of its neighbours.
	Name, Title message.Message
	// Filled is the share of its width that is coloured, so that a part which is enlarged for its label keeps its area.
	Height, Filled string
	Lost           int
	Link           countLink
	Bar            bar
	Parts          []mapPart
}

// MapParts lays out a map. The heights add up to mapHeight, but for parts that would be too low for their labels.
func (v *view) MapParts(m folderMap) []mapPart {
	height := min(mapHeight, 2*partHeight*float64(1+len(m.descendants(nil))))
	return v.partsOf(m.folder, height/float64(max(1, m.Tally.Total())))
}

func (v *view) partsOf(f *folder, heightOfURL float64) []mapPart {
	newPart := func(name, title message.Message, t check.Tally, filter ...any) mapPart {
		filter = append(filter, "scope", v.Scope)
		height := heightOfURL * float64(t.Total())
		return mapPart{
			Name: name, Title: title, Lost: lost(t), Link: rowsLink(t.Total(), filter...), Bar: v.Bar(t, filter...),
			Height: fmt.Sprintf("%.2frem", max(partHeight, height)), Filled: fmt.Sprintf("%.1f%%", 100*min(1, height/partHeight)),
		}
	}
	var parts []mapPart
	var drawn []string
	for _, child := range f.Children {
		name := message.Literal(words.Excerpt(longestFolderName, unescapeLetters(child.Name)))
		part := newPart(name, message.Literal(unescapeLetters(child.Prefix)), child.Tally, "folder", child.Prefix)
		if len(child.Children) > 0 {
			part.Parts = v.partsOf(child, heightOfURL)
		}
		parts = append(parts, part)
		drawn = append(drawn, child.Prefix)
	}
	if f.Rest.Total() == 0 {
		return parts
	}
	name := otherPages
	switch {
	case f.Undrawn > 0:
		name = restWithFolders.With(message.Number(f.Undrawn))
	case len(drawn) == 0:
		name = allPages
	}
	title := partInFolder.With(name, message.Text(unescapeLetters(f.Prefix)))
	filter := []any{"folder", f.Prefix}
	if len(drawn) > 0 {
		filter = append(filter, "except", strings.Join(drawn, " "))
	}
	return append(parts, newPart(name, title, f.Rest, filter...))
}
