package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"tflab/runner/internal/registry"
)

// ModuleHost is the host name under which a Runner publishes its modules.
const ModuleHost = "registry.tflab.test"

// Runner runs one engine with a CLI configuration and an environment of its own.
// It is safe for concurrent use.
type Runner struct {
	*Engine
	private  string
	registry *registry.Server
}

// Start prepares to run the engine. If modules is not nil, its folders
// NAMESPACE/NAME/SYSTEM/VERSION are published under ModuleHost until Close.
func (e *Engine) Start(modules fs.FS) (*Runner, error) {
	private, err := privateDir()
	if err != nil {
		return nil, fmt.Errorf("can't make a temporary folder: %w: set TMPDIR to one that is writable", err)
	}
	r := &Runner{Engine: e, private: private}
	if modules != nil {
		r.registry, err = registry.Start(modules)
	}
	if err == nil {
		err = os.WriteFile(r.configFile(), r.cliConfig(), 0o600)
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// Close stops the registry and removes the runner's own files.
func (r *Runner) Close() error {
	if r.registry != nil {
		_ = r.registry.Close()
	}
	return os.RemoveAll(r.private)
}

// privateDir holds the providers' sockets, whose paths can't be longer than about 100 bytes.
func privateDir() (string, error) {
	if runtime.GOOS != "windows" && len(os.TempDir()) > 50 {
		if dir, err := os.MkdirTemp("/tmp", "tflab-"); err == nil {
			return dir, nil
		}
	}
	return os.MkdirTemp("", "tflab-")
}

func (r *Runner) configFile() string { return filepath.Join(r.private, "cli.tfrc") }

func (r *Runner) cliConfig() []byte {
	file := hclwrite.NewFile()
	file.Body().SetAttributeValue("disable_checkpoint", cty.True)
	// With no `direct` method, init never asks a provider registry.
	mirror := file.Body().AppendNewBlock("provider_installation", nil).Body().AppendNewBlock("filesystem_mirror", nil)
	mirror.Body().SetAttributeValue("path", cty.StringVal(filepath.ToSlash(r.Mirror)))
	// The host is always declared, so that the engine never looks its name up.
	services := cty.EmptyObjectVal
	if r.registry != nil {
		services = cty.ObjectVal(map[string]cty.Value{"modules.v1": cty.StringVal(r.registry.URL)})
	}
	file.Body().AppendNewBlock("host", []string{ModuleHost}).Body().SetAttributeValue("services", services)
	return file.Bytes()
}

// inherited is all that the engine sees of the user's environment: what a provisioner's shell needs.
var inherited = []string{"PATH", "PATHEXT", "SYSTEMROOT", "COMSPEC", "WINDIR", "TERM"}

func (r *Runner) env() map[string]string {
	env := map[string]string{
		"TF_CLI_CONFIG_FILE": r.configFile(),
		"CHECKPOINT_DISABLE": "1",
		"LC_ALL":             "C",
		"GOGC":               "400", // runs are short, so collecting garbage is mostly wasted time
		"GOMEMLIMIT":         "1GiB",
	}
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "TMPDIR", "TMP", "TEMP"} {
		env[name] = r.private
	}
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			env[name] = value
		}
	}
	return env
}
