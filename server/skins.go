package server

import (
	"bytes"
	"net/http"
	"net/url"
	"reflect"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/campaign/display"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/skin"
)

type newLayer struct {
	Presets jsontext.Value `json:"presets" doc:"Each preset by its name, as in skins.json."`
	Version *int64         `json:"version,omitempty" doc:"If given, the layer must still be at this version."`
}

func (s *Server) routeSkins() {
	s.routeLayer(skin.Site, campaignPath+"/skin", "CampaignSkin", "the campaign's skin layer (GM)")
	s.routeLayer(skin.Team, campaignPath+"/team-skin", "TeamSkinOfCampaign", "the team layer for the campaign's rulebook (operator)")
	s.routeLayer(skin.Team, "/api/team-skin", "TeamSkin", "the team layer for the rulebook of new campaigns (operator)")
	s.routeSkinPages()
	s.mux.HandleFunc("GET /skin/uploads/{name}", func(w http.ResponseWriter, r *http.Request) {
		data, err := s.display.UploadedFile(r.Context(), r.PathValue("name"))
		s.serveSkinFile(w, r, data, err)
	})
	s.mux.HandleFunc("GET /skin/bundles/{hash}/{name...}", func(w http.ResponseWriter, r *http.Request) {
		data, err := s.display.BundledFile(r.Context(), r.PathValue("hash"), r.PathValue("name"))
		s.serveSkinFile(w, r, data, err)
	})
}

func (s *Server) routeLayer(layer skin.Layer, path, id, what string) {
	route(s, endpoint{id: "get" + id, method: "GET", path: path, summary: "Get " + what},
		func(c *call, _ none) (display.Layer, error) {
			d, err := c.display.Draft(c.ctx, c.Caller, layer, nil)
			if err != nil {
				return display.Layer{}, err
			}
			return d.Layer, nil
		})
	routeSetting(s, endpoint{id: "save" + id, method: "PUT", path: path, summary: "Replace " + what},
		func(c setter, in newLayer) (display.Layer, error) {
			return c.display.SaveLayer(c.ctx, c.Caller, layer, in.Presets, in.Version)
		})
	route(s, endpoint{
		id: "preview" + id, method: "POST", path: path + "/preview",
		summary: "Try presets in place of " + what,
	},
		func(c *call, in previewRequest) (*preview, error) { return previewLayer(c, layer, in) })
	s.handle(endpoint{
		id: "uploadTo" + id, method: "POST", path: path + "/uploads/{slot}", summary: "Store the body as a file for " + what,
		maxBody: int64(skin.Video.MaxBytes()), consumes: binary, out: reflect.TypeFor[display.Upload](),
	}, func(c *call) error {
		upload, err := set(s, c, c.body, func(c setter, file []byte) (display.Upload, error) {
			return c.display.Upload(c.ctx, c.Caller, layer, c.path["slot"], file)
		})
		if err != nil {
			return err
		}
		return s.send(c.w, http.StatusOK, "application/json", upload)
	})
}

// filePolicy lets an SVG that is opened by itself run no script, load nothing and have no origin.
const filePolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"

// serveSkinFile needs no token, since a sandboxed frame has none. A file's address holds a hash, so it never changes.
func (s *Server) serveSkinFile(w http.ResponseWriter, r *http.Request, data []byte, err error) {
	if err != nil {
		s.fail(w, r, err)
		return
	}
	header := w.Header()
	header.Set("Content-Type", skin.FormatOf(r.PathValue("name")).MediaType)
	header.Set("Content-Security-Policy", filePolicy)
	header.Set("Cross-Origin-Resource-Policy", "cross-origin")
	header.Set("Cache-Control", "private, "+keepForever)
	s.hurryFile(w, len(data))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}

// skinAddress says where a page at the server's root finds the files of a rulebook's skin.
func skinAddress(book *rulebook.Rulebook) func(skin.Asset) string {
	return func(asset skin.Asset) string {
		switch asset.Kind {
		case skin.Upload:
			return "skin/uploads/" + asset.Name
		case skin.Path:
			return "skin/bundles/" + book.Hash + "/" + (&url.URL{Path: asset.Name}).EscapedPath()
		}
		return asset.Name
	}
}
