// Package registry serves Terraform modules on loopback, so that version drift happens offline.
package registry

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"time"
)

// Server publishes the folders NAMESPACE/NAME/SYSTEM/VERSION of a file system.
type Server struct {
	// URL is the registry's "modules.v1" service.
	URL     string
	modules fs.FS
	http    *http.Server
}

// Start listens on a free loopback port.
func Start(modules fs.FS) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("can't start the lab's module registry on 127.0.0.1: %w", err)
	}
	s := &Server{URL: "http://" + listener.Addr().String() + "/v1/modules/", modules: modules}
	mux := http.NewServeMux()
	const module = "GET /v1/modules/{namespace}/{name}/{system}/"
	mux.HandleFunc(module+"versions", s.versions)
	mux.HandleFunc(module+"{version}/download", s.download)
	mux.HandleFunc(module+"{version}/module.tar.gz", s.archive)
	s.http = &http.Server{Handler: mux, ReadHeaderTimeout: 5 * time.Second}
	go func() { _ = s.http.Serve(listener) }()
	return s, nil
}

// Close stops the server.
func (s *Server) Close() error { return s.http.Close() }

func folder(r *http.Request) string {
	return path.Join(r.PathValue("namespace"), r.PathValue("name"), r.PathValue("system"), r.PathValue("version"))
}

func (s *Server) versions(w http.ResponseWriter, r *http.Request) {
	entries, err := fs.ReadDir(s.modules, folder(r))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	type version struct {
		Version string `json:"version"`
	}
	type module struct {
		Versions []version `json:"versions"`
	}
	var m module
	for _, entry := range entries {
		if entry.IsDir() {
			m.Versions = append(m.Versions, version{entry.Name()})
		}
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string][]module{"modules": {m}})
}

func (s *Server) download(w http.ResponseWriter, r *http.Request) {
	if _, err := fs.Stat(s.modules, folder(r)); err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("X-Terraform-Get", "./module.tar.gz")
	w.WriteHeader(http.StatusNoContent)
}

func (s *Server) archive(w http.ResponseWriter, r *http.Request) {
	files, err := fs.Sub(s.modules, folder(r))
	var packed bytes.Buffer
	if err == nil {
		zipped := gzip.NewWriter(&packed)
		archive := tar.NewWriter(zipped)
		err = errors.Join(addFiles(archive, files), archive.Close(), zipped.Close())
	}
	if err != nil {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, "module.tar.gz", time.Time{}, bytes.NewReader(packed.Bytes()))
}

// addFiles is not tar's AddFS, which would keep the read-only modes of embedded files.
func addFiles(archive *tar.Writer, files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		if err := archive.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(data))}); err != nil {
			return err
		}
		_, err = archive.Write(data)
		return err
	})
}
