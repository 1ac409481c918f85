kind  = "fix"
topic = "ignore-changes"
lab   = "lifecycle-ignore-drift"

service = services[0]
address = "terraform_data.${service}"
size    = pick(["replicas", "workers", "nodes"])
scaled  = pick([6, 8, 9])
fields  = "{\n${size} = var.${size}\nimage = var.image\n}"
input   = fields
path    = "input.${size}"
ending  = "}"
symptom = "Each plan wants to set that number back."

case "object" {}

case "map" {
  input = "tomap(${fields})"
  path  = "input[\"${size}\"]"
}

case "too-wide" {
  lab     = "lifecycle-stale-ignore"
  ending  = "\nlifecycle {\nignore_changes = ${pick(["all", "[input]"])}\n}\n}"
  symptom = "Since a colleague changed the code to allow that, new images no longer reach the service."
}
