kind  = "fix"
topic = "create-first"
lab   = "lifecycle-name-clash"

service   = services[0]
address   = "local_file.${service}"
variable  = pick(["release", "build", "image"])
own_name  = "out/${service}-$${var.${variable}}.txt"
filename  = "out/${service}.txt"
ending    = "}"

case "own-name" {
  lab      = "lifecycle-replace-gap"
  filename = own_name
}

case "fixed-name" {}

case "half-done" {
  ending = "\nlifecycle {\ncreate_before_destroy = true\n}\n}"
}
