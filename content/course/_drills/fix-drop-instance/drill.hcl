kind  = "fix"
topic = "moves"
lab   = "migrate-count-to-for-each"

name    = pick(["bucket", "queue", "cluster", "vault"])
base    = "random_pet.${name}"
all     = [regions[0], regions[1], regions[2]]
closed  = all[position]
open    = [for region in all : region if region != closed]
dropped = "${base}[${position}]"
kept    = [for i, region in all : "${base}[${i}]" if region != closed]

by_count = "resource \"random_pet\" \"${name}\" {\ncount = length(local.regions)\n\nprefix = local.regions[count.index]\nlength = 4\n}"
by_key   = "resource \"random_pet\" \"${name}\" {\nfor_each = toset(local.regions)\n\nprefix = each.key\nlength = 4\n}"
before   = by_count
after    = by_count
moves    = {}

case "count-last" {
  position = 2
}

case "count-earlier" {
  position = pick([0, 1])
  after    = by_key
  moves    = { for i, region in all : "${base}[${i}]" => "${base}[\"${region}\"]" if region != closed }
}

case "for-each" {
  position = pick([0, 1, 2])
  before   = by_key
  after    = by_key
  dropped  = "${base}[\"${closed}\"]"
  kept     = [for region in open : "${base}[\"${region}\"]"]
}
