resource "random_id" "bucket" {
  prefix      = "${var.name}-"
  byte_length = 4
}
