kind  = "read"
topic = "two-states"
lab   = "migrate-companions"

outcomes = ["nothing", "destroy", "forget", "error"]

name      = "${services[0]}_bucket"
part      = pick(["policy", "encryption", "versioning"])
bucket    = "random_id.${name}"
companion = "random_id.${name}_${part}"
purpose   = "The ${team} team has imported the ${services[0]} bucket and its ${part} resource into their state. They must become the only owner of both, and neither may be destroyed."

deleted         = { for n in [name, "${name}_${part}"] : n => "-resource \"random_id\" \"${n}\" {\n-byte_length = 8\n-}" }
forgotten       = { for n in [name, "${name}_${part}"] : n => "+removed {\n+from = random_id.${n}\n+lifecycle { destroy = false }\n+}" }
added           = { for n in [name, "${name}_${part}"] : n => "+resource \"random_id\" \"${n}\" {\n+byte_length = 8\n+}" }
bucket_given_up = "${deleted[name]}\n${forgotten[name]}"

receiving          = "We take over the ${services[0]} bucket and its ${part} resource from the ${team} team. Both exist already, and our state must now hold them."
receiving_outcomes = ["import", "create", "replace", "error"]
bucket_imported    = "${added[name]}\n+import {\n+to = ${bucket}\n+id = \"${import_ids[0]}\"\n+}\n+"

giving_reasons = [
  "Its block is deleted, and a `removed` block of its own forgets it.",
  "Its block is deleted, and no `removed` block names it.",
  "Its block stays in our code.",
  "Terraform sees that another state holds it too.",
]
receiving_reasons = [
  "An `import` block of its own names it.",
  "No `import` block names it.",
  "It comes with the bucket, because it belongs to the bucket.",
]
wrong_reasons = giving_reasons

case "both-forgotten" {
  change      = join("\n", [bucket_given_up, "", deleted["${name}_${part}"], replace(forgotten["${name}_${part}"], "\n+life", " #!\n+life")])
  subjects    = [{ address = companion, gets = "forget" }, { address = bucket, gets = "forget" }]
  reason      = giving_reasons[0]
  explanation = "Each resource has its own `removed` block, so the other team becomes the only owner of both."
}

case "companion-deleted" {
  change      = join("\n", [bucket_given_up, "", replace(deleted["${name}_${part}"], "\" {", "\" { #!")])
  subjects    = [{ address = companion, gets = "destroy", wanted = ["forget"] }, { address = bucket, gets = "forget" }]
  reason      = giving_reasons[1]
  explanation = "A `removed` block covers one resource. The bucket survives, but its ${part} resource is destroyed."
}

case "companion-kept" {
  change      = join("\n", [bucket_given_up, "", "resource \"random_id\" \"${name}_${part}\" { #!\nbyte_length = 8\n}"])
  subjects    = [{ address = companion, gets = "nothing", wanted = ["forget"] }, { address = bucket, gets = "forget" }]
  reason      = giving_reasons[2]
  explanation = "The ${part} resource now has two owners. An apply by either team can change or destroy it for the other."
}

case "only-deleted" {
  lab         = "migrate-two-states"
  purpose     = "The ${team} team has imported the ${services[0]} bucket into their state, so we no longer need it in our code. They still use the bucket."
  change      = replace(deleted[name], "\" {", "\" { #!")
  subjects    = [{ address = bucket, gets = "destroy", wanted = ["forget"] }]
  reason      = giving_reasons[1]
  explanation = "Our state knows nothing of theirs. Their import does not stop our plan from destroying the bucket."
}

case "both-imported" {
  purpose       = receiving
  outcomes      = receiving_outcomes
  wrong_reasons = receiving_reasons
  change        = join("\n", [bucket_imported, added["${name}_${part}"], "+import {\n+to = ${companion} #!\n+id = \"${import_ids[1]}\"\n+}"])
  subjects      = [{ address = companion, gets = "import" }, { address = bucket, gets = "import" }]
  reason        = receiving_reasons[0]
  explanation   = "Each resource has its own `import` block, so the plan creates nothing."
}

case "companion-created" {
  purpose       = receiving
  outcomes      = receiving_outcomes
  wrong_reasons = receiving_reasons
  change        = join("\n", [bucket_imported, replace(added["${name}_${part}"], "\" {", "\" { #!")])
  subjects      = [{ address = companion, gets = "create", wanted = ["import"] }, { address = bucket, gets = "import" }]
  reason        = receiving_reasons[1]
  explanation   = "An `import` block covers one resource. The receiving side's plan should create nothing."
}
