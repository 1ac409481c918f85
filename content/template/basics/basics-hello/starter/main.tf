variable "name" {
  type    = string
  default = "world"
}

resource "random_id" "visitor" {
  byte_length = 4
}

resource "local_file" "greeting" {
  filename = "out/greeting.txt"
  content  = "Goodbye, ${var.name} (${random_id.visitor.hex})"
}
