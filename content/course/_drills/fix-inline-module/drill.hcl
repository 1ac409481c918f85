kind  = "fix"
topic = "module-refactoring"
lab   = "modules-thin-wrapper"

takeaway = "A module call is part of the address of everything inside it. When you add or take away a call, each object needs a `moved` block."

name        = "${services[0]}_key"
module_code = key_module
repeated    = ""
call        = "module \"${name}\" {\n${repeated}source = \"./modules/key\"\n}"
resource    = "resource \"random_id\" \"${name}\" {\n${repeated}byte_length = 8\n}"
before      = call
after       = resource

case "one-call" {
  need  = "The module in `modules/key` only wraps one resource. Stop calling it, and manage that object as `random_id.${name}`."
  moves = { "module.${name}.random_id.this" = "random_id.${name}" }
}

case "for-each" {
  need     = "The module in `modules/key` only wraps one resource. Stop calling it, and manage its objects as `random_id.${name}`, with the same keys."
  repeated = "for_each = toset([\"${regions[0]}\", \"${regions[1]}\"])\n\n"
  moves    = { for key in [regions[0], regions[1]] : "module.${name}[\"${key}\"].random_id.this" => "random_id.${name}[\"${key}\"]" }
}

case "into-a-module" {
  lab    = "modules-flatten"
  need   = "Every key must now come from the shared module in `modules/key`. Manage `random_id.${name}` through a call named `module.${name}`."
  before = resource
  after  = call
  moves  = { "random_id.${name}" = "module.${name}.random_id.this" }
}
