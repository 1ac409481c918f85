resource "random_id" "database" {
  prefix      = "${var.name}-"
  byte_length = 6
}
