kind  = "read"
topic = "module-refactoring"
lab   = "modules-thin-wrapper"

outcomes = ["nothing", "move", "replace", "destroy", "error"]

name    = "${services[0]}_key"
inside  = "module.${name}.random_id.this"
holds   = "The module holds one resource, `random_id.this`, with `byte_length = 8`."
purpose = "This replaces a module call with the resource itself. The key must keep its value. ${holds}"
keys    = "toset([\"${regions[0]}\", \"${regions[1]}\"])"

inlined       = "-module \"${name}\" { \n-source = \"./modules/key\"\n+resource \"random_id\" \"${name}\" {\n+byte_length = 8\n}"
inlined_keyed = "-module \"${name}\" {\n-for_each = ${keys}\n-source = \"./modules/key\"\n+resource \"random_id\" \"${name}\" {\n+for_each = ${keys}\n+byte_length = 8\n}"
renamed       = "-module \"key\" {\n+module \"${name}\" {\nsource = \"./modules/key\"\n}"

case "inlined" {
  change      = "${inlined}\n+\n+moved {\n+from = ${inside} #!\n+to = random_id.${name}\n+}"
  subjects    = [{ address = inside, gets = "move" }]
  reason      = "A `moved` block names the resource itself, by its full old address."
  explanation = "The module call is part of a resource's address, and a `moved` block can take a resource out of a module."
}

case "inlined-without-moved" {
  change      = replace(inlined, "{ \n", "{ #!\n")
  subjects    = [{ address = inside, gets = "destroy", wanted = ["move"] }]
  reason      = "Its address changes, and no `moved` block matches the old one."
  explanation = "The module call is part of a resource's address. The same arguments at another address are another object."
}

case "inlined-without-keys" {
  purpose     = "This replaces a module call with the resource itself. Both instances must keep their values. ${holds}"
  change      = "${inlined_keyed}\n+\n+moved {\n+from = ${inside} #!\n+to = random_id.${name}\n+}"
  subjects    = [{ address = "module.${name}[\"${regions[0]}\"].random_id.this", gets = "destroy", wanted = ["move"] }]
  reason      = "Its address changes, and no `moved` block matches the old one."
  explanation = "With `for_each` on the call, each old address has a key after the module's name. You need one `moved` block for each key."
}

case "call-to-resource" {
  change      = "${inlined}\n+\n+moved {\n+from = module.${name} #!\n+to = random_id.${name}\n+}"
  subjects    = [{ address = inside, gets = "error", wanted = ["move"] }]
  reason      = "A `moved` block leads from a module call to a resource."
  explanation = "Both ends of a `moved` block must be resources, or both must be module calls."

  wrong_reasons = [
    "A `moved` block that names a module call moves its only resource.",
    "Terraform ignores this `moved` block without a warning.",
    "No `moved` block can take a resource out of a module.",
  ]
}

case "call-renamed" {
  lab         = "modules-flatten"
  purpose     = "This gives a module call a clearer name. The key must keep its value. ${holds}"
  change      = "${renamed}\n+\n+moved {\n+from = module.key #!\n+to = module.${name}\n+}"
  subjects    = [{ address = "module.key.random_id.this", gets = "move" }]
  reason      = "A `moved` block names its module call, and so moves all that is inside it."
  explanation = "One block moves a whole module, with every resource in it."
}

case "lifted" {
  lab         = "modules-flatten"
  purpose     = "Other modules need the key too, so this moves its module call to the root module. The key must keep its value. ${holds}"
  change      = <<-EOT
    module "${services[0]}" {
      source = "./modules/${services[0]}"
    }
    +
    +module "key" { #!
    +  source = "./modules/key"
    +}
    === modules/${services[0]}/main.tf
    -module "key" {
    -  source = "../key"
    -}
    -
    resource "terraform_data" "service" {}
  EOT
  subjects    = [{ address = "module.${services[0]}.module.key.random_id.this", gets = "destroy", wanted = ["move"] }]
  reason      = "Its address changes, and no `moved` block matches the old one."
  explanation = "An address has every module call above the resource. Moving a call to the root module changes that address, so it needs a `moved` block."
}

case "files-split" {
  lab         = "modules-standard-layout"
  purpose     = "This splits a module into the standard files. Its key must keep its value."
  change      = <<-EOT
    module "${name}" {
      source = "./modules/secret"
    }
    === modules/secret/all.tf
    -resource "random_id" "this" {
    -  byte_length = 8
    -}
    === modules/secret/main.tf
    +resource "random_id" "this" { #!
    +  byte_length = 8
    +}
  EOT
  subjects    = [{ address = inside, gets = "nothing" }]
  reason      = "Its address does not change."
  explanation = "A file's name is not part of an address, so moving a block between the files of one module changes nothing."
}
