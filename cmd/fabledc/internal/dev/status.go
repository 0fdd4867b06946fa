package dev

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/diag"
)

const (
	maxShown  = 50               // diagnostics of one list on the page; the terminal has them all
	heartbeat = 15 * time.Second // a page takes a long silence for a dead connection
)

// A status is all that the page shows of the project and the play. Its parts are replaced, never changed.
type status struct {
	Role   campaign.Role `json:"role"`
	Stage  int           `json:"stage"` // grows whenever the campaign is made anew
	Broken bool          `json:"broken"`
	Build  list          `json:"build"`
	Crash  string        `json:"crash,omitempty"`
	Tests  *tests        `json:"tests,omitzero"`

	Steps   int     `json:"steps"`
	Made    int     `json:"made"`
	Strayed bool    `json:"strayed"`
	Stop    *stop   `json:"stop,omitzero"`
	Fault   []entry `json:"fault,omitempty"` // the latest, until play or the rules move on
	Faults  int     `json:"faults"`          // how many there have been
}

type tests struct {
	Passed int  `json:"passed"`
	Failed int  `json:"failed"`
	List   list `json:"list"`
}

// A stop says which move a replay could not make, and why.
type stop struct {
	Kind    kind    `json:"kind"`
	Element string  `json:"element"`
	Action  string  `json:"action"`
	Refused bool    `json:"refused"`
	Reason  string  `json:"reason"`
	Fault   []entry `json:"fault,omitempty"`
}

type list struct {
	Entries []entry `json:"entries"`
	More    int     `json:"more"`
}

// An entry is a diagnostic, ready to show.
type entry struct {
	Severity diag.Severity `json:"severity"`
	Code     diag.Code     `json:"code"`
	Place    string        `json:"place"`
	Message  string        `json:"message"`
	Excerpt  string        `json:"excerpt"` // the source line, caret, notes and help, as the terminal has them
}

// listOf puts errors before warnings, so that the limit never hides what stops the build.
func listOf(diags diag.List) (l list) {
	sorted := diags.Sorted()
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		for _, d := range sorted {
			if d.Severity == severity && len(l.Entries) < maxShown {
				var text strings.Builder
				_ = diag.Printer{}.Print(&text, diag.List{d})
				_, excerpt, _ := strings.Cut(text.String(), "\n")
				l.Entries = append(l.Entries, entry{d.Severity, d.Code, d.At.String(), d.Message, strings.TrimRight(excerpt, "\n")})
			}
		}
	}
	l.More = len(sorted) - len(l.Entries)
	return l
}

// A feed holds the status, and wakes those who follow it.
type feed struct {
	mu      sync.Mutex
	status  status
	changed chan struct{} // nil until somebody waits
}

func (f *feed) update(change func(*status)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if change(&f.status); f.changed != nil {
		close(f.changed)
		f.changed = nil
	}
}

func (f *feed) read() (status, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.changed == nil {
		f.changed = make(chan struct{})
	}
	return f.status, f.changed
}

// ServeHTTP sends the whole status as a server-sent event, at once and after each change.
func (f *feed) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	for beat := time.Tick(heartbeat); ; {
		now, changed := f.read()
		now.Role = roleOf(r)
		text, err := json.Marshal(now, jsontext.AllowInvalidUTF8(true))
		if err == nil {
			_, err = fmt.Fprintf(w, "data: %s\n\n", text)
		}
		if err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-beat:
		case <-r.Context().Done():
			return
		}
	}
}
