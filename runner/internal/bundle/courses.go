package bundle

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
)

const coursesFolder = "courses/"

// AddCourses stores packed courses, each under its file's name.
func (w *Writer) AddCourses(courses map[string][]byte) error {
	for _, name := range slices.Sorted(maps.Keys(courses)) {
		member, err := w.archive.CreateHeader(&zip.FileHeader{Name: coursesFolder + name}) // a pack is compressed already
		if err != nil {
			return err
		}
		if _, err := member.Write(courses[name]); err != nil {
			return err
		}
		w.manifest.Courses = append(w.manifest.Courses, describe(name, courses[name]))
	}
	return nil
}

func describe(name string, data []byte) file {
	return file{Name: name, Size: int64(len(data)), SHA256: fmt.Sprintf("%x", sha256.Sum256(data))}
}

// Courses reads what AddCourses stored, and checks it against the manifest.
func (r *Reader) Courses() (map[string][]byte, error) {
	courses, room := map[string][]byte{}, uint64(maxCourses)
	for _, f := range r.manifest.Courses {
		path := coursesFolder + f.Name
		member := r.members[path]
		switch {
		case !plainName.MatchString(f.Name):
			return nil, r.named(escapes(path))
		case member == nil:
			return nil, r.named(damaged("%s is missing", path))
		case member.UncompressedSize64 > room:
			return nil, r.named(damaged("its courses come to more than %d MB", maxCourses>>20))
		}
		var data bytes.Buffer
		if err := read(member, &data); err != nil || describe(f.Name, data.Bytes()) != f {
			return nil, r.named(damaged("%s does not match its checksum", path))
		}
		courses[f.Name], room = data.Bytes(), room-member.UncompressedSize64
	}
	return courses, nil
}
