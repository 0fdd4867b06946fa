package server_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
)

// A user makes requests to paths below base.
type user struct {
	t         testing.TB
	base      string
	id, token string
	headers   []string
}

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}}

func (u user) with(header, value string) user {
	u.headers = append([]string{header, value}, u.headers...)
	return u
}

func (u user) keyed(key string) user { return u.with("Idempotency-Key", key) }

// at is the same user on another server.
func (u user) at(url string) user {
	u.base = url + u.base[strings.Index(u.base, "/api/"):]
	return u
}

func (u user) invite(name, role string) user {
	u.t.Helper()
	a := u.post("/members", fmt.Sprintf(`{"name":%q,"role":%q}`, name, role)).ok()
	return user{t: u.t, base: u.base, id: a.text("id"), token: a.text("token")}
}

func (u user) create(body string) string {
	u.t.Helper()
	return "/elements/" + u.post("/elements", body).ok().text("id")
}

func (u user) get(path string) answer         { return u.do("GET", path, "") }
func (u user) post(path, body string) answer  { return u.do("POST", path, body) }
func (u user) patch(path, body string) answer { return u.do("PATCH", path, body) }

func (u user) act(element, action, inputs string) answer {
	return u.post(element+"/actions/"+action, `{"inputs":{`+inputs+`}}`)
}

func (u user) roll(element string) answer {
	return u.post(element+"/actions/check/rolls", `{"input":"roll"}`)
}

func (u user) spend(element string, roll answer) answer {
	return u.post(element+"/actions/check", `{"rolls":{"roll":"`+roll.text("id")+`"}}`)
}

// log gives the text of each line that the user may read.
func (u user) log() []string {
	u.t.Helper()
	texts := []string{}
	for page := u.get("/log").ok(); ; page = u.get("/log?after=" + page.text("lines.-1.seq")).ok() {
		for _, line := range page.list("lines") {
			texts = append(texts, line.(map[string]any)["text"].(string))
		}
		if page.at("more") == false {
			return texts
		}
	}
}

func (u user) send(method, path, body string) (*http.Response, error) {
	request, err := http.NewRequest(method, u.base+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	if u.token != "" {
		request.Header.Set("Authorization", "Bearer "+u.token)
	}
	for i := 0; i < len(u.headers); i += 2 {
		request.Header.Add(u.headers[i], u.headers[i+1])
	}
	return client.Do(request)
}

// do gives a status of 0 if there was no whole answer.
func (u user) do(method, path, body string) answer {
	a := answer{t: u.t, request: method + " " + path}
	response, err := u.send(method, path, body)
	if err != nil {
		a.body = err.Error()
		return a
	}
	defer response.Body.Close()
	if data, err := io.ReadAll(response.Body); err == nil {
		a.status, a.header, a.body = response.StatusCode, response.Header, string(data)
	}
	return a
}

type answer struct {
	t       testing.TB
	request string
	status  int
	header  http.Header
	body    string
}

func (a answer) ok() answer {
	a.t.Helper()
	if a.status != http.StatusOK {
		a.t.Fatalf("%s: %d %s", a.request, a.status, a.body)
	}
	return a
}

// fails wants a problem document that holds each of the texts.
func (a answer) fails(status int, texts ...string) answer {
	a.t.Helper()
	if a.status != status || a.header.Get("Content-Type") != "application/problem+json" || a.at("status") != float64(status) {
		a.t.Fatalf("%s: %d %s; wanted a problem with status %d", a.request, a.status, a.body, status)
	}
	return a.holds(texts...)
}

func (a answer) holds(texts ...string) answer {
	a.t.Helper()
	for _, text := range texts {
		if !strings.Contains(a.body, text) {
			a.t.Errorf("%s: %s lacks %s", a.request, a.body, text)
		}
	}
	return a
}

func (a answer) lacks(texts ...string) answer {
	a.t.Helper()
	for _, text := range texts {
		if strings.Contains(a.body, text) {
			a.t.Errorf("%s: %s holds %s", a.request, a.body, text)
		}
	}
	return a
}

// at follows a path such as lines.0.text, where -1 is the last of a list and # its length.
func (a answer) at(path string) (value any) {
	_ = json.Unmarshal([]byte(a.body), &value) // what is not JSON has nothing at any path
	for step := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		list, isList := value.([]any)
		i, err := strconv.Atoi(step)
		switch value = object[step]; {
		case isList && step == "#":
			value = float64(len(list))
		case err == nil && -len(list) <= i && i < len(list):
			value = list[(i+len(list))%len(list)]
		}
	}
	return value
}

func (a answer) text(path string) string { return fmt.Sprint(a.at(path)) }

func (a answer) list(path string) []any {
	list, _ := a.at(path).([]any)
	return list
}

// has wants each path to have the value that follows it.
func (a answer) has(pairs ...any) answer {
	a.t.Helper()
	for a.ok(); len(pairs) > 0; pairs = pairs[2:] {
		if found := a.text(pairs[0].(string)); found != fmt.Sprint(pairs[1]) {
			a.t.Errorf("%s: %s is %s, wanted %v, in %s", a.request, pairs[0], found, pairs[1], a.body)
		}
	}
	return a
}

// A stream is an open GET of the events, which closes when the server ends it.
type stream struct {
	t      testing.TB
	events chan answer
	close  func() error
}

func (u user) follow() *stream { return u.followPath("/events") }

func (u user) followPath(path string) *stream {
	u.t.Helper()
	response, err := u.send("GET", path, "")
	must(u.t, err)
	if response.StatusCode != http.StatusOK {
		u.t.Fatalf("GET %s: %s", path, response.Status)
	}
	s := &stream{u.t, make(chan answer, 4096), response.Body.Close}
	u.t.Cleanup(func() { _ = s.close() })
	go func() {
		defer close(s.events)
		id := ""
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			if key, value, _ := strings.Cut(lines.Text(), ": "); key == "id" {
				id = value
			} else if key == "data" {
				s.events <- answer{t: u.t, request: "event", status: http.StatusOK, header: http.Header{"Id": {id}}, body: value}
			}
		}
	}()
	return s
}

// next gives an answer whose status is 0 once the stream has ended.
func (s *stream) next() answer {
	s.t.Helper()
	select {
	case event := <-s.events:
		event.t = s.t
		return event
	case <-time.After(time.Minute):
		s.t.Fatal("no event came")
		return answer{}
	}
}

// until returns the events before the first that holds a text.
func (s *stream) until(text string) (before []answer) {
	s.t.Helper()
	for event := s.next().ok(); !strings.Contains(event.body, text); event = s.next().ok() {
		before = append(before, event)
	}
	return before
}

// together makes n requests at once, and counts their statuses.
func together(n int, request func(i int) answer) map[int]int {
	answers := make([]answer, n)
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() { answers[i] = request(i) })
	}
	all.Wait()
	statuses := map[int]int{}
	for _, a := range answers {
		statuses[a.status]++
	}
	return statuses
}
