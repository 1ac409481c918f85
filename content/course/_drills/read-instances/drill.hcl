kind  = "read"
topic = "moves"
lab   = "migrate-count-to-for-each"

outcomes = ["nothing", "move", "replace", "destroy", "error"]

name = pick(["bucket", "queue", "cluster", "vault"])
base = "random_pet.${name}"
a    = regions[0]
b    = regions[1]
c    = regions[2]

# `after` is the list in the new code.
list     = <<-EOT
  locals {
  -  regions = ["${a}", "${b}", "${c}"]
  +  regions = ["${join("\", \"", after)}"] #!
  }
EOT
by_count = <<-EOT
  resource "random_pet" "${name}" {
    count = length(local.regions)
    prefix = local.regions[count.index]
  }
EOT
by_key   = <<-EOT
  resource "random_pet" "${name}" {
    for_each = toset(local.regions)
    prefix = each.key
  }
EOT
switched = <<-EOT
  locals {
    regions = ["${a}", "${b}"]
  }

  resource "random_pet" "${name}" {
  -  count = length(local.regions)
  -  prefix = local.regions[count.index]
  +  for_each = toset(local.regions)
  +  prefix = each.key
  }
EOT

list_reasons = [
  "Its address is still in the code, but now stands for another region.",
  "Its address is still in the code, and stands for the same region.",
  "Its address is no longer in the code, and no block moves or forgets it.",
  "Terraform finds each instance by its `prefix`, whatever its address is.",
  "Any change to the list replaces every instance.",
]

switch_reasons = [
  "A `moved` block gives it the key of its own region.",
  "A `moved` block gives it the key of another region.",
  "Its address is no longer in the code, and no block moves or forgets it.",
  "Terraform turns each index into a key by itself.",
]

case "count-drop-first" {
  after       = [b, c]
  purpose     = "We are closing the `${a}` region, so its ${name} must be destroyed. The others must stay as they are."
  change      = "${list}\n${by_count}"
  subjects    = [{ address = "${base}[1]", gets = "replace", wanted = ["nothing", "move"] }, { address = "${base}[2]", gets = "destroy", wanted = ["nothing", "move"] }]
  reason      = "Its address is still in the code, but now stands for another region."
  explanation = "With `count`, an instance is known by its position. Deleting an item shifts every later item down by one."

  wrong_reasons = list_reasons
}

case "count-drop-last" {
  after       = [a, b]
  purpose     = "We are closing the `${c}` region, so its ${name} must be destroyed. The others must stay as they are."
  change      = "${list}\n${by_count}"
  subjects    = [{ address = "${base}[1]", gets = "nothing" }, { address = "${base}[2]", gets = "destroy" }]
  reason      = "Its address is still in the code, and stands for the same region."
  explanation = "With `count`, an instance is known by its position. Deleting the last item changes no other position."

  wrong_reasons = list_reasons
}

case "count-insert" {
  after       = [a, regions[3], b, c]
  purpose     = "We are opening the `${regions[3]}` region, which needs a ${name}. The others must stay as they are."
  change      = "${list}\n${by_count}"
  subjects    = [{ address = "${base}[${pick([1, 2])}]", gets = "replace", wanted = ["nothing", "move"] }]
  reason      = "Its address is still in the code, but now stands for another region."
  explanation = "With `count`, an instance is known by its position. A new item shifts every later item up by one."

  wrong_reasons = list_reasons
}

case "key-dropped" {
  after       = [b, c]
  purpose     = "We are closing the `${a}` region, so its ${name} must be destroyed. The others must stay as they are."
  change      = "${list}\n${by_key}"
  subjects    = [{ address = "${base}[\"${b}\"]", gets = "nothing" }, { address = "${base}[\"${a}\"]", gets = "destroy" }]
  reason      = "Its address is still in the code, and stands for the same region."
  explanation = "With `for_each`, an instance is known by its key, so the other keys are not affected."

  wrong_reasons = list_reasons
}

case "key-handed-over" {
  lab         = "removed-one-instance"
  after       = [a, c]
  purpose     = "The ${team} team takes over the ${name} of the `${b}` region, so we stop managing it. It must not be destroyed."
  change      = "${list}\n${by_key}"
  outcomes    = ["nothing", "destroy", "forget", "error"]
  subjects    = [{ address = "${base}[\"${b}\"]", gets = "destroy", wanted = ["forget"] }]
  reason      = "Its address is no longer in the code, and no block moves or forgets it."
  explanation = "Deleting a key destroys that instance. To hand it over, move it to a new name and write a `removed` block for that name."

  wrong_reasons = list_reasons
}

case "removed-with-key" {
  lab         = "removed-one-instance"
  after       = [a, c]
  purpose     = "The ${team} team takes over the ${name} of the `${b}` region, so we stop managing it. It must not be destroyed."
  change      = "${replace(list, " #!", "")}\n${by_key}+\n+removed {\n+from = ${base}[\"${b}\"] #!\n+lifecycle {\n+destroy = false\n+}\n+}"
  outcomes    = ["nothing", "destroy", "forget", "error"]
  subjects    = [{ address = "${base}[\"${b}\"]", gets = "error", wanted = ["forget"] }]
  reason      = "A `removed` block names it with an instance key, which is not allowed."
  explanation = "To hand over one instance, move it to a new name and write a `removed` block for that name."

  wrong_reasons = [
    "A `removed` block forgets that instance and no other.",
    "A `removed` block with a key forgets every instance.",
    "Terraform ignores this `removed` block without a warning.",
  ]
}

case "switch-not-moved" {
  purpose     = "This changes `count` to `for_each`. Every ${name} must stay as it is."
  change      = replace(switched, "toset(local.regions)", "toset(local.regions) #!")
  subjects    = [{ address = "${base}[${pick([0, 1])}]", gets = "destroy", wanted = ["move"] }]
  reason      = "Its address is no longer in the code, and no block moves or forgets it."
  explanation = "An index and a key are different addresses. Each instance needs a `moved` block."

  wrong_reasons = switch_reasons
}

case "switch-moved" {
  purpose     = "This changes `count` to `for_each`. Every ${name} must stay as it is."
  change      = "${switched}+\n+moved {\n+from = ${base}[0]\n+to = ${base}[\"${a}\"] #!\n+}\n+moved {\n+from = ${base}[1]\n+to = ${base}[\"${b}\"]\n+}"
  subjects    = [{ address = "${base}[0]", gets = "move" }]
  reason      = "A `moved` block gives it the key of its own region."
  explanation = "Each index is moved to the key of the item at that position, so every argument stays the same."

  wrong_reasons = switch_reasons
}

case "switch-crossed" {
  purpose     = "This changes `count` to `for_each`. Every ${name} must stay as it is."
  change      = "${switched}+\n+moved {\n+from = ${base}[0]\n+to = ${base}[\"${b}\"] #!\n+}\n+moved {\n+from = ${base}[1]\n+to = ${base}[\"${a}\"]\n+}"
  subjects    = [{ address = "${base}[0]", gets = "replace", wanted = ["move"] }]
  reason      = "A `moved` block gives it the key of another region."
  explanation = "Index 0 is the first item of the list. At the other key its `prefix` differs, and that needs a new object."

  wrong_reasons = switch_reasons
}
