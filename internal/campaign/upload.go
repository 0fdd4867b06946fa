package campaign

import (
	"context"
	"encoding/hex"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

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

const (
	uploadGrace      = time.Hour // for which a save keeps an upload that the layer does not name
	uploadCacheBytes = 64 << 20
)

// An Upload is a stored file.
type Upload struct {
	Value string `json:"value" doc:"What to give the slot."`
}

// Upload keeps a file for a slot of a layer. It is checked by its content, and never changes.
func (c *Caller) Upload(ctx context.Context, layer skin.Layer, slot string, data []byte) (Upload, error) {
	at, err := c.placeOf(ctx, layer)
	if err != nil {
		return Upload{}, err
	}
	return write(ctx, c, func(ch *change) (Upload, error) {
		declared, ok := bundledSkin(at.book).Slot(slot)
		if !ok {
			return Upload{}, NotFound("slot")
		}
		value, err := skin.NewUpload(declared.Type, data)
		if err != nil {
			p := BadInput(slot, "The slot %s cannot take this file: %v.", rulebook.Quote(slot), err)
			p.Code = string(skin.CodeBadAsset)
			return Upload{}, p
		}
		asset, err := skin.ParseAsset(value)
		if err != nil {
			return Upload{}, err
		}
		files, size, err := store.OtherUploads(ctx, c.service.store, at.scope, asset.Name)
		if err != nil {
			return Upload{}, err
		} else if files >= MaxUploads || size+len(data) > MaxUploadsBytes {
			return Upload{}, Problemf(http.StatusUnprocessableEntity, "too-large", "One layer may have %d uploads, and %d MiB in all. "+
				"Saving it removes those that it no longer uses, once they are an hour old. You can also link to the file.", MaxUploads, MaxUploadsBytes>>20)
		}
		ch.exec(store.AddUpload(at.scope, asset.Name, c.service.now(), data, files))
		return Upload{value}, nil
	})
}

// checkUploads refuses a layer that names a file which was not uploaded to it.
func (s *Service) checkUploads(ctx context.Context, scope string, d *Draft, layer skin.Layer) error {
	missing := d.Uploads(layer)
	for _, each := range []string{scope, d.base} {
		names, err := store.UploadNames(ctx, s.store, each)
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
				faults = append(faults, Fault{Preset: preset, Slot: slot, Code: skin.CodeBadAsset,
					Message: "The file for the slot " + rulebook.Quote(slot) + " is not among this layer's uploads, so upload it again."})
			}
		}
	}
	return refusal(faults)
}

// UploadedFile returns an upload by its skin.Asset name, to anyone: only those who have seen it can know the name.
func (s *Service) UploadedFile(ctx context.Context, name string) ([]byte, error) {
	if asset, err := skin.ParseAsset("upload:" + name); err != nil || asset.Kind != skin.Upload {
		return nil, NotFound("file")
	}
	unlock, err := s.locks.lock(ctx, "upload "+name)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if data := s.uploads.get(name); data != nil {
		return data, nil
	}
	data, found, err := store.GetUpload(ctx, s.store, name)
	if err != nil {
		return nil, err
	} else if !found {
		return nil, NotFound("file")
	}
	s.uploads.put(name, data, len(data))
	return data, nil
}

// BundledFile returns a file of the skin in the bundle that has a hash, to anyone who knows both.
func (s *Service) BundledFile(ctx context.Context, hash, name string) ([]byte, error) {
	if _, err := hex.DecodeString(hash); err != nil {
		return nil, NotFound("file")
	}
	book, err := s.book(ctx, s.store, hash)
	if errors.As(err, new(BundleError)) || err == nil && book.Model().Assets[name] == nil {
		return nil, NotFound("file")
	} else if err != nil {
		return nil, err
	}
	return book.Model().Assets[name], nil
}
