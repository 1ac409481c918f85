variable "path" {
  type = string
}

resource "random_id" "key" {
  byte_length = 8
}

resource "local_file" "data" {
  filename = var.path
  content  = random_id.key.hex
}
