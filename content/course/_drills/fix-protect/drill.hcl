kind  = "fix"
topic = "prevent-destroy"
lab   = "lifecycle-prevent-destroy"

name      = pick(["orders", "users", "ledger", "tickets"])
cache     = "random_id.${name}_cache"
database  = "random_id.${name}_db"
block     = "resource.${database}"
folder    = "."
misplaced = false

database_code = "resource \"random_id\" \"${name}_db\" {\nbyte_length = 8\n}"
cache_code    = "resource \"random_id\" \"${name}_cache\" {\nbyte_length = 8\n${misplaced ? "\nlifecycle {\nprevent_destroy = true\n}\n" : ""}}"
blocks        = join("\n\n", shuffle([database_code, cache_code]))
module_code   = ""

case "resource" {}

case "on-the-wrong-one" {
  misplaced = true
}

case "in-a-module" {
  database      = "module.${name}_db.random_id.this"
  block         = "resource.random_id.this"
  folder        = "modules/database"
  database_code = "module \"${name}_db\" {\nsource = \"./modules/database\"\n}"
  module_code   = key_module
}
