package display

import (
	"context"
	"encoding/hex"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/skin"
)

// What the uploads of one layer may come to.
const (
	MaxUploads      = 500
	MaxUploadsBytes = 256 << 20
)

// uploadGrace is how long a save keeps an upload that the layer does not name.
const uploadGrace = time.Hour

// An Upload is a stored file.
type Upload struct {
	Value string `json:"value" doc:"What to give the slot."`
}

// Upload keeps a file for a slot of a layer. It is checked by its content, and never changes.
func (s *Service) Upload(ctx context.Context, c *campaign.Caller, layer skin.Layer, slot string, data []byte) (Upload, error) {
	at, err := s.placeOf(ctx, c, layer)
	if err != nil {
		return Upload{}, err
	}
	return campaign.Commit(ctx, c, func(batch *store.Batch) (Upload, error) {
		declared, ok := bundledSkin(at.book).Slot(slot)
		if !ok {
			return Upload{}, campaign.NotFound("slot")
		}
		value, err := skin.NewUpload(declared.Type, data)
		if err != nil {
			p := campaign.BadInput(slot, "The slot %s cannot take this file: %v.", rulebook.Quote(slot), err)
			p.Code = string(skin.CodeBadAsset)
			return Upload{}, p
		}
		asset, err := skin.ParseAsset(value)
		if err != nil {
			return Upload{}, err
		}
		files, size, err := store.OtherUploads(ctx, s.annex.Store, at.scope, asset.Name)
		if err != nil {
			return Upload{}, err
		} else if files >= MaxUploads || size+len(data) > MaxUploadsBytes {
			return Upload{}, campaign.Problemf(http.StatusUnprocessableEntity, "too-large",
				"One layer may have %d uploads, and %d MiB in all. "+
					"Saving it removes those that it no longer uses, once they are an hour old. You can also link to the file.",
				MaxUploads, MaxUploadsBytes>>20)
		}
		batch.Add(store.AddUpload(at.scope, asset.Name, s.annex.Now().UnixMilli(), data, files))
		return Upload{value}, nil
	})
}

// checkUploads refuses a layer that names a file which was not uploaded to it.
func (s *Service) checkUploads(ctx context.Context, scope string, d *Draft, layer skin.Layer) error {
	missing := d.Uploads(layer)
	for _, each := range []string{scope, d.base} {
		names, err := store.UploadNames(ctx, s.annex.Store, each)
		if err != nil {
			return err
		}
		missing = slices.DeleteFunc(missing, func(name string) bool { return slices.Contains(names, name) })
	}
	if len(missing) == 0 {
		return nil
	}
	var presets ordered.Map[ordered.Map[any]]
	if err := json.Unmarshal(d.Layer.Presets, &presets); err != nil {
		return err
	}
	var faults []Fault
	for preset, values := range presets.All() {
		for slot, value := range values.All() {
			text, _ := value.(string)
			if asset, _ := skin.ParseAsset(text); asset.Kind == skin.Upload && slices.Contains(missing, asset.Name) {
				message := "The file for the slot " + rulebook.Quote(slot) +
					" is not among this layer's uploads, so upload it again."
				faults = append(faults, Fault{Preset: preset, Slot: slot, Code: skin.CodeBadAsset, Message: message})
			}
		}
	}
	return refusal(faults)
}

// UploadedFile returns an upload by its skin.Asset name, to anyone: only those who have seen it can know the name.
func (s *Service) UploadedFile(ctx context.Context, name string) ([]byte, error) {
	if asset, err := skin.ParseAsset("upload:" + name); err != nil || asset.Kind != skin.Upload {
		return nil, campaign.NotFound("file")
	}
	// The cache may hold a file that has since been erased.
	if found, err := store.HasUpload(ctx, s.annex.Store, name); err != nil {
		return nil, err
	} else if !found {
		return nil, campaign.NotFound("file")
	}
	unlock, err := s.locks.Lock(ctx, "upload "+name)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if data := s.uploads.Get(name); data != nil {
		return data, nil
	}
	data, found, err := store.GetUpload(ctx, s.annex.Store, name)
	if err != nil {
		return nil, err
	} else if !found {
		return nil, campaign.NotFound("file")
	}
	s.uploads.Put(name, data, len(data))
	return data, nil
}

// BundledFile returns a file of the skin in the bundle that has a hash, to anyone who knows both.
func (s *Service) BundledFile(ctx context.Context, hash, name string) ([]byte, error) {
	if _, err := hex.DecodeString(hash); err != nil {
		return nil, campaign.NotFound("file")
	}
	book, err := s.annex.StoredRulebook(ctx, hash)
	if errors.As(err, new(campaign.BundleError)) || err == nil && book.Assets[name] == nil {
		return nil, campaign.NotFound("file")
	} else if err != nil {
		return nil, err
	}
	return book.Assets[name], nil
}
