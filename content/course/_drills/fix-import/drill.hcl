kind  = "fix"
topic = "imports"
lab   = "migrate-adopt"

name    = "${services[0]}_key"
address = "random_id.${name}"
ids     = { (address) = import_ids[0] }
told    = "The ${services[0]} service already has a key of 8 bytes, with the id `${import_ids[0]}`."
block   = "resource \"random_id\" \"${name}\" {\nbyte_length = ${bytes}\n}"
bytes   = 8
imports = join("\n\n", [for to, id in ids : "import {\nto = ${to}\nid = \"${id}\"\n}"])

case "one" {
  lab = "removed-recover"
}

case "block-differs" {
  bytes = pick([4, 16])
}

case "for-each" {
  ids   = { for i in [0, 1] : "${address}[\"${regions[i]}\"]" => import_ids[i] }
  told  = "The ${services[0]} service already has a key in each region: `${import_ids[0]}` in `${regions[0]}`, and `${import_ids[1]}` in `${regions[1]}`."
  block = "resource \"random_id\" \"${name}\" {\nfor_each = toset([\"${regions[0]}\", \"${regions[1]}\"])\n\nbyte_length = 8\n}"
}
