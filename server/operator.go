package server

import (
	"crypto/sha256"
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"reflect"
	"time"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/archive"
	"fabled.example/fabledc/internal/campaign/migration"
	"fabled.example/fabledc/internal/rulebook"
)

// maxImport is the most bytes in an export that is uploaded.
const maxImport = 4 << 30

const binary = "application/octet-stream"

// routeOperator gives the operator what the commands export, import and upgrade do.
func (s *Server) routeOperator() {
	s.handle(endpoint{
		id: "exportCampaign", method: "GET", path: campaignPath + "/export", produces: binary,
		summary: "Download a whole campaign, with all its secrets (operator)",
	}, s.export)
	routeFile(s, endpoint{
		id: "importCampaign", method: "POST", path: "/api/imports", maxBody: maxImport,
		summary: "Add the exported campaign that is the body (operator)",
	}, func(c *call, file io.ReadSeeker) (campaign.Campaign, error) {
		return archive.ImportFor(c.ctx, s.service, c.Caller, file)
	})
	routeFile(s, endpoint{
		id: "addBundle", method: "POST", path: "/api/bundles", maxBody: rulebook.MaxBytes,
		summary: "Try and store the bundle that is the body, to upgrade to (operator)",
	}, func(c *call, file io.ReadSeeker) (campaign.Bundle, error) {
		data, err := io.ReadAll(file)
		if err != nil {
			return campaign.Bundle{}, err
		}
		return c.AddBundle(c.ctx, data)
	})
	route(s, endpoint{
		id: "upgradeCampaign", method: "POST", path: campaignPath + "/upgrade",
		summary: "Move a campaign to a stored bundle, or say what that would do (operator)",
	}, func(c *call, in migration.UpgradeOptions) (migration.Upgrade, error) { return c.Upgrade(c.ctx, in) })
}

// withTempFile lends a file that only this user may read.
func withTempFile(use func(*os.File) error) error {
	file, err := os.CreateTemp("", "fabledc-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	return use(file)
}

// export goes through a file, so that a slow download holds nothing of the store, and a failure is no short file.
func (s *Server) export(c *call) error {
	if err := c.MustOperate(); err != nil {
		return err
	}
	return withTempFile(func(file *os.File) error {
		if err := archive.Export(c.ctx, s.service, c.Campaign.ID, file); err != nil {
			return err
		}
		size, err := file.Seek(0, io.SeekEnd)
		if err != nil {
			return err
		}
		header := c.w.Header()
		name := map[string]string{"filename": c.Campaign.Name + ".campaign"}
		header.Set("Content-Disposition", mime.FormatMediaType("attachment", name))
		header.Set("Content-Type", binary)
		header.Set("Cache-Control", "no-store")
		c.r.Header.Del("Range") // each request makes another export
		s.hurryFile(c.w, int(size))
		http.ServeContent(c.w, c.r, "", time.Time{}, file)
		return nil
	})
}

// routeFile adds an endpoint of the operator's whose body is too large for memory. Nobody else's is read.
func routeFile[Out any](s *Server, e endpoint, answer func(*call, io.ReadSeeker) (Out, error)) {
	e.consumes, e.readsBody, e.out = binary, true, reflect.TypeFor[Out]()
	s.handle(e, func(c *call) error {
		if err := c.MustOperate(); err != nil {
			return err
		}
		return withTempFile(func(file *os.File) error {
			sum := sha256.New()
			body := s.receiveFile(c.w, c.r, e.maxBody)
			if err := copyBody(c.w, io.MultiWriter(file, sum), body, e.maxBody); err != nil {
				return err
			}
			c.Request = sum.Sum(c.Request)
			if _, err := file.Seek(0, io.SeekStart); err != nil {
				return err
			}
			out, err := answer(c, file)
			if errors.As(err, new(campaign.BundleError)) || errors.As(err, new(archive.Refusal)) {
				return campaign.BadInput("file", "This file cannot be used: %v.", err)
			} else if err != nil {
				return err
			}
			return s.send(c.w, http.StatusOK, "application/json", out)
		})
	})
}
