package server

import (
	"cmp"
	"net/http"
	"reflect"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/ledger"
)

type health struct {
	Status string `json:"status" enum:"ok"`
}

func (s *Server) routeOperations() {
	route(s, endpoint{
		id: "getHealth", method: "GET", path: "/healthz", open: true,
		summary: "Check that the store can be read and written",
	},
		func(c *call, _ none) (health, error) {
			if err := s.service.Ping(c.ctx); err != nil {
				s.options.Log.Error("the store is failing", "error", err)
				return health{}, campaign.Problemf(http.StatusServiceUnavailable, "server-failure",
					"The store cannot be read or written. The server's log says why.")
			}
			return health{"ok"}, nil
		})
	document := sync.OnceValues(func() ([]byte, error) { return s.openAPI().MarshalJSON() })
	route(s, endpoint{id: "getOpenAPI", method: "GET", path: "/openapi.json", open: true, summary: "Get this document"},
		func(*call, none) (jsontext.Value, error) { return document() })
}

// openAPI describes the endpoints from the Go types that they decode and send.
func (s *Server) openAPI() *huma.OpenAPI {
	schemas := huma.NewMapRegistry("#/components/schemas/", schemaName)
	alias[ledger.Object, map[string]any](schemas)
	alias[ordered.Map[*campaign.Element], map[string]*campaign.Element](schemas)
	alias[ordered.Map[[]*campaign.Element], map[string][]*campaign.Element](schemas)
	alias[ordered.Map[[]ledger.Mention], map[string][]ledger.Mention](schemas)
	alias[ledger.Secrecy, string](schemas)
	alias[ordered.Map[[]string], map[string][]string](schemas)
	alias[ledger.Value, any](schemas)
	alias[jsontext.Value, any](schemas)
	alias[campaign.Readers, readersSchema](schemas)
	api := &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info:    &huma.Info{Title: "fabledc", Version: "1"},
		// Relative to this document, so it holds below any path and behind any proxy.
		Servers: []*huma.Server{{URL: "."}},
		Components: &huma.Components{
			Schemas:         schemas,
			SecuritySchemes: map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}},
		},
	}
	for _, e := range s.endpoints {
		api.AddOperation(e.operation(schemas))
	}
	return api
}

func alias[T, As any](schemas huma.Registry) {
	schemas.RegisterTypeAlias(reflect.TypeFor[T](), reflect.TypeFor[As]())
}

// schemaName puts the package before the names of other packages' types, which may clash.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name := huma.DefaultSchemaNamer(t, hint)
	owner := t.PkgPath()[strings.LastIndex(t.PkgPath(), "/")+1:]
	switch owner {
	case "", "campaign", "display", "migration", "server":
		return name
	case "scoring":
		return "Score" + name
	}
	return strings.ToUpper(owner[:1]) + owner[1:] + name
}

type readersSchema struct{}

func (readersSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{
		{Type: huma.TypeString, Enum: []any{"all"}},
		{Type: huma.TypeArray, Items: &huma.Schema{Type: huma.TypeString}, Description: "Members' ids."},
	}}
}

func (e endpoint) operation(schemas huma.Registry) *huma.Operation {
	content := func(mediaType string, t reflect.Type) map[string]*huma.MediaType {
		if t == nil {
			return map[string]*huma.MediaType{mediaType: {}}
		}
		return map[string]*huma.MediaType{mediaType: {Schema: schemas.Schema(t, true, e.id)}}
	}
	op := &huma.Operation{OperationID: e.id, Method: e.method, Path: e.path, Summary: e.summary, Parameters: e.parameters()}
	op.Responses = map[string]*huma.Response{
		"200":     {Description: "Done.", Content: content(cmp.Or(e.produces, "application/json"), e.out)},
		"default": {Description: "A problem.", Content: content("application/problem+json", reflect.TypeFor[problemDocument]())},
	}
	if e.in != nil && e.in != reflect.TypeFor[none]() {
		op.RequestBody = &huma.RequestBody{Content: content("application/json", e.in)}
	} else if e.consumes != "" {
		file := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
		op.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{e.consumes: file}}
	}
	if !e.open {
		op.Security = []map[string][]string{{"token": {}}}
	}
	return op
}

func (e endpoint) parameters() (all []*huma.Param) {
	parameter := func(in, name, kind, description string) {
		all = append(all, &huma.Param{
			In: in, Name: name, Description: description, Required: in == "path", Schema: &huma.Schema{Type: kind},
		})
	}
	for part := range strings.SplitSeq(e.path, "/") {
		if name, ok := strings.CutPrefix(part, "{"); ok {
			parameter("path", strings.TrimSuffix(name, "}"), huma.TypeString, "")
		}
	}
	if e.paged {
		parameter("query", "after", huma.TypeInteger, "Only those with a greater seq.")
		parameter("query", "before", huma.TypeInteger, "Only those with a lesser seq.")
		parameter("query", "limit", huma.TypeInteger, "The most to return.")
		parameter("query", "newest", huma.TypeBoolean, "Return the last that fit, and not the first.")
	}
	for _, flag := range e.flags {
		parameter("query", flag.name, huma.TypeBoolean, flag.description)
	}
	if e.produces == "text/event-stream" {
		parameter("query", "after", huma.TypeInteger, "Start after the event with this seq. By default, start now.")
		parameter("header", "Last-Event-ID", huma.TypeInteger, "As after, which it overrides. Browsers send it to resume.")
	}
	if !e.open {
		parameter("query", "lang", huma.TypeString, "The languages to answer in, in place of Accept-Language.")
		parameter("header", "Accept-Language", huma.TypeString, "The languages to give the rulebook's texts in.")
		if e.method != http.MethodGet {
			parameter("header", "Idempotency-Key", huma.TypeString,
				"A repeat with the same key gets the first answer, and changes nothing.")
		}
	}
	return all
}
