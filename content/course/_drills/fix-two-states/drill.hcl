kind  = "fix"
topic = "two-states"
lab   = "migrate-two-states"

name   = "${services[0]}_${pick(["database", "bucket", "queue"])}"
names  = [name]
what   = "`random_id.${name}`"
blocks = join("\n\n", [for n in names : "resource \"random_id\" \"${n}\" {\nbyte_length = ${bytes}\n}"])
bytes  = pick([6, 8, 12])
forget = join("\n\n", [for n in names : "removed {\nfrom = random_id.${n}\n\nlifecycle {\ndestroy = false\n}\n}"])

case "one" {}

case "with-a-companion" {
  lab   = "migrate-companions"
  names = [name, "${name}_${pick(["policy", "backups"])}"]
  what  = "`random_id.${name}` and the resource that belongs to it"
}
