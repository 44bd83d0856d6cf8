package history

import (
	"encoding/json"
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"seoaudit/check"
	"seoaudit/record"
)

// inventoryName is in the site's folder, and stands in for the last run once all runs are deleted. It grows with the site,
// so it is no part of the history file. Its first line is an inventory without pages, and each further one a page.
const inventoryName = ".pages.jsonl.gz"

func (s Site) keepInventory(judged *check.Site, carried []record.KnownPage) error {
	if s.Dir == "" {
		return nil
	}
	return writeLocked(filepath.Join(s.Dir, inventoryName), func(w io.Writer) error {
		packed, err := gzip.NewWriterLevel(w, gzip.BestSpeed)
		if err != nil {
			return err
		}
		lines := json.NewEncoder(packed)
		if err := lines.Encode(record.Inventory{Since: judged.Run.Started, Crawler: judged.Crawler.Token}); err != nil {
			return err
		}
		for _, pages := range []iter.Seq[record.KnownPage]{slices.Values(carried), judged.IndexablePages()} {
			for p := range pages {
				if err := lines.Encode(p); err != nil {
					return err
				}
			}
		}
		return packed.Close()
	})
}

func (s Site) keptInventory() (inventory record.Inventory, err error) {
	file, err := os.Open(filepath.Join(s.Dir, inventoryName))
	if err != nil {
		return inventory, err
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return inventory, err
	}
	lines := json.NewDecoder(unpacked)
	if err := lines.Decode(&inventory); err != nil {
		return inventory, err
	}
	for {
		var p record.KnownPage
		err := lines.Decode(&p)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return inventory, err
		}
		inventory.Pages = append(inventory.Pages, p)
	}
	slices.SortFunc(inventory.Pages, func(a, b record.KnownPage) int { return strings.Compare(a.URL, b.URL) })
	return inventory, nil
}
