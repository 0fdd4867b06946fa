package server

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
)

// copyBody gives a *campaign.Problem for what is the client's fault.
func copyBody(w http.ResponseWriter, to io.Writer, from io.ReadCloser, limit int64) error {
	_, err := io.Copy(to, http.MaxBytesReader(w, from, limit))
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return campaign.Problemf(http.StatusRequestEntityTooLarge, "too-large",
			"The body is larger than the limit of %d bytes.", limit)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return campaign.Problemf(http.StatusRequestTimeout, "too-slow", "The body took too long to arrive.")
	case errors.As(err, new(*os.PathError)):
		return err
	case err != nil:
		return campaign.Problemf(http.StatusBadRequest, "bad-request", "The body was cut short.")
	}
	_ = http.NewResponseController(w).SetReadDeadline(time.Time{})
	return nil
}

// decodeBody refuses unknown and repeated keys, so that a misspelt one is never passed over.
func decodeBody(body []byte, into any) error {
	body = bytes.TrimPrefix(body, []byte("\uFEFF"))
	if len(bytes.TrimSpace(body)) == 0 {
		return nil
	}
	err := json.Unmarshal(body, into, json.RejectUnknownMembers(true))
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return campaign.BadInput("", "The body is not JSON: at byte %d, %v.", syntax.ByteOffset, syntax.Err)
	}
	wrong, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	key := wrong.JSONPointer.LastToken()
	place := rulebook.Quote(strings.ReplaceAll(strings.TrimPrefix(string(wrong.JSONPointer), "/"), "/", "."))
	switch {
	case wrong.JSONPointer == "":
		return campaign.BadInput("", "The body must be a JSON object.")
	case errors.Is(err, json.ErrUnknownName):
		return campaign.BadInput(key, "This request takes no key %s.%s", place, whereInputsGo(into))
	case errors.Is(err, strconv.ErrSyntax):
		return campaign.BadInput(key, "The value of %s must be a whole number.", place)
	case wrong.Err != nil:
		return campaign.BadInput(key, "The value of %s is wrong: %v.", place, wrong.Err)
	}
	return campaign.BadInput(key, "The value of %s must be %s.", place, describeType(wrong.GoType))
}

func whereInputsGo(body any) string {
	switch body.(type) {
	case *campaign.Arguments:
		return ` An action's inputs go under "inputs".`
	case *campaign.Creation:
		return ` A constructor's inputs go under "parameters".`
	}
	return ""
}

// canonical lets a repeat order and space its JSON differently. Other bodies stay as they are.
func canonical(body []byte) []byte {
	if value := jsontext.Value(bytes.Clone(body)); value.Canonicalize(jsontext.CanonicalizeRawInts(false)) == nil {
		return value
	}
	return body
}

func describeType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	case reflect.Map, reflect.Struct:
		return "an object"
	}
	return "a number"
}

// readWindow reads the parameters of a paged list.
func readWindow(query url.Values) (campaign.Window, error) {
	after, afterErr := count("after", query.Get("after"))
	before, beforeErr := count("before", query.Get("before"))
	limit, limitErr := count("limit", query.Get("limit"))
	if limit > campaign.MaxPage {
		limitErr = campaign.BadInput("limit", "The limit may be at most %d.", campaign.MaxPage)
	}
	w := campaign.Window{After: after, Before: before, Limit: int(limit), Newest: isSet(query, "newest")}
	return w, errors.Join(afterErr, beforeErr, limitErr)
}

// isSet reads a parameter that is true or false.
func isSet(query url.Values, name string) bool { return query.Has(name) && query.Get(name) != "false" }

// count reads a whole number from a parameter or a header; none is 0.
func count(name, text string) (int64, error) {
	n, err := strconv.ParseUint(text, 10, 63)
	if err != nil && text != "" {
		return 0, campaign.BadInput(name, "%s must be a whole number from 0 up, not %s.", name, rulebook.Quote(text))
	}
	return int64(n), nil
}
