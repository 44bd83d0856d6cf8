package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A tally counts what a run's files hold, under names such as "findings page-lost" and "redirect_map ok".
type tally map[string]int

// verify compares the counts that a tally names with a run's.
func (t tally) verify(run string) error {
	got := tally{}
	if err := got.addReport(filepath.Join(run, "report.json")); err != nil {
		return err
	}
	suggestions, err := os.ReadFile(filepath.Join(run, "fixes", "redirects.csv"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	got["suggestions"] = bytes.Count(suggestions, []byte("\nhttp"))
	for name, n := range t {
		if got[name] != n {
			return fmt.Errorf("the run has %d %s, and the site %d; all its counts: %v", got[name], name, n, got)
		}
	}
	return nil
}

// addReport reads a row at a time, because a child's peak memory starts at this program's.
func (t tally) addReport(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	decoder := json.NewDecoder(bufio.NewReader(file))
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		name, _ := token.(string) // every key is a string
		switch name {
		case "findings", "causes", "plan", "urls", "redirect_map":
			err = t.addRows(name, decoder)
		case "logs":
			err = t.addLogs(decoder)
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t tally) addLogs(decoder *json.Decoder) error {
	var logs struct{ Bots []struct{ Verified int } }
	if err := decoder.Decode(&logs); err != nil {
		return err
	}
	for _, bot := range logs.Bots {
		t["verified hits"] += bot.Verified
	}
	return nil
}

func (t tally) addRows(list string, decoder *json.Decoder) error {
	if opening, err := decoder.Token(); err != nil || opening == nil {
		return err
	}
	for decoder.More() {
		var row struct {
			Check, Result, Verdict string
			Crawls                 int
			Rendered               bool
		}
		if err := decoder.Decode(&row); err != nil {
			return err
		}
		t[list]++
		t[list+" "+row.Check+row.Result+row.Verdict]++
		t["crawls"] += row.Crawls
		if row.Rendered {
			t["rendered"]++
		}
	}
	_, err := decoder.Token()
	return err
}
