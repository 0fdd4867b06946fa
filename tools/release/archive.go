package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"time"
)

type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// fixedTime is the time of every file, since a real one would differ between runs.
func fixedTime() time.Time { return time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) }

func packTar(files []file) []byte {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	w := tar.NewWriter(compressed)
	for _, f := range files {
		header := &tar.Header{Name: f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: fixedTime()}
		check(w.WriteHeader(header))
		must(w.Write(f.data))
	}
	check(errors.Join(w.Close(), compressed.Close()))
	return out.Bytes()
}

func packZip(files []file) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: fixedTime()}
		header.SetMode(f.mode)
		entry := must(w.CreateHeader(header))
		must(entry.Write(f.data))
	}
	check(w.Close())
	return out.Bytes()
}
