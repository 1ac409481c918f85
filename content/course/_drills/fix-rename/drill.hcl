kind  = "fix"
topic = "moves"
lab   = "migrate-rename"

takeaway = "When an address changes, add a `moved` block. It reaches every environment, and `state mv` does not."

old         = pick(["this", "main", "temp"])
new         = "${services[0]}_key"
module_code = ""
after       = replace(before, "\"${old}\"", "\"${new}\"")

case "resource" {
  need   = "Nobody can tell what `random_id.${old}` is for. Its address must become `random_id.${new}`."
  before = "resource \"random_id\" \"${old}\" {\nbyte_length = 8\n}"
  moves  = { "random_id.${old}" = "random_id.${new}" }
}

case "module-call" {
  need        = "Nobody can tell what `module.${old}` is for. Its address must become `module.${new}`."
  module_code = key_module
  before      = "module \"${old}\" {\nsource = \"./modules/key\"\n}"
  moves       = { "module.${old}.random_id.this" = "module.${new}.random_id.this" }
  moved       = "moved {\nfrom = module.${old}\nto = module.${new}\n}"
}

case "key" {
  lab    = "migrate-count-to-for-each"
  old    = regions[0]
  new    = "${regions[0]}-west"
  need   = "The region `${old}` is now called `${new}`. Its instance of `random_id.${services[0]}` must have the new name as its key."
  before = "resource \"random_id\" \"${services[0]}\" {\nfor_each = toset([\"${old}\", \"${regions[1]}\"])\n\nbyte_length = 8\n}"
  moves  = { "random_id.${services[0]}[\"${old}\"]" = "random_id.${services[0]}[\"${new}\"]" }
}
