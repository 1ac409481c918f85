resource "random_id" "certificate" {
  prefix      = "${var.name}-"
  byte_length = 4
}
