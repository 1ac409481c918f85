package present

import (
	"cmp"
	"strings"

	"tflab/internal/address"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/spec"
)

const (
	lostFile  = "On a real cloud, this would be a bucket, a disk or a database, and its data would be gone unless you had a backup."
	lostValue = "On a real cloud, anything that uses this random value in its name or settings would have to change too, because a new value is different."
	lostTime  = "On a real cloud, this would destroy nothing by itself, but anything that depends on it for timing or order could be changed or replaced."
	lostOther = "On a real cloud, this would be a server or a service: it would stop. If you created it again, it would be a new object with a new ID."
)

// onCloud says what the loss of an object would be on a real cloud: in the lab's words, or else by its type. The lab may be nil.
func onCloud(lab *spec.Lab, c facts.Change) string {
	if !c.Destroys() {
		return ""
	}
	byType := lostOther
	switch {
	case facts.IsFile(c.Address):
		byType = lostFile
	case strings.HasPrefix(c.Address.Type, "random_"):
		byType = lostValue
	case strings.HasPrefix(c.Address.Type, "time_"):
		byType = lostTime
	}
	if lab == nil {
		return byType
	}
	return cmp.Or(lab.OnCloud.Of(c.Root, c.Address), lab.OnCloud.Of(c.Root, address.Of(cmp.Or(c.MovedFrom, c.Address.String()))), byType)
}
