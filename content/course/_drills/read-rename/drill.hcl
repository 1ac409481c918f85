kind  = "read"
topic = "moves"
lab   = "migrate-rename"

outcomes = ["nothing", "move", "replace", "destroy", "error"]

type    = pick(["random_id", "random_password"])
size    = type == "random_id" ? "byte_length" : "length"
noun    = type == "random_id" ? "id" : "password"
old     = pick(["this", "main", "default", "temp"])
new     = "${services[0]}_${noun}"
from    = "${type}.${old}"
to      = "${type}.${new}"
purpose = "This renames the block that holds the ${noun} of the ${services[0]} service. The ${noun} must stay the same."

renamed = <<-EOT
  -resource "${type}" "${old}" {
  +resource "${type}" "${new}" {
     ${size} = 16
  }
EOT

wrong_reasons = [
  "A `moved` block leads from its old address to the new one, and no argument changes.",
  "Its block is renamed, and no `moved` block has its old address in `from`.",
  "A `moved` block leads from its old address to one that the code does not declare.",
  "It is moved, but an argument changes that needs a new object.",
  "Terraform recognizes a renamed block by its arguments.",
]

case "moved" {
  change      = "${renamed}+\n+moved {\n+from = ${from} #!\n+to = ${to}\n+}"
  subjects    = [{ address = from, gets = "move" }]
  reason      = "A `moved` block leads from its old address to the new one, and no argument changes."
  explanation = "`from` is the address in state and `to` is the address in the code, so only the address changes."
}

case "not-moved" {
  change      = replace(renamed, "${new}\" {", "${new}\" { #!")
  subjects    = [{ address = from, gets = "destroy", wanted = ["move"] }]
  reason      = "Its block is renamed, and no `moved` block has its old address in `from`."
  explanation = "Terraform does not guess that two blocks are the same object. It destroys the old one and creates a new one."
}

case "wrong-from" {
  change      = "${renamed}+\n+moved {\n+from = ${type}.${old}_${noun} #!\n+to = ${to}\n+}"
  subjects    = [{ address = from, gets = "destroy", wanted = ["move"] }]
  reason      = "Its block is renamed, and no `moved` block has its old address in `from`."
  explanation = "A `from` that matches nothing in state is ignored without a warning."
}

case "wrong-to" {
  change      = "${renamed}+\n+moved {\n+from = ${from}\n+to = ${type}.${services[0]} #!\n+}"
  subjects    = [{ address = from, gets = "destroy", wanted = ["move"] }]
  reason      = "A `moved` block leads from its old address to one that the code does not declare."
  explanation = "The object is moved first. The code has no block at the new address, so the object is then destroyed."
}

case "swapped" {
  change      = "${renamed}+\n+moved {\n+from = ${to} #!\n+to = ${from}\n+}"
  subjects    = [{ address = from, gets = "error", wanted = ["move"] }]
  reason      = "The `from` of a `moved` block is an address that the code still declares."
  explanation = "`from` and `to` are the wrong way round. `from` must be the old address."

  wrong_reasons = [
    "A `moved` block links two addresses, and their order does not matter.",
    "Terraform ignores this `moved` block without a warning.",
    "Terraform recognizes a renamed block by its arguments.",
  ]
}

case "also-changed" {
  change      = <<-EOT
    -resource "${type}" "${old}" {
    -  ${size} = 16
    +resource "${type}" "${new}" {
    +  ${size} = 24 #!
    }
    +
    +moved {
    +  from = ${from}
    +  to = ${to}
    +}
  EOT
  subjects    = [{ address = from, gets = "replace", wanted = ["move"] }]
  reason      = "It is moved, but an argument changes that needs a new object."
  explanation = "A `moved` block only changes the address. Terraform then compares the object with its new block, as usual."
}

case "chain" {
  change      = <<-EOT
    ${renamed}
    moved {
      from = ${type}.first
      to = ${from}
    }
    +
    +moved {
    +  from = ${from} #!
    +  to = ${to}
    +}
  EOT
  subjects    = [{ address = from, gets = "move" }]
  reason      = "A `moved` block leads from its old address to the new one, and no argument changes."
  explanation = "The older block stays for any state that is one rename behind, and the two blocks form a chain."
}

case "count-added" {
  purpose     = "This lets other environments switch off the ${noun} of the ${services[0]} service. In this environment, the ${noun} must stay the same."
  change      = <<-EOT
    +variable "enabled" {
    +  default = true
    +}
    +
    resource "${type}" "${new}" {
    +  count = var.enabled ? 1 : 0 #!
    +
       ${size} = 16
    }
  EOT
  subjects    = [{ address = to, gets = "move" }]
  reason      = "Its block gains `count`, and Terraform moves it to index 0 by itself."
  explanation = "Adding or removing `count` is the one change of address that needs no `moved` block."

  wrong_reasons = [
    "Every change of address needs a `moved` block, and there is none.",
    "With a `count` of 1, its address has no index.",
    "`count` is an argument that needs a new object.",
  ]
}
