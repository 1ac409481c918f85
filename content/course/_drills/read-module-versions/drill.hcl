kind  = "read"
topic = "module-dependencies"
lab   = "modules-pin-version"

outcomes = ["nothing", "update", "replace", "error"]

name    = "${services[0]}_name"
address = "module.${name}.random_pet.this"
purpose = "This upgrades a module, whose `random_pet` must keep its value. The registry has 2.4.0, 2.4.1, 2.5.0 and 3.0.0, and 2.5.0 raised the pet's `length`. CI runs `init` in a fresh checkout."

change = <<-EOT
  module "${name}" {
    source = "registry.tflab.test/platform/name/random"
  -  version = "2.4.0"
  +  version = "${constraint}" #!
  }
EOT
kept   = [{ address = address, gets = "nothing" }]
lost   = [{ address = address, gets = "replace", wanted = ["nothing"] }]

wrong_reasons = [
  "A fresh `init` takes 2.4.0.", "A fresh `init` takes 2.4.1.", "A fresh `init` takes 2.5.0.", "A fresh `init` takes 3.0.0.",
  "The lock file keeps the module at the version that was installed before.",
]

case "exact" {
  constraint  = pick(["2.4.1", "= 2.4.1"])
  subjects    = kept
  reason      = "A fresh `init` takes 2.4.1."
  explanation = "An exact version gives every checkout the same code."
}

case "minor-range" {
  constraint  = pick(["~> 2.4", ">= 2.4.1, < 3.0.0"])
  subjects    = lost
  reason      = "A fresh `init` takes 2.5.0."
  explanation = "This range allows every later 2.x version, and `init` takes the newest. The lock file covers providers, and not modules."
}

case "open-range" {
  constraint  = pick([">= 2.4.0", ">= 2.4.1", "> 2.4.0"])
  subjects    = lost
  reason      = "A fresh `init` takes 3.0.0."
  explanation = "This range has no upper limit, and `init` takes the newest version. The lock file covers providers, and not modules."
}

case "exact-but-newer" {
  constraint  = pick(["2.5.0", "2.5"])
  subjects    = lost
  reason      = "A fresh `init` takes 2.5.0."
  explanation = "An exact version makes an upgrade deliberate, but you still have to read its plan."
}
