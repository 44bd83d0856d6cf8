package store

import (
	"database/sql"

	"seoaudit/page"
	"seoaudit/record"
)

// An input is something that a run is judged with, and that no server said. Each kind has a name, and is stored as JSON.
// A new kind needs no new format, but it needs a line in remask.
const (
	inputsSchema = "CREATE TABLE inputs (name TEXT PRIMARY KEY, value TEXT NOT NULL);"
	setInput     = "INSERT OR REPLACE INTO inputs VALUES (?, ?)"
	// urlsInput holds the attached lists of URLs, joined into one.
	urlsInput = "urls"
)

// AttachURLs adds a list to the run that r was loaded from, whole or not at all. Load r again to see the result.
func (s *Store) AttachURLs(r *record.Record, list []record.Given) error {
	earlier, err := s.attachedURLs()
	if err != nil {
		return s.explain(err)
	}
	origin := homeOrigin(r)
	batch := Batch{FirstURL: record.ID(r.URLs.Len()), States: r.States}
	for _, given := range list {
		address, err := page.Resolve(origin+"/", given.URL)
		if err != nil {
			continue // too long for any crawler
		}
		id := r.URLs.Add(s.mask.Hide(address))
		if isNew := int(id) == len(batch.States); isNew {
			batch.URLs = append(batch.URLs, r.URLs.Spelling(id))
			batch.States = append(batch.States, record.NotDue)
		}
		if batch.States[id] == record.NotDue {
			batch.States[id] = record.Attached
		}
	}
	return s.write(s.mask, func(w *writer) {
		w.batch(batch)
		w.exec(setInput, urlsInput, encode(w, record.JoinLists(origin, earlier, list)))
	})
}

func (s *Store) attachedURLs() ([]record.Given, error) {
	if s.format == 1 {
		return nil, nil
	}
	var list []record.Given
	err := eachRow(s.db, "SELECT value FROM inputs WHERE name = ?", func(rows *sql.Rows) error {
		var value sql.RawBytes
		if err := rows.Scan(&value); err != nil {
			return err
		}
		return decode(s, value, nil, &list)
	}, urlsInput)
	return list, err
}

// loadGiven joins the list that the crawl was given with those that were attached since.
func (s *Store) loadGiven(r *record.Record) error {
	var original []record.Given
	if err := s.meta("given", func(value []byte) error { return decode(s, value, nil, &original) }); err != nil {
		return err
	}
	attached, err := s.attachedURLs()
	if err != nil {
		return err
	}
	r.Given = joinWithGoogle(homeOrigin(r), original, attached, r.Google)
	return nil
}

// homeOrigin returns where the home page ended up, or "" if the crawl has yet to find that.
func homeOrigin(r *record.Record) string {
	home := r.Run.Home
	if len(home) == 0 {
		return ""
	}
	return page.Origin(r.URLs.Identity(home[len(home)-1]))
}
