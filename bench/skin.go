package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/display"
	"fabled.example/fabledc/server"
	"fabled.example/fabledc/skin"
)

// A skinnedSheet is a Delver hero behind a share link, on a server of its own.
type skinnedSheet struct {
	display *display.Service
	gm      *campaign.Caller
	address string
	close   func()
}

// skinSuite serves one sheet with no preset, with 2 and with 200, of which the team's and the campaign's layers hold 198.
// The requests take turns, so that a busy moment hits all alike.
func skinSuite(b *bench) error {
	counts := []int{0, 2, 200}
	sheets := make([]*skinnedSheet, len(counts))
	for i, presets := range counts {
		var err error
		if sheets[i], err = b.serveSkinned(presets); err != nil {
			return err
		}
		defer sheets[i].close()
	}
	took := make([][]time.Duration, len(counts))
	for round := range 3000 * len(sheets) {
		i, start := (round+round/len(sheets))%len(sheets), time.Now()
		if err := sheets[i].fetch(); err != nil {
			return err
		}
		took[i] = append(took[i], time.Since(start))
	}
	for i := 1; i < len(counts); i++ {
		serving := quantile(took[i], 0.5)
		resolving, err := perCall(sheets[i].resolve)
		if err != nil {
			return err
		}
		share := float64(resolving) / float64(serving-resolving)
		b.rows = append(b.rows, row{
			work: fmt.Sprintf("resolve a skin of %d presets", counts[i]), via: "Go API", ours: showTime(resolving), peer: "serving the sheet: " + showTime(serving),
			ratio: fmt.Sprintf("adds %.2f%%", 100*share), goal: "under 5%", missed: share >= 0.05,
		})
		b.within(fmt.Sprintf("a sheet drawn in a skin of %d presets", counts[i]), "HTTP", serving, "with no preset", quantile(took[0], 0.5), 1.05)
	}
	return nil
}

func (s *skinnedSheet) fetch() error {
	response, err := http.Get(s.address)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the share link answered %s", response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

// resolve is all that a mount does to get its values.
func (s *skinnedSheet) resolve() error {
	merged, err := s.display.Skin(context.Background(), s.gm)
	if err == nil {
		merged.Resolve("", skin.Dark)
	}
	return err
}

// delver builds the example, with or without its two presets.
func (b *bench) delver(name string, presets bool) ([]byte, error) {
	dir := filepath.Join(b.scratch, name)
	if err := os.CopyFS(dir, os.DirFS("../examples/delver")); err != nil {
		return nil, err
	}
	if !presets {
		var kept struct {
			Schema jsontext.Value `json:"schema"`
		}
		file := filepath.Join(dir, "skins", "skins.json")
		data, err := os.ReadFile(file)
		if err == nil {
			err = json.Unmarshal(data, &kept)
		}
		if err == nil {
			err = os.WriteFile(file, fmt.Appendf(nil, `{"schema": %s}`, kept.Schema), 0o644)
		}
		if err != nil {
			return nil, err
		}
	}
	if _, err := output(inDir(dir, b.fabledc, "build", "-o", dir+".fabled")); err != nil {
		return nil, err
	}
	return os.ReadFile(dir + ".fabled")
}

func (b *bench) serveSkinned(presets int) (*skinnedSheet, error) {
	ctx, name := context.Background(), fmt.Sprint("skin", presets)
	book, err := b.delver(name, presets > 0)
	if err != nil {
		return nil, err
	}
	service, err := campaign.Open(ctx, campaign.Options{Store: filepath.Join(b.scratch, name+".db"), Bundle: book, OperatorToken: name})
	if err != nil {
		return nil, err
	}
	gm, err := seatOperator(ctx, service, name)
	if err != nil {
		return nil, err
	}
	shown := display.New(service)
	for _, layer := range []skin.Layer{skin.Team, skin.Site} {
		if _, err := shown.SaveLayer(ctx, gm, layer, presetChain(layer.String(), (presets-2)/2), nil); err != nil {
			return nil, err
		}
	}
	hero, err := gm.Create(ctx, campaign.Creation{Preset: "brannoch"})
	if err != nil {
		return nil, err
	}
	link, err := shown.MakeLink(ctx, gm, hero.ID)
	host := httptest.NewServer(server.New(service, server.Options{Limits: server.Limits{Rate: 1e9}}))
	return &skinnedSheet{shown, gm, host.URL + "/shared/sheet?mode=dark&link=" + link.Token, func() {
		host.Close()
		service.Close()
	}}, err
}

// seatOperator starts a campaign, and enters it as both the operator and a GM.
func seatOperator(ctx context.Context, service *campaign.Service, token string) (*campaign.Caller, error) {
	operator, err := service.Enter(ctx, "", token)
	if err != nil {
		return nil, err
	}
	made, err := operator.CreateCampaign(ctx, "Bench")
	if err != nil {
		return nil, err
	}
	if operator, err = service.Enter(ctx, made.ID, token); err != nil {
		return nil, err
	}
	gm, err := operator.Invite(ctx, "GM", campaign.GM)
	if err != nil {
		return nil, err
	}
	return service.Enter(ctx, made.ID, token, gm.Token)
}

// presetChain makes presets that each extend the one before. The last is the default.
func presetChain(name string, n int) jsontext.Value {
	var presets []string
	for i, parent := 0, "torchlight"; i < n; i++ {
		presets = append(presets, fmt.Sprintf(`"%s%d": {"_extends": %q, "_default": %t, "primary": "#f0ad%02x"}`, name, i, parent, i == n-1, i))
		parent = fmt.Sprint(name, i)
	}
	return jsontext.Value("{" + strings.Join(presets, ",") + "}")
}
